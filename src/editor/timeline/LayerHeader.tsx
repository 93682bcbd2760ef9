import { memo, type ReactNode } from 'react';
import { shallow } from 'zustand/shallow';
import { text } from '../../base/text';
import { updateLayer } from '../../project/edits/layers';
import type { Layer } from '../../project/schema';
import { editMask, toggleLayer } from '../actions/layers';
import { LayerWeight } from '../fields/LayerWeight';
import { RenameField } from '../fields/RenameField';
import { useEdit } from '../fields/use-edit';
import { say, t } from '../locale/language';
import { useTimeline } from '../state/editor';
import { describeMask } from '../state/mask-presets';
import { select } from '../state/selection';
import { Tip } from '../ui/Tip';
import { useTrackArea } from './gestures/area';
import { startReorder } from './gestures/reorder';
import styles from './Layers.module.css';

interface Props {
  layer: Layer;
  name: string;
  selected: boolean;
}

export const LayerHeader = memo(function LayerHeader({ layer, name, selected }: Props): ReactNode {
  const area = useTrackArea();
  const { editor } = area;
  const { id } = layer;
  const renaming = useTimeline((timeline) => timeline.renaming === id);
  const selectLayer = (): void => select(editor, { kind: 'layer', id });
  const reach = say(describeMask(layer.mask));
  const flag = (key: 'mute' | 'solo', letter: string, label: string): ReactNode => (
    <Tip label={label}>
      <button
        type="button"
        className={styles[key]}
        aria-label={label}
        aria-pressed={layer[key]}
        onClick={() => toggleLayer(editor, layer, key)}
      >
        {letter}
      </button>
    </Tip>
  );
  return (
    <div className={styles.header} onPointerDown={({ button }) => button === 2 && selectLayer()}>
      {renaming ? (
        <NameInput layer={layer} name={name} />
      ) : (
        <button
          type="button"
          className={styles.name}
          aria-label={t`Layer: ${name}`}
          aria-pressed={selected}
          data-selected={selected || undefined}
          onClick={selectLayer}
          onDoubleClick={() => editor.timeline.setState({ renaming: id })}
          onPointerDown={(press) => {
            selectLayer();
            if (press.button === 0) startReorder(area, press, id);
          }}
        >
          <b>{name}</b>
        </button>
      )}
      {!renaming && (
        <button
          type="button"
          className={styles.reach}
          title={say(editMask.label)}
          aria-label={t`Mask of ${name}: ${reach}`}
          onClick={() => {
            selectLayer();
            editMask.run(editor);
          }}
        >
          {layer.mode === 'additive' ? t`Additive · ${reach}` : reach}
        </button>
      )}
      {flag('mute', 'M', t`Mute ${name}`)}
      {flag('solo', 'S', t`Solo ${name}`)}
      <LayerWeight
        bare
        layer={layer}
        label={t`Weight of ${name}`}
        keyLabel={t`Key the weight of ${name}`}
      />
    </div>
  );
}, sameHeader);

/** A header shows nothing of its layer's strips, which change at each step of a drag. */
function sameHeader(a: Props, b: Props): boolean {
  const shown = ({ layer, name, selected }: Props): object => ({
    ...layer,
    strips: null,
    name,
    selected,
  });
  return shallow(shown(a), shown(b));
}

function NameInput({ layer, name }: Omit<Props, 'selected'>): ReactNode {
  const { timeline } = useTrackArea().editor;
  const { onCommit } = useEdit()(text`Rename layer`, (project, typed: string) =>
    updateLayer(project, layer.id, { name: typed.trim() }),
  );
  return (
    <RenameField
      name={name}
      label={t`Layer name`}
      className={styles.nameInput}
      onRename={onCommit}
      onDone={() => timeline.setState({ renaming: null })}
    />
  );
}
