import { slerp } from '../rig/math';
import type { Pose } from '../rig/pose';

/**
 * What one step of physics gives: for each simulated bone, its local rotation, its local position
 * and how much these count against the animation. Being local, hair stays on the head between
 * steps and while one frame stands in for another.
 */
export type PhysicsFrame = Float32Array;

export const FRAME_STRIDE = 8;
export const POSITION = 4;
export const WEIGHT = 7;

/** The bones of a frame, parents first. */
export interface SimulatedBones {
  nodes: Int32Array;
  /** 1 where physics sets the position as well as the rotation. */
  moves: Uint8Array;
}

/** A frame that leaves the animation as it is. */
export function createFrame({ nodes }: SimulatedBones): PhysicsFrame {
  const frame = new Float32Array(FRAME_STRIDE * nodes.length);
  for (let o = 0; o < frame.length; o += FRAME_STRIDE) frame[o + 3] = 1;
  return frame;
}

/** Mixes two frames into `out`, which may be either. They are close, so a straight line will do. */
export function mixFrames(out: PhysicsFrame, a: PhysicsFrame, b: PhysicsFrame, t: number): void {
  if (t <= 0 || t >= 1) {
    out.set(t <= 0 ? a : b);
    return;
  }
  const s = 1 - t;
  for (let o = 0; o < out.length; o += FRAME_STRIDE) {
    const dot = a[o] * b[o] + a[o + 1] * b[o + 1] + a[o + 2] * b[o + 2] + a[o + 3] * b[o + 3];
    const u = dot < 0 ? -t : t;
    const scale = 1 / Math.sqrt(s * s + t * t + 2 * s * u * dot);
    out[o] = (s * a[o] + u * b[o]) * scale;
    out[o + 1] = (s * a[o + 1] + u * b[o + 1]) * scale;
    out[o + 2] = (s * a[o + 2] + u * b[o + 2]) * scale;
    out[o + 3] = (s * a[o + 3] + u * b[o + 3]) * scale;
    out[o + 4] = s * a[o + 4] + t * b[o + 4];
    out[o + 5] = s * a[o + 5] + t * b[o + 5];
    out[o + 6] = s * a[o + 6] + t * b[o + 6];
    out[o + WEIGHT] = s * a[o + WEIGHT] + t * b[o + WEIGHT];
  }
}

/** Lays a frame over a pose. Allocates nothing. */
export function applyFrame(pose: Pose, bones: SimulatedBones, frame: PhysicsFrame): void {
  const { rotations, positions } = pose;
  const { nodes, moves } = bones;
  for (let slot = 0, o = 0; slot < nodes.length; slot++, o += FRAME_STRIDE) {
    if (frame[o + WEIGHT] < 1) {
      applyBone(pose, bones, frame, slot, frame[o + WEIGHT]);
      continue;
    }
    // The usual case is written out, since a whole seek takes only microseconds.
    const r = 4 * nodes[slot];
    rotations[r] = frame[o];
    rotations[r + 1] = frame[o + 1];
    rotations[r + 2] = frame[o + 2];
    rotations[r + 3] = frame[o + 3];
    if (!moves[slot]) continue;
    const p = 3 * nodes[slot];
    positions[p] = frame[o + 4];
    positions[p + 1] = frame[o + 5];
    positions[p + 2] = frame[o + 6];
  }
}

export function applyBone(
  { rotations, positions }: Pose,
  { nodes, moves }: SimulatedBones,
  frame: PhysicsFrame,
  slot: number,
  weight: number,
): void {
  if (weight <= 0) return;
  const o = FRAME_STRIDE * slot;
  const r = 4 * nodes[slot];
  if (weight >= 1) for (let k = 0; k < 4; k++) rotations[r + k] = frame[o + k];
  else slerp(rotations, r, rotations, r, frame, o, weight);
  if (!moves[slot]) return;
  for (let k = 0, p = 3 * nodes[slot]; k < 3; k++, p++) {
    positions[p] = (1 - weight) * positions[p] + weight * frame[o + POSITION + k];
  }
}

/** Copies one bone of a pose into a frame, and says whether it is finite. */
export function captureBone(frame: PhysicsFrame, slot: number, pose: Pose, node: number): boolean {
  const o = FRAME_STRIDE * slot;
  for (let k = 0; k < 4; k++) frame[o + k] = pose.rotations[4 * node + k];
  for (let k = 0; k < 3; k++) frame[o + POSITION + k] = pose.positions[3 * node + k];
  let sum = 0;
  for (let k = o; k < o + WEIGHT; k++) sum += frame[k];
  return Number.isFinite(sum);
}
