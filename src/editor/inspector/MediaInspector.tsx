import type { ReactNode } from 'react';
import { text } from '../../base/text';
import { moveLinked } from '../../project/edits/links';
import { placeMedia, updateMedia } from '../../project/edits/media';
import { FASTEST, SLOWEST } from '../../project/edits/trim';
import {
  endOf,
  type MediaRef,
  type MediaStrip,
  type StripLane,
  sourceSeconds,
  startOf,
} from '../../project/media';
import type { Project } from '../../project/schema';
import { lipSyncSound } from '../actions/face';
import { addBeatGrid } from '../actions/media';
import { findTempoAction } from '../actions/warp';
import { FieldGroup } from '../fields/FieldGroup';
import { NumberField } from '../fields/NumberField';
import { SwitchField } from '../fields/SwitchField';
import { TextField } from '../fields/TextField';
import { TimeField } from '../fields/TimeField';
import { useEdit, useSettings } from '../fields/use-edit';
import { t } from '../locale/language';
import { useContent, useDocument, useEditor, useFileLabel } from '../state/editor';
import { syncLinkedToMedia, trimLinked } from '../state/edits/retime';
import { problemOfStrip } from '../state/strip-status';
import { ActionButtons } from '../ui/ActionTextButton';
import { Problems } from '../ui/Problems';
import styles from './Inspector.module.css';
import { LinkFields } from './LinkFields';
import { PlaceFields } from './PlaceFields';
import { ProjectInspector } from './ProjectInspector';

export function MediaInspector({ lane, index }: MediaRef): ReactNode {
  const exists = useDocument(({ project }) => index < project[lane].length);
  if (!exists) return <ProjectInspector />;
  return (
    <>
      {lane === 'markers' ? <MarkerFields index={index} /> : <TimingFields {...{ lane, index }} />}
      {lane === 'cameras' && <CameraPlace index={index} />}
      {lane === 'sounds' && <SoundFields index={index} />}
      <LinkFields media={[{ lane, index }]} />
    </>
  );
}

function TimingFields(ref: MediaRef<StripLane>): ReactNode {
  const editor = useEditor();
  const edit = useEdit();
  const fileLabel = useFileLabel();
  const content = useContent((all) => all);
  const project = useDocument((document) => document.project);
  const { lane, index } = ref;
  const strip = project[lane][index];
  const length = sourceSeconds(content, lane, strip.file);
  const { speed = 1 } = strip;
  const out = strip.in + (endOf(content, lane, strip) - strip.start) * speed;
  const retime = (now: Project, changes: Partial<MediaStrip>): Project =>
    syncLinkedToMedia(editor, now, updateMedia(now, ref, changes), ref);
  const problem = problemOfStrip(content, lane, strip);
  return (
    <FieldGroup title={fileLabel(strip.file)}>
      <Problems sentences={problem ? [problem.text] : []} />
      <TimeField
        label={t`Start`}
        value={strip.start}
        {...edit(text`Move strip`, (now, start: number) =>
          moveLinked(now, { media: [ref] }, start - now[lane][index].start),
        )}
      />
      <TimeField
        label={t`In`}
        hint={t`Where in the file it starts.`}
        value={strip.in}
        max={Math.max(0, (strip.out ?? length ?? out) - 1 / project.fps)}
        {...edit(text`Trim strip`, (now, from: number) => retime(now, { in: from }))}
      />
      <TimeField
        label={t`Out`}
        hint={t`Where in the file it ends.`}
        value={out}
        max={length}
        {...edit(text`Trim strip`, (now, to: number) =>
          to <= strip.in
            ? now
            : trimLinked(editor, now, ref, 'end', startOf(now, ref) + (to - strip.in) / speed),
        )}
      />
      <NumberField
        label={t`Speed`}
        hint={lane === 'sounds' ? t`The pitch changes with it.` : undefined}
        value={speed}
        min={SLOWEST}
        max={FASTEST}
        step={0.01}
        unit="×"
        {...edit(text`Change ${text`Speed`}`, (now, to: number) =>
          retime(now, { speed: to === 1 ? undefined : to }),
        )}
      />
    </FieldGroup>
  );
}

function CameraPlace({ index }: { index: number }): ReactNode {
  const { place } = useDocument(({ project }) => project).cameras[index];
  const ref = { lane: 'cameras', index } as const;
  return <PlaceFields place={place} update={(now, to) => updateMedia(now, ref, { place: to })} />;
}

function SoundFields({ index }: { index: number }): ReactNode {
  const ref = { lane: 'sounds', index } as const;
  const sound = useDocument(({ project }) => project).sounds[index];
  const setting = useSettings(sound, (project, changes) => updateMedia(project, ref, changes));
  return (
    <FieldGroup title={t`Sound`}>
      <NumberField {...setting('gain', text`Gain`)} min={0} max={4} step={0.01} unit="×" />
      <TimeField {...setting('fadeIn', text`Fade in`)} />
      <TimeField {...setting('fadeOut', text`Fade out`)} />
      <SwitchField {...setting('mute', text`Mute`)} />
      <ActionButtons
        className={styles.buttons}
        actions={[lipSyncSound, findTempoAction, addBeatGrid]}
      />
    </FieldGroup>
  );
}

function MarkerFields({ index }: { index: number }): ReactNode {
  const ref = { lane: 'markers', index } as const;
  const edit = useEdit();
  const marker = useDocument(({ project }) => project).markers[index];
  const setting = useSettings(marker, (project, changes) => updateMedia(project, ref, changes));
  const tempo = setting('bpm', text`Tempo`);
  return (
    <FieldGroup title={t`Marker`}>
      <TextField {...setting('name', text`Name`)} />
      <TimeField
        label={t`Time`}
        value={marker.time}
        {...edit(text`Move marker`, (project, to: number) => placeMedia(project, ref, to))}
      />
      <NumberField
        {...tempo}
        min={10}
        max={1000}
        unit={t`BPM`}
        placeholder={t`None`}
        note={t`With a tempo, the marker is the first beat of a grid to snap to.`}
        onClear={() => tempo.onCommit(undefined)}
      />
      {tempo.value !== undefined && (
        <NumberField
          label={t`Beats in a bar`}
          value={marker.beatsPerBar}
          min={1}
          max={32}
          {...edit(text`Change tempo`, (project, beats: number) =>
            updateMedia(project, ref, { beatsPerBar: Math.round(beats) }),
          )}
        />
      )}
    </FieldGroup>
  );
}
