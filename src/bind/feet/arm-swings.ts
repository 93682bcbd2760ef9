import type { BoundClip } from '../../rig/bound-clip';
import type { Interval } from '../../rig/contacts';
import { narrowClip } from '../../rig/narrow';
import { createPose } from '../../rig/pose';
import { chainsTo, type Rig } from '../../rig/rig';
import { sampleBound } from '../../rig/sample';
import { createWorld, updateWorld, worldPosition } from '../../rig/world';

const RATE = 60;
/** Hands that pass each other by less than this share of their distance apart do not swing. */
const LEAST_SWING = 0.2;

/**
 * The steps that a clip's arms imply, by foot, for a clip whose feet take none. An arm swings
 * forwards while the foot on its side is down. There are none if the arms do not swing.
 */
export function armSwings(rig: Rig, clip: BoundClip): Interval[][] {
  const { leftHand, rightHand } = rig.roles;
  if (leftHand === undefined || rightHand === undefined) return [];
  const chain = chainsTo(rig, [leftHand, rightHand]);
  const ofArms = narrowClip(clip, chain);
  const pose = createPose(rig);
  const world = createWorld(rig);
  const count = Math.max(1, Math.round(clip.durationSeconds * RATE));
  const timeOf = (i: number): number => (clip.durationSeconds * i) / count;
  const gaps = Array.from({ length: count + 1 }, (_, i) => {
    sampleBound(pose, ofArms, timeOf(i));
    updateWorld(world, rig, pose, chain);
    return worldPosition(world, leftHand).sub(worldPosition(world, rightHand));
  });
  const swings = gaps.some((gap) => Math.abs(gap.z - gaps[0].z) > LEAST_SWING * gap.length());
  if (!swings) return [];

  const steps: Interval[][] = [[], []];
  for (let i = 0; i < count; i++) {
    const own = steps[gaps[i + 1].z > gaps[i].z ? 0 : 1];
    const last = own.at(-1);
    if (last?.end === timeOf(i)) last.end = timeOf(i + 1);
    else own.push({ start: timeOf(i), end: timeOf(i + 1) });
  }
  return steps;
}
