import { checkLimit } from '../../base/limits';
import { createTimeSharer, distinctTimes } from '../../base/time';
import { type Clip, isStill, type Track, WIDTH } from '../../rig/clip';
import { alignHemispheres } from '../../rig/math';
import type { Rig } from '../../rig/rig';
import { isClose, isSameRotation, type Transform } from '../../rig/transform';
import type { ExportNote } from '../export-note';
import { checkFinite } from './finite';
import { type ClipRange, curveSampleTimes, type DrivingCurve, leastFrames } from './sample-times';

export type NodeChannel = keyof Transform;

/** How one node moves. Times are on the file's timeline. */
export interface NodeMotion {
  drivers: DrivingCurve[];
  /** The channels that get a track even if they never leave rest. */
  keyed: NodeChannel[];
  at(time: number): Transform;
}

export interface MorphMotion {
  morph: number;
  drivers: DrivingCurve[];
  at(time: number): number;
}

/** A motion in terms of a file's own curves. */
export interface CurveClip {
  name: string;
  /** What an export of ours records about itself. */
  note?: ExportNote;
  range: ClipRange;
  /** As in `Clip`. */
  startSeconds?: number;
  fps: number;
  /** One for each node of the rig, moving or not. */
  nodes: NodeMotion[];
  morphs: MorphMotion[];
}

const CHANNELS = ['position', 'rotation', 'scale'] as const;
/** The memory that a time and a transform take while a clip is resampled. */
const BYTES_PER_SAMPLE = 64;

/**
 * Converts curve clips to clips that start at 0 and have keys at both ends.
 *
 * Rest is the bind pose, but a clip plays over the pose that the file was saved in. So a channel
 * with no keys still gets a track where the two differ, unless the clip only moves the face.
 */
export function resampleClips(clips: CurveClip[], rig: Rig): Clip[] {
  checkSize(clips);
  let samples = 0;
  const share = createTimeSharer();
  return clips.map(({ name, note, range, startSeconds, fps, nodes, morphs }): Clip => {
    const timesOf = ({ drivers }: NodeMotion | MorphMotion): Float64Array => {
      const times = curveSampleTimes(drivers, range, fps);
      samples += times.length;
      checkLimit('unpackedBytes', samples * BYTES_PER_SAMPLE);
      return share(times.map((time) => time - range.start));
    };
    const body = nodes.some(({ keyed }) => keyed.length > 0) ? nodes : [];
    const lists = body.map(timesOf);
    // Most channels turn out to be still, so all are sampled into the same arrays first.
    const most = lists.reduce((keys, { length }) => Math.max(keys, length), 0);
    const room = {
      position: new Float32Array(3 * most),
      rotation: new Float32Array(4 * most),
      scale: new Float32Array(3 * most),
    };
    const tracks = lists.flatMap((times, node) =>
      nodeTracks(rig, node, body[node], times, range.start, room),
    );
    for (const motion of morphs) {
      const times = timesOf(motion);
      const values = Float32Array.from(times, (time) => motion.at(time + range.start));
      checkFinite(values, rig.morphs[motion.morph].name);
      tracks.push(createTrack('morph', motion.morph, times, values));
    }
    return {
      ...note,
      name,
      durationSeconds: range.end - range.start,
      fps,
      tracks,
      ...(startSeconds && { startSeconds }),
    };
  });
}

/** Two keys can span hours of frames, so frames are counted before any is allocated. */
function checkSize(clips: CurveClip[]): void {
  let frames = 0;
  for (const { range, fps, nodes, morphs } of clips) {
    checkLimit('seconds', range.end - range.start);
    for (const { drivers } of [...nodes, ...morphs]) frames += leastFrames(drivers, range, fps);
    checkLimit('unpackedBytes', frames * BYTES_PER_SAMPLE);
  }
}

function nodeTracks(
  rig: Rig,
  node: number,
  motion: NodeMotion,
  times: Float64Array,
  start: number,
  room: Record<NodeChannel, Float32Array>,
): Track[] {
  const rest = rig.nodes[node];
  const values = CHANNELS.map((channel) =>
    room[channel].subarray(0, WIDTH[channel] * times.length),
  );
  const needed = CHANNELS.map((channel) => motion.keyed.includes(channel));
  const [positions, rotations, scales] = values;
  for (let key = 0; key < times.length; key++) {
    const { position, rotation, scale } = motion.at(times[key] + start);
    for (let k = 0; k < 3; k++) positions[3 * key + k] = position[k];
    for (let k = 0; k < 4; k++) rotations[4 * key + k] = rotation[k];
    for (let k = 0; k < 3; k++) scales[3 * key + k] = scale[k];
    needed[0] ||= !isClose(rest.position, position);
    needed[1] ||= !isSameRotation(rest.rotation, rotation);
    needed[2] ||= !isClose(rest.scale, scale);
  }
  return CHANNELS.flatMap((channel, c) => {
    checkFinite(values[c], rest.name);
    if (channel === 'rotation') alignHemispheres(values[c]);
    return needed[c] ? [createTrack(channel, node, times, values[c])] : [];
  });
}

/** Copies `values`. A constant track keeps only its first and last keys. */
function createTrack(
  channel: Track['channel'],
  target: number,
  times: Float64Array,
  values: Float32Array,
): Track {
  if (!isStill({ channel, values }))
    return { channel, target, times, values: values.slice(), interpolation: 'linear' };
  const ends = distinctTimes([0, times[times.length - 1]]);
  const held = values.slice(0, WIDTH[channel] * ends.length);
  return { channel, target, times: ends, values: held, interpolation: 'linear' };
}
