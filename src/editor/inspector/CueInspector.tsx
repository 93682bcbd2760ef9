import type { ReactNode } from 'react';
import { text } from '../../base/text';
import { isInline } from '../../bind/inline-clip';
import { type CueSettings, updateCue, updateEvent } from '../../project/edits/cues';
import type { Cue, CueEvent, Id, Layer } from '../../project/schema';
import { spanAlone } from '../../project/spans';
import { clipOfStrip } from '../../runtime/summary';
import { clearLayerEvents, insertEvent, removeCueOrEvent, toStrips } from '../actions/live';
import { FieldGroup } from '../fields/FieldGroup';
import { NumberField } from '../fields/NumberField';
import { type Option, SelectField } from '../fields/SelectField';
import { TimeField } from '../fields/TimeField';
import { useEdit } from '../fields/use-edit';
import { t } from '../locale/language';
import { useContent } from '../state/editor';
import { stripStatus } from '../state/strip-status';
import { ActionButtons } from '../ui/ActionTextButton';
import styles from './Inspector.module.css';
import { KeyField } from './KeyField';
import { StripInspector } from './StripInspector';
import { StripSource } from './StripTiming';
import { useStripSetting } from './strip-settings';

interface Props {
  layer: Layer;
  model: string;
}

const HIGHEST_EVENT = 9999;

/** The settings of one of a layer's cues or events. */
export function CueInspector({ id, layer, model }: Props & { id: Id }): ReactNode {
  const cue = layer.cues.find((each) => each.id === id);
  const event = layer.events.find((each) => each.id === id);
  if (!cue) return event && <EventFields {...{ event, layer, model }} />;
  const timing = <CueFields {...{ cue, layer, model }} />;
  return <StripInspector strips={[cue]} {...{ model, timing }} />;
}

function CueFields({ cue, layer, model }: Props & { cue: Cue }): ReactNode {
  const edit = useEdit();
  const setting = useStripSetting([cue]);
  const clip = useContent(({ files }) => clipOfStrip(files, model, cue));
  const options = useCueOptions({ layer, model }, t`Nothing`);
  const { onCommit: change } = edit(text`Change cue`, (project, changes: CueSettings) =>
    updateCue(project, cue.id, changes),
  );
  return (
    <>
      <FieldGroup title={t`When fired`}>
        <NumberField
          label={t`Event`}
          hint={t`The number that fires it, on the timeline and in the player.`}
          value={cue.event}
          min={1}
          max={HIGHEST_EVENT}
          digits={0}
          onCommit={(event) => change({ event: Math.round(event) })}
        />
        <KeyField {...{ cue, layer, model }} onCommit={(key) => change({ key })} />
        <TimeField {...setting('fadeIn', text`Fade in`)} />
        <TimeField {...setting('fadeOut', text`Fade out`)} />
        <SelectField
          label={t`Next`}
          hint={t`The cue that it fires as it ends. A chain may go round.`}
          note={cue.loop < 0 && Boolean(cue.next) && t`An endless cue never gets there.`}
          value={String(cue.next ?? 0)}
          placeholder={t`${cue.next ?? 0}: no cue`}
          options={options}
          onCommit={(next) => change({ next: Number(next) || undefined })}
        />
        <ActionButtons className={styles.buttons} actions={[insertEvent, removeCueOrEvent]} />
      </FieldGroup>
      {clip && !isInline(cue) && <StripSource span={spanAlone(cue, clip)} clip={clip} />}
    </>
  );
}

function EventFields({ event, layer, model }: Props & { event: CueEvent }): ReactNode {
  const edit = useEdit();
  const options = useCueOptions({ layer, model }, t`0: let go`);
  const isStray = !options.some(({ value }) => value === String(event.event));
  return (
    <FieldGroup title={t`Event`}>
      <TimeField
        label={t`Time`}
        value={event.time}
        {...edit(text`Move event`, (project, time: number) =>
          updateEvent(project, event.id, { time }),
        )}
      />
      <SelectField
        label={t`Fires`}
        note={isStray && t`This layer has no cue for event ${event.event}, so it does nothing.`}
        value={String(event.event)}
        placeholder={t`${event.event}: no cue`}
        options={options}
        {...edit(text`Change event`, (project, number: string) =>
          updateEvent(project, event.id, { event: Number(number) }),
        )}
      />
      <ActionButtons
        className={styles.buttons}
        actions={[removeCueOrEvent, toStrips, clearLayerEvents]}
      />
    </FieldGroup>
  );
}

/** A layer's cues by event number, after a choice for event 0. */
function useCueOptions({ layer, model }: Props, zero: string): Option<string>[] {
  const files = useContent((content) => content.files);
  const cues = layer.cues.map((cue) => ({
    value: String(cue.event),
    label: `${cue.event}: ${stripStatus(cue, model, files).name}`,
  }));
  return [{ value: '0', label: zero }, ...cues];
}
