import { z } from 'zod';
import { EPSILON_SECONDS } from '../../base/time';
import type { BoundClip } from '../../rig/bound-clip';
import { type Interval, mergedIntervals } from '../../rig/contacts';
import { SIDES, type Side } from '../../rig/roles';
import type { ClipModifier } from './modifier';

const marks = z.array(z.tuple([z.number(), z.number()]));
const schema = z.strictObject({ leftFoot: marks.optional(), rightFoot: marks.optional() });

/** A strip's `contacts`: by the clip's own feet, before any mirror, and in its file's seconds. */
export type ContactEdits = z.output<typeof schema>;

/** Notes on a clip when the user says that its feet are down. `contactsOf` does the rest. */
export const contacts = {
  stage: 'packed',
  schema: schema.optional(),
  apply(clip, edits, { startSeconds, isMirrored }) {
    const marks: BoundClip['marks'] = {};
    for (const side of SIDES) {
      const edited = edits[footKey(side, isMirrored)];
      if (edited) marks[side] = intervalsOfEdit(edited, startSeconds, clip.durationSeconds);
    }
    return { ...clip, marks };
  },
} satisfies ClipModifier<'packed', ContactEdits>;

/** The key of `contacts` that the character's foot on `side` plays. */
export function footKey(side: Side, isMirrored: boolean): keyof ContactEdits {
  return (side === 'left') === isMirrored ? 'rightFoot' : 'leftFoot';
}

/** One foot's edited marks as intervals of a clip that starts at `startSeconds` in its file. */
export function intervalsOfEdit(
  edited: readonly (readonly [number, number])[],
  startSeconds: number,
  durationSeconds: number,
): Interval[] {
  const inClip = edited
    .map(([from, to]) => ({
      start: Math.max(0, from - startSeconds),
      end: Math.min(durationSeconds, to - startSeconds),
    }))
    .filter(({ start, end }) => end >= start);
  return mergedIntervals(inClip, EPSILON_SECONDS);
}
