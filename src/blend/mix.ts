import { slerpMasked } from '../rig/arcs';
import type { BoundChannels } from '../rig/bound-clip';
import type { MaskWeights } from '../rig/mask';
import { invertQuat, multiplyQuat, slerp } from '../rig/math';
import type { Pose } from '../rig/pose';

/** The three ways in which poses combine. Each works in place on `out` and allocates nothing. */

const IDENTITY = Float64Array.of(0, 0, 0, 1);
const delta = new Float64Array(4);

/** Moves what is `keyed` towards `over`, by `weight` times the mask. */
export function layOver(
  out: Pose,
  over: Pose,
  keyed: BoundChannels,
  mask: MaskWeights,
  weight: number,
): void {
  const { nodes } = mask;
  slerpMasked(out.rotations, over.rotations, keyed.rotation.targets, nodes, weight);
  layLinear(out.positions, over.positions, keyed.position.targets, 3, nodes, weight);
  layLinear(out.scales, over.scales, keyed.scale.targets, 3, nodes, weight);
  layLinear(out.morphs, over.morphs, keyed.morph.targets, 1, mask.morphs, weight);
  if (keyed.gaze.targets.length > 0) mixRun(out.gaze, over.gaze, 0, 2, weight * mask.gaze);
}

function layLinear(
  out: Float64Array,
  over: Float64Array,
  targets: Int32Array,
  width: number,
  mask: Float64Array,
  weight: number,
): void {
  for (let slot = 0; slot < targets.length; slot++) {
    const o = width * targets[slot];
    mixRun(out, over, o, o + width, weight * mask[targets[slot]]);
  }
}

function mixRun(out: Float64Array, over: Float64Array, from: number, to: number, t: number): void {
  for (let k = from; k < to; k++) out[k] = t >= 1 ? over[k] : out[k] + (over[k] - out[k]) * t;
}

/** Adds the change from `reference` to `current` in what is `keyed`, by `weight` times the mask. */
export function addOver(
  out: Pose,
  current: Pose,
  reference: Pose,
  keyed: BoundChannels,
  mask: MaskWeights,
  weight: number,
): void {
  for (const node of keyed.rotation.targets) {
    const w = weight * mask.nodes[node];
    if (w <= 0) continue;
    invertQuat(delta, 0, reference.rotations, 4 * node);
    multiplyQuat(delta, 0, delta, 0, current.rotations, 4 * node);
    slerp(delta, 0, IDENTITY, 0, delta, 0, w);
    multiplyQuat(out.rotations, 4 * node, out.rotations, 4 * node, delta, 0);
  }
  for (const node of keyed.position.targets) {
    for (let k = 3 * node; k < 3 * node + 3; k++) {
      out.positions[k] +=
        (current.positions[k] - reference.positions[k]) * weight * mask.nodes[node];
    }
  }
  for (const node of keyed.scale.targets) {
    for (let k = 3 * node; k < 3 * node + 3; k++) {
      const ratio = reference.scales[k] === 0 ? 1 : current.scales[k] / reference.scales[k];
      out.scales[k] *= 1 + (ratio - 1) * weight * mask.nodes[node];
    }
  }
  for (const morph of keyed.morph.targets) {
    out.morphs[morph] +=
      (current.morphs[morph] - reference.morphs[morph]) * weight * mask.morphs[morph];
  }
  for (let k = 0; k < 2 * keyed.gaze.targets.length; k++) {
    out.gaze[k] += (current.gaze[k] - reference.gaze[k]) * weight * mask.gaze;
  }
}

/** Moves all of `out` towards `other` by t. What is the same in both stays exactly as it is. */
export function mixPoses(out: Pose, other: Pose, t: number): void {
  if (t <= 0) return;
  const a = out.values;
  const b = other.values;
  const split = t >= 1 ? 0 : out.rotations.length;
  for (let o = 0; o < split; o += 4) {
    const same =
      a[o] === b[o] && a[o + 1] === b[o + 1] && a[o + 2] === b[o + 2] && a[o + 3] === b[o + 3];
    if (!same) slerp(a, o, a, o, b, o, t);
  }
  mixRun(a, b, split, a.length, t);
}
