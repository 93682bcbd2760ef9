/**
 * A clip made ready to play on one character: typed arrays on one shared list of key times.
 * The root stands over the origin in every key, and its travel is the `ground` channel.
 */
export interface BoundClip {
  /** A single pose counts as one second. */
  durationSeconds: number;
  isPose: boolean;
  fps: number;
  /** Seconds, ascending, from 0. */
  times: Float64Array;
  /** Keys per second if `times` are evenly spaced, so that a key is found without a search; else 0. */
  rate: number;
  /** What the clip keys, with one entry for each channel that it uses. */
  channels: BoundChannels;
  /** Absent if the clip does not place the root. */
  ground?: Ground;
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
  /** The root's x, y and z in our space, and its heading in unwrapped radians: 4 per key time. */
  keys: Float64Array;
  stepped: boolean;
  /** The nodes that travel was taken from. Moving these moves the whole body. */
  carriers: Carrier[];
}

export interface Carrier {
  node: number;
  /** Its parent's world matrix and rotation, which stay the same throughout the clip. */
  parentMatrix: number[];
  parentRotation: number[];
}
