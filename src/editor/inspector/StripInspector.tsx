import type { ReactNode } from 'react';
import { text } from '../../base/text';
import { isInline } from '../../bind/inline-clip';
import { findSpan } from '../../project/edits/find';
import { setPlace } from '../../project/edits/place';
import type { Strip } from '../../project/schema';
import { clipOfStrip } from '../../runtime/summary';
import { startAtDancer } from '../actions/place';
import { FieldGroup } from '../fields/FieldGroup';
import { NumberField } from '../fields/NumberField';
import { PercentField } from '../fields/PercentField';
import { SelectField } from '../fields/SelectField';
import { SwitchField } from '../fields/SwitchField';
import { t } from '../locale/language';
import { clipLengths } from '../state/clips';
import { useContent, useDocument } from '../state/editor';
import { placedStrip } from '../state/placed-strip';
import { useCharacterIndex } from '../state/selection';
import { FeetFields } from './FeetFields';
import { FitBodyField } from './FitBodyField';
import { StripMorphs } from './face/MorphList';
import { blendOptions, explainRoot, rootOptions } from './labels';
import { PlaceFields } from './PlaceFields';
import { PoseFields } from './PoseFields';
import { StripClip } from './StripClip';
import { StripPlayback } from './StripPlayback';
import { StripSource, StripTiming } from './StripTiming';
import { useStripSetting } from './strip-settings';

/** The settings of one or more strips. A change applies to them all. */
export function StripInspector({
  strips,
  model,
  timing,
}: {
  /** Replaces the timeline position fields, which a cue does not have. */
  timing?: ReactNode;
  strips: readonly Strip[];
  model: string;
}): ReactNode {
  const files = useContent((content) => content.files);
  const project = useDocument((document) => document.project);
  const setting = useStripSetting(strips);
  const clipSeconds = clipLengths(files, model);
  const found = strips.length === 1 ? findSpan(project, strips[0].id, clipSeconds) : undefined;
  const only = found && {
    span: found.span,
    handsOver: found.spans.some(({ from }) => from === found.span),
  };
  const clip = clipOfStrip(files, model, strips[0]);
  const hasClips = strips.some((strip) => !isInline(strip));
  const root = setting('root', text`Root motion`);
  return (
    <>
      {strips.length === 1 && isInline(strips[0]) ? (
        <InlineFields strip={strips[0]} />
      ) : (
        <StripClip strips={strips} />
      )}
      {timing ?? <StripTiming {...{ strips, only, clipSeconds }} />}
      {only && clip && <StripSource span={only.span} clip={clip} />}
      <StripPlayback strips={strips} />
      <FieldGroup title={t`Blending`}>
        <PercentField {...setting('weight', text`Weight`)} />
        <SelectField
          {...setting('blend', text`Blend in`)}
          hint={t`How it takes over where it overlaps the strip before.`}
          options={blendOptions()}
        />
        <SelectField
          {...root}
          options={rootOptions()}
          note={root.value && explainRoot(root.value)}
        />
        <SwitchField
          {...setting('matchHeading', text`Match heading`)}
          hint={t`Turns the strip to start in the direction that the character faces.`}
        />
      </FieldGroup>
      {strips.length === 1 && <StripPlace strip={strips[0]} />}
      {hasClips && <FeetFields strips={strips} />}
      <FieldGroup title={t`Clean-up`}>
        {hasClips && <FitBodyField strips={strips} />}
        <NumberField
          {...setting('smooth', text`Smoothing`)}
          // Each value binds the clip again, which is too slow to do during a drag.
          onPreview={undefined}
          hint={t`Calms jittery capture.`}
          min={0}
          max={2}
          step={0.01}
          unit={t`s`}
        />
        <SwitchField
          {...setting('skipRest', text`Skip rest tracks`)}
          hint={t`Treats tracks that never leave the rest pose as not keyed, so the layers beneath show.`}
        />
        <SwitchField
          {...setting('physics', text`Hair and cloth`)}
          hint={t`Turn this off to hold hair and cloth to the animation while the strip plays.`}
        />
        <SwitchField
          {...setting('ik', text`MMD leg IK`)}
          hint={t`Turn this off for a motion that keys the legs directly.`}
        />
      </FieldGroup>
    </>
  );
}

/** What a strip holds itself, in place of a file and a clip. */
function InlineFields({ strip }: { strip: Strip }): ReactNode {
  return (
    <>
      {strip.pose && <PoseFields strip={strip} />}
      {strip.morphs && <StripMorphs strip={strip} />}
    </>
  );
}

function StripPlace({ strip }: { strip: Strip }): ReactNode {
  const index = useCharacterIndex();
  const member = useContent(({ cast }) => cast[index]);
  const placed = placedStrip(member, strip.id);
  if (!placed && !strip.place && !('event' in strip)) return null;
  const isAuthored = strip.root === 'authored';
  return (
    <PlaceFields
      place={strip.place}
      update={(project, place) => setPlace(project, strip.id, place)}
      turnsOnly={!isAuthored && strip.root !== 'offset' && (placed?.goesOn ?? 'event' in strip)}
      actions={isAuthored && strip.start > 0 ? [startAtDancer] : []}
    />
  );
}
