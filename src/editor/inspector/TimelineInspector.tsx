import { Bone } from 'lucide-react';
import { Tabs } from 'radix-ui';
import { type ReactNode, useEffect, useRef } from 'react';
import { findJoin } from '../../project/edits/window';
import type { Layer } from '../../project/schema';
import { layerName } from '../actions/layers';
import { t } from '../locale/language';
import { clipLengths } from '../state/clips';
import { useContent, useDocument, useEditor, useView } from '../state/editor';
import { useCharacter, useCharacterIndex } from '../state/selection';
import { Deferred } from '../ui/Deferred';
import { EmptyState } from '../ui/EmptyState';
import { Panel } from '../ui/Panel';
import tabStyles from '../ui/Tabs.module.css';
import { CueInspector } from './CueInspector';
import styles from './Inspector.module.css';
import { LayerInspector } from './LayerInspector';
import { LinkFields } from './LinkFields';
import { LookInspector } from './LookInspector';
import { MediaInspector } from './MediaInspector';
import { MaskEditor } from './mask/MaskEditor';
import { PickedChain } from './PickedChain';
import { PinInspector } from './PinInspector';
import { RangeInspector } from './RangeInspector';
import { StripInspector } from './StripInspector';
import { WindowInspector } from './WindowInspector';

/** The settings of what is selected on the timeline, and in a second tab, the mask of its `layer`. */
export default function TimelineInspector({ layer }: { layer: Layer | undefined }): ReactNode {
  const character = useCharacter();
  const selection = useView((view) => view.selection);
  const { view } = useEditor();
  const tab = useView((state) => state.layerTab);
  const root = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // Opened from elsewhere, the mask is ready for the keyboard. The tab mounts a moment later.
    if (tab !== 'mask' || root.current?.contains(document.activeElement)) return;
    const timer = setTimeout(() =>
      root.current?.querySelector<HTMLElement>('[role=tree]')?.focus(),
    );
    return () => clearTimeout(timer);
  }, [tab]);
  if (!layer) {
    return (
      <Panel title={t`Inspector`}>
        <Deferred key={selection.kind}>
          {selection.kind === 'media' && <MediaInspector {...selection} />}
          {selection.kind === 'timed' &&
            (selection.lane === 'looks' ? (
              <LookInspector index={selection.index} />
            ) : (
              <PinInspector index={selection.index} />
            ))}
          {selection.kind === 'range' && <RangeInspector index={selection.index} />}
        </Deferred>
      </Panel>
    );
  }
  const name = layerName(layer, character.layers.indexOf(layer));
  const tabs = (
    <Tabs.List className={tabStyles.tabs} aria-label={t`Inspector tabs`}>
      <Tabs.Trigger value="settings">{t`Settings`}</Tabs.Trigger>
      <Tabs.Trigger value="mask" title={t`The mask of ${name}`}>{t`Mask`}</Tabs.Trigger>
    </Tabs.List>
  );
  return (
    <Tabs.Root
      ref={root}
      className={styles.fill}
      value={tab}
      onValueChange={(value) => view.setState({ layerTab: value === 'mask' ? 'mask' : 'settings' })}
    >
      <Panel
        title={t`Inspector`}
        subject={tab === 'mask' ? t`Mask of ${name}` : undefined}
        tools={tabs}
      >
        <Tabs.Content className={styles.tab} value="settings" tabIndex={-1}>
          <Deferred key={selection.kind}>
            <Settings layer={layer} name={name} />
          </Deferred>
        </Tabs.Content>
        <Tabs.Content className={styles.tab} value="mask" tabIndex={-1}>
          <MaskTab layer={layer} />
        </Tabs.Content>
      </Panel>
    </Tabs.Root>
  );
}

function Settings({ layer, name }: { layer: Layer; name: string }): ReactNode {
  const { layers, model } = useCharacter();
  const selection = useView((view) => view.selection);
  const project = useDocument((document) => document.project);
  const files = useContent((content) => content.files);
  if (selection.kind === 'cue' || selection.kind === 'event')
    return <CueInspector id={selection.id} {...{ layer, model }} />;
  if (selection.kind === 'window') {
    const join = findJoin(project, selection.id, clipLengths(files, model));
    if (join) return <WindowInspector join={join} model={model} />;
  }
  if (selection.kind !== 'strips') return <LayerInspector layer={layer} name={name} />;
  const ids = new Set(selection.ids);
  const strips = layers.flatMap((each) => each.strips).filter(({ id }) => ids.has(id));
  return (
    <>
      <StripInspector strips={strips} model={model} />
      <LinkFields ids={selection.ids} />
    </>
  );
}

function MaskTab({ layer }: { layer: Layer }): ReactNode {
  const index = useCharacterIndex();
  const model = useContent((content) => content.cast[index]?.model);
  if (model)
    return (
      <MaskEditor key={model.path} layer={layer} rig={model.rig}>
        <PickedChain rig={model.rig} />
      </MaskEditor>
    );
  return (
    <EmptyState icon={Bone}>{t`The bones appear here once the character has loaded.`}</EmptyState>
  );
}
