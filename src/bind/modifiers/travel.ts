import { type Text, text } from '../../base/text';
import type { BoundClip } from '../../rig/bound-clip';
import { type Clip, stillTrack } from '../../rig/clip';
import { lerp } from '../../rig/math';
import { isWithin, type Rig } from '../../rig/rig';
import { unevenRun } from '../feet/belt';
import { contactsOf } from '../feet/contacts';
import { legsOf } from '../feet/legs';
import { traceFeet } from '../feet/trace';

export const NO_FEET = text`The character has no feet that are known as such. Map its legs first.`;

/** Why a clip's feet imply no travel, or undefined if they do. */
export function whyNoTravel(rig: Rig, clip: BoundClip): Text | undefined {
  if (!legsOf(rig)) return NO_FEET;
  if (contactsOf(rig, clip)?.belt) return undefined;
  return text`The clip is not a cycle in place: its grounded feet do not slip away at a steady pace.`;
}

/** Keys the hips' position if nothing places them, so that it has a ground channel to travel by. */
export function withPlacedHips(rig: Rig, clip: Clip): Clip {
  const { hips } = rig.roles;
  if (hips === undefined) return clip;
  const isPlaced = clip.tracks.some(
    ({ channel, target }) => channel === 'position' && isWithin(rig, hips, target),
  );
  if (isPlaced) return clip;
  const held = stillTrack('position', hips, rig.nodes[hips].position);
  return { ...clip, tracks: [...clip.tracks, held] };
}

/** A cycle in place, moving at the pace that keeps its grounded feet still. Else `clip`. */
export function withTravel(rig: Rig, clip: BoundClip): BoundClip {
  const { ground, times } = clip;
  const belt = contactsOf(rig, clip)?.belt;
  const legs = legsOf(rig);
  if (!belt || !ground || !legs) return clip;
  const trace = traceFeet(rig, legs, clip);
  const run = unevenRun(trace, belt, legs.metres);
  const runBy = (time: number): number => {
    if (!run) return time;
    const i = Math.min(Math.floor(time / trace.stepSeconds), run.length - 2);
    return lerp(run[i], run[i + 1], time / trace.stepSeconds - i);
  };
  const keys = ground.keys.slice();
  for (const [key, time] of times.entries()) {
    keys[4 * key] -= belt[0] * runBy(time);
    keys[4 * key + 2] -= belt[1] * runBy(time);
  }
  return { ...clip, ground: { ...ground, keys, motion: 'moves', stepped: false } };
}
