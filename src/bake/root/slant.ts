import { facingOf } from '../../blend/facing';
import { clipTime } from '../../blend/timing';
import { StripWeights } from '../../blend/weights';
import { sampleGround } from '../../rig/sample';
import type { Evaluator } from '../../runtime/evaluator';

/**
 * Returns a function that gives how far the hips are turned from the way the character faces, in
 * radians, at a time on the timeline. Only clips that face one way throughout can tell. It is the
 * same however their strips have been turned.
 */
export function createSlant({ rig, blender }: Evaluator): (time: number) => number {
  const { hips } = rig.roles;
  if (hips === undefined) return () => 0;
  const weights = new StripWeights(blender.layers.filter(({ layer }) => layer.mode === 'override'));
  const spot = new Float64Array(4);
  return (time) => {
    let slant = 0;
    for (const { strip, weight } of weights.at(time, hips)) {
      const { ground } = strip.clip;
      const facing = ground && facingOf(strip, ground).steady;
      if (!ground || facing === undefined) continue;
      sampleGround(spot, strip.clip, ground, clipTime(strip, time));
      slant += weight * (spot[3] - facing);
    }
    return slant;
  };
}
