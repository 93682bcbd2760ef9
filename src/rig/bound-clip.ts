import type { Channel, Switch } from './clip';
import type { Vec3 } from './math';
import type { Side } from './roles';

/**
 * A clip made ready to play on one character: typed arrays on one shared list of key times.
 * The root stands over its rest spot in every key, and its travel is the `ground` channel.
 */
export interface BoundClip {
  /** A single pose counts as one second. */
  durationSeconds: number;
  /** As in `Clip`. */
  startSeconds?: number;
  /** A single pose, or a strip's own `pose` and `morphs`. An additive layer measures it from rest. */
  isPose: boolean;
  /** For a pose from another skeleton: that skeleton's rest, which may be an A where ours is a T. */
  rest?: BoundClip;
  /** Where the motion proper starts, if a calibration pose comes first. */
  calibrationSeconds?: number;
  /** Whether it was made for another body, and has been fitted to this one. */
  isFitted?: boolean;
  /** The part that has been made to end as it begins, if one has. */
  cycle?: { from: number; to: number };
  fps: number;
  /** Seconds, ascending, from 0. */
  times: Float64Array;
  /** Keys per second if `times` are evenly spaced, so that a key is found without a search; else 0. */
  rate: number;
  /** What the clip keys. A channel that it does not use has no targets. */
  channels: BoundChannels;
  /** Absent if the clip neither places nor turns the root. */
  ground?: Ground;
  /** When the user says that the feet are down, in place of what would be found. */
  marks?: Partial<Record<Side, { start: number; end: number }[]>>;
  /** The bones whose physics a VMD switches off at some time. */
  physicsSwitches?: Switch[];
  /** The helper IK goals of an MMD model whose chains it keys as already solved. */
  solvedGoals?: number[];
}

export interface BoundChannels {
  rotation: BoundChannel;
  position: BoundChannel;
  scale: BoundChannel;
  morph: BoundChannel;
  gaze: BoundChannel;
}

export interface BoundChannel {
  /** The nodes or morphs that are keyed: interpolated ones, then stepped ones, then still ones. */
  targets: Int32Array;
  interpolated: number;
  /** The count of interpolated and stepped targets together. */
  moving: number;
  /** For each key time in turn, the value of every moving target. */
  keys: Float32Array;
  /** One value for each still target. */
  still: Float32Array;
}

export interface Ground {
  /** The hips, or on other rigs the topmost bone that the clip translates. */
  root: number;
  /** What the clip does to the root's position. */
  motion: 'moves' | 'holds' | 'none';
  /**
   * 4 per key time: the root's x, y and z from its rest spot, in world space, and its heading about
   * Y from its heading at rest, in radians that do not wrap.
   */
  keys: Float64Array;
  stepped: boolean;
  /** Where the root is at rest. */
  spot: Vec3;
  /** The nodes that travel was taken from. Moving these moves the whole body. */
  carriers: Carrier[];
}

export interface Carrier {
  node: number;
  /** Its parent's world matrix and rotation, which stay the same throughout the clip. */
  parentMatrix: Float64Array;
  parentRotation: Float64Array;
}

/** Makes each of a clip's channels. */
export function createChannels(create: (channel: Channel) => BoundChannel): BoundChannels {
  return {
    rotation: create('rotation'),
    position: create('position'),
    scale: create('scale'),
    morph: create('morph'),
    gaze: create('gaze'),
  };
}
