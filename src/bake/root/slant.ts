import { facingOf } from '../../blend/facing';
import type { PlannedStrip } from '../../blend/plan';
import { bodyMetres } from '../../blend/sway';
import { clipTime } from '../../blend/timing';
import { StripWeights } from '../../blend/weights';
import type { BoundClip, Ground } from '../../rig/bound-clip';
import { clamp, DEGREE, lerp, wrapAngle } from '../../rig/math';
import { createPose } from '../../rig/pose';
import type { Rig } from '../../rig/rig';
import { sampleBound, sampleGround } from '../../rig/sample';
import { createWorld, worldRotation } from '../../rig/world';
import type { Evaluator } from '../../runtime/evaluator';
import { twistOf } from './yaw';

/** A stance faces the front of its file if its head is this near to it, and its hips this near. */
const FRONT = { head: 15 * DEGREE, hips: 60 * DEGREE };

/** A body that moves faster than this, in its own sizes a second, is not standing. */
const STANDING = 0.3;
const MOMENT_SECONDS = 0.1;

/**
 * Returns a function that gives how far the hips are turned from the way the character faces, in
 * radians, at a time on the timeline. It asks the clips, so it is the same however their strips have
 * been turned. A clip that faces one way throughout knows all of its swing, and any other only the
 * stances that it starts and ends in.
 */
export function createSlant({ rig, blender }: Evaluator): (time: number) => number {
  const { hips = -1 } = rig.roles;
  if (hips < 0) return () => 0;
  const weights = new StripWeights(blender.layers.filter(({ layer }) => layer.mode === 'override'));
  const stances = new Map<BoundClip, [number, number]>();
  const spot = new Float64Array(4);

  function slantOf(strip: PlannedStrip, ground: Ground, time: number): number {
    const { clip } = strip;
    const { steady } = facingOf(strip, ground);
    const source = clipTime(strip, time);
    if (steady === undefined) {
      const ends = stances.get(clip) ?? stancesOf(rig, clip, ground);
      stances.set(clip, ends);
      return lerp(...ends, source / clip.durationSeconds);
    }
    sampleGround(spot, clip, ground, source);
    return spot[3] - steady;
  }

  return (time) =>
    weights.at(time, hips).reduce((sum, { strip, weight }) => {
      const { ground } = strip.clip;
      return ground ? sum + weight * slantOf(strip, ground, time) : sum;
    }, 0);
}

/**
 * The slant of the hips at each end of a clip that starts facing front, as an attack from a guard
 * does. If it ends facing front too, it has turned only as far as its head has. A gait has no
 * stance: its hips are in mid-swing.
 */
function stancesOf(rig: Rig, clip: BoundClip, ground: Ground): [first: number, last: number] {
  const ends = [clip.calibrationSeconds ?? 0, clip.durationSeconds];
  if (ends.every((time) => isUnderWay(clip, ground, time))) return [0, 0];
  const hips = ground.root;
  const [pose, rest] = [createPose(rig), createWorld(rig)];
  const [first, last] = ends.map((time) => {
    sampleBound(pose, clip, time);
    const world = createWorld(rig, pose);
    const [slant, gaze] = [hips, rig.roles.head ?? hips].map((node) =>
      wrapAngle(twistOf(worldRotation(world, node).multiply(worldRotation(rest, node).invert()))),
    );
    return { slant, gaze, isFront: Math.abs(gaze) <= FRONT.head && Math.abs(slant) <= FRONT.hips };
  });
  if (!first.isFront) return [0, 0];
  return [first.slant, last.isFront ? last.slant - (last.gaze - first.gaze) : first.slant];
}

function isUnderWay(clip: BoundClip, ground: Ground, time: number): boolean {
  const from = clamp(time, 0, Math.max(0, clip.durationSeconds - MOMENT_SECONDS));
  const [before, after] = [new Float64Array(4), new Float64Array(4)];
  sampleGround(before, clip, ground, from);
  sampleGround(after, clip, ground, from + MOMENT_SECONDS);
  const metres = Math.hypot(after[0] - before[0], after[2] - before[2]);
  return metres > STANDING * MOMENT_SECONDS * bodyMetres(ground.spot[1]);
}
