import type { ReactNode } from 'react';
import { text } from '../../core/text';
import { findSpan } from '../../project/edits/find';
import { FASTEST, SLOWEST } from '../../project/edits/trim';
import type { Strip } from '../../project/schema';
import { clipOfStrip } from '../../runtime/summary';
import { FieldGroup } from '../fields/FieldGroup';
import { NumberField } from '../fields/NumberField';
import { SelectField } from '../fields/SelectField';
import { SwitchField } from '../fields/SwitchField';
import { FeetFields } from '../join/FeetFields';
import { t } from '../language';
import { PoseFields } from '../pose-fix/PoseFields';
import { useContent, useDocument } from '../state/editor';
import { clipLengths } from '../timeline/clips';
import { StripClip } from './StripClip';
import { StripSource, StripTiming } from './StripTiming';
import { asPercent, shared, useStripSetting } from './strip-settings';
import { blendOptions, explainRoot, rootOptions } from './words';

const MOST_PASSES = 10_000;

/** The settings of one or more strips. A change applies to them all. */
export function StripInspector({
  strips,
  model,
  timing,
}: {
  /** Takes the place of the fields for where it lies on the timeline. A cue has its own. */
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
  const loop = setting('loop', text`Repeat`);
  const root = setting('root', text`Root motion`);
  const endless = shared(strips, (strip) => strip.loop < 0);
  return (
    <>
      {strips.length === 1 && strips[0].pose ? (
        <PoseFields strip={strips[0]} />
      ) : (
        <StripClip strips={strips} model={model} />
      )}
      {timing ?? <StripTiming {...{ strips, only, clipSeconds }} />}
      {only && clip && <StripSource span={only.span} clip={clip} />}
      <FieldGroup title={t`Playback`}>
        <NumberField
          {...setting('speed', text`Speed`)}
          min={SLOWEST}
          max={FASTEST}
          step={0.01}
          unit="×"
        />
        <NumberField
          {...loop}
          {...(endless && { value: undefined, placeholder: '∞' })}
          hint={t`How many times it plays. Fractions count.`}
          min={0.01}
          max={MOST_PASSES}
          step={0.1}
          unit={t`times`}
        />
        <SwitchField
          label={t`Endless`}
          hint={t`Loops until the next strip has faded in.`}
          value={endless}
          onCommit={(on) => loop.onCommit(on ? -1 : 1)}
        />
        <SwitchField
          {...setting('clamp', text`Hold last pose`)}
          hint={t`Keeps the last pose after the end, instead of showing the layers beneath.`}
        />
        <SwitchField {...setting('reverse', text`Reverse`)} />
        <SwitchField {...setting('mirror', text`Mirror`)} hint={t`Swaps left and right.`} />
      </FieldGroup>
      <FieldGroup title={t`Blending`}>
        <NumberField
          {...asPercent(setting('weight', text`Weight`))}
          min={0}
          max={100}
          digits={1}
          unit="%"
          gauge
        />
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
      {!strips.every(({ pose }) => pose) && <FeetFields strips={strips} />}
      <FieldGroup title={t`Clean-up`}>
        <NumberField
          {...setting('smooth', text`Smoothing`)}
          // Each value binds the clip afresh, which is too slow to do all through a drag.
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
