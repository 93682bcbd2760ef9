import { checkLimit } from '../../base/limits';
import { distinctTimes, EPSILON_SECONDS, frameTimes } from '../../base/time';
import { type Channel, type Clip, type Track, valuesAt, WIDTH } from '../../rig/clip';
import { normalizeQuat } from '../../rig/math';

/** One track on the clip's shared key times: a value for each, or a single one if it is still. */
export class Column {
  readonly channel: Channel;
  readonly target: number;
  stepped: boolean;
  private kept?: Float32Array;

  constructor(
    private readonly track: Track,
    private readonly times: Float64Array,
  ) {
    this.channel = track.channel;
    this.target = track.target;
    this.stepped = track.interpolation === 'step';
  }

  /** May be the track's own array, so it is replaced and never written to. */
  get values(): Float32Array {
    this.kept ??= this.sample();
    return this.kept;
  }

  set values(values: Float32Array) {
    this.kept = values;
  }

  get keyCount(): number {
    return this.kept ? this.kept.length / WIDTH[this.channel] : this.times.length;
  }

  /** `values`, without keeping them. All of a long clip's at once would double its size. */
  sample(): Float32Array {
    return this.kept ?? valuesAt(withUnitKeys(this.track), this.times);
  }
}

/** Curves are followed at this rate, which holds every frame of 24, 30 and 60 a second. */
const CURVE_RATE = 120;

/** Float32 rounding, below which values are the same. */
const STILL = 2e-7;

export function isMoving({ keyCount }: Column): boolean {
  return keyCount > 1;
}

/** Puts every track on one list of times that holds all their keys, so that no corner is cut. */
export function toColumns(clip: Clip): { times: Float64Array; columns: Column[] } {
  const moving = new Set(clip.tracks.filter((track) => !isNearlyStill(track)));
  const times = sharedTimes([...moving], clip.durationSeconds);
  const width = [...moving].reduce((sum, { channel }) => sum + WIDTH[channel], 0);
  // Four bytes a value, here and again when the columns are packed.
  checkLimit('unpackedBytes', 8 * width * times.length);
  const columns = clip.tracks.map(
    (track) => new Column(track, moving.has(track) ? times : times.subarray(0, 1)),
  );
  return { times, columns };
}

function isNearlyStill({ channel, values, interpolation }: Track): boolean {
  const width = WIDTH[channel];
  const cubic = interpolation === 'cubic';
  for (let i = 0; i < values.length; i++) {
    const isTangent = cubic && Math.floor(i / width) % 3 !== 1;
    const first = isTangent ? 0 : values[(cubic ? width : 0) + (i % width)];
    if (Math.abs(values[i] - first) > STILL * Math.max(1, Math.abs(first))) return false;
  }
  return true;
}

function sharedTimes(tracks: Track[], durationSeconds: number): Float64Array {
  const lists = new Set(tracks.map(({ times }) => times));
  const fine = (): Float64Array => frameTimes(durationSeconds, CURVE_RATE);
  if (tracks.some(({ interpolation }) => interpolation === 'cubic')) lists.add(fine());
  const inner = new Set<number>();
  let longest = 0;
  for (const list of lists) {
    longest = Math.max(longest, list.length);
    for (const time of list) if (time > EPSILON_SECONDS && time < durationSeconds) inner.add(time);
  }
  // Tracks that each keep their own times would make the table as large as their product.
  if (inner.size > Math.max(4 * longest, 2 * durationSeconds * CURVE_RATE, 1000)) return fine();
  return distinctTimes([0, ...inner, durationSeconds]);
}

function withUnitKeys(track: Track): Track {
  if (track.channel !== 'rotation' || track.interpolation === 'cubic') return track;
  let { values } = track;
  for (let i = 0; i < values.length; i += 4) {
    const squared = values[i] ** 2 + values[i + 1] ** 2 + values[i + 2] ** 2 + values[i + 3] ** 2;
    if (Math.abs(squared - 1) < 2 * STILL) continue;
    if (values === track.values) values = values.slice();
    normalizeQuat(values, i);
  }
  return { ...track, values };
}
