import { z } from 'zod';
import { warning } from '../../base/problem';
import { type Text, text } from '../../base/text';
import type { BoundClip } from '../../rig/bound-clip';
import { type Clip, keyedTargets, stillTrack } from '../../rig/clip';
import { lerp } from '../../rig/math';
import type { Rig } from '../../rig/rig';
import { contactsOf } from '../feet/contacts';
import { unevenProgress } from '../feet/in-place';
import { legsOf, NO_FEET } from '../feet/legs';
import { traceFeet } from '../feet/trace';
import { hipsLineage } from '../humanoid/tree';
import type { ClipModifier } from './modifier';

/** Moves a cycle in place at the pace that keeps its grounded feet still. */
export const travel = {
  stage: 'packed',
  schema: z.boolean().default(false),
  apply(clip, _, { rig, fitted, pack, warnings }) {
    const placed = withPlacedHips(rig, fitted);
    const inPlace = placed === fitted ? clip : { ...pack(placed), marks: clip.marks };
    const why = whyNoTravel(rig, inPlace);
    if (why) warnings.push(warning('no-travel', text`"travel" has no effect. ${why}`));
    return why ? clip : withTravel(rig, inPlace);
  },
} satisfies ClipModifier<'packed', boolean>;

/** Why a clip's feet imply no travel, or undefined if they do. */
export function whyNoTravel(rig: Rig, clip: BoundClip): Text | undefined {
  if (!legsOf(rig)) return NO_FEET;
  if (contactsOf(rig, clip)?.slip) return undefined;
  return text`The clip is not a cycle in place: its grounded feet do not slip away at a steady pace.`;
}

/** Keys the hips' position if nothing places them, so that it has a ground channel to travel by. */
function withPlacedHips(rig: Rig, clip: Clip): Clip {
  const { hips } = rig.roles;
  if (hips === undefined) return clip;
  const placed = keyedTargets(clip.tracks, 'position');
  if (hipsLineage(rig).some((node) => placed.has(node))) return clip;
  const held = stillTrack('position', hips, rig.nodes[hips].position);
  return { ...clip, tracks: [...clip.tracks, held] };
}

function withTravel(rig: Rig, clip: BoundClip): BoundClip {
  const { ground, times } = clip;
  const slip = contactsOf(rig, clip)?.slip;
  const legs = legsOf(rig);
  if (!slip || !ground || !legs) return clip;
  const trace = traceFeet(rig, legs, clip);
  const progress = unevenProgress(trace, slip, legs.metres);
  const progressAt = (time: number): number => {
    if (!progress) return time;
    const i = Math.min(Math.floor(time / trace.stepSeconds), progress.length - 2);
    return lerp(progress[i], progress[i + 1], time / trace.stepSeconds - i);
  };
  const keys = ground.keys.slice();
  for (const [key, time] of times.entries()) {
    keys[4 * key] -= slip[0] * progressAt(time);
    keys[4 * key + 2] -= slip[1] * progressAt(time);
  }
  return { ...clip, ground: { ...ground, keys, motion: 'moves', stepped: false } };
}
