import type { InputError } from '../../base/problem';
import { text } from '../../base/text';
import { clamp } from '../../rig/math';
import { type CurveSpan, type FCurve, isAscending } from '../scene/curve';
import { type Extrapolation, extrapolate } from '../scene/extrapolate';
import type { ClipRange } from '../scene/sample-times';
import {
  child,
  damaged,
  type FbxRecord,
  floatsOf,
  numbersOf,
  rawNumbersOf,
  toNumber,
} from './record';

/** By the letter that is an extrapolation's `Type`. */
const EXTRAPOLATIONS = new Map<string, Extrapolation['mode']>([
  ['R', 'repeat'],
  ['A', 'offset'],
  ['M', 'mirror'],
  ['K', 'slope'],
]);

/** The bits of `KeyAttrFlags`. 0x100 means one thing on constant keys and another on cubic ones. */
const CONSTANT = 0x2;
const CUBIC = 0x8;
const CONSTANT_NEXT = 0x100;
const AUTO = 0x100;
const TCB = 0x200;
const CLAMPED = 0x1000;
const TIME_INDEPENDENT = 0x2000;
const NO_OVERSHOOT = 0x4000;
const WEIGHTED_OUT = 0x100_0000;
const WEIGHTED_NEXT_IN = 0x200_0000;

interface FbxKeys {
  times: Float64Array;
  values: FCurve['values'];
  /** Runs of keys share attributes. This gives a key's index into the two arrays below. */
  attributeOf(key: number): number;
  flags: Float64Array;
  /** 4 each: the slope out, the next key's slope in, two packed weights and two velocities. */
  data: Float32Array;
}

/** What is needed to read the curves of a take. */
export interface TakeTiming {
  ticksPerSecond: number;
  /** How far to extrapolate a curve outside its keys. If absent, curves are not extrapolated. */
  range?: ClipRange;
}

/** An `AnimationCurve` record as a curve, or nothing if it has no keys. */
export function readFbxCurve(
  record: FbxRecord,
  { ticksPerSecond, range }: TakeTiming,
): FCurve | undefined {
  const times = readTimes(record, ticksPerSecond);
  const values = floatsOf(record, 'KeyValueFloat');
  if (times.length === 0) return undefined;
  if (times.length !== values.length) throw badKeys();
  const attributeOf = readRuns(numbersOf(record, 'KeyAttrRefCount'), times.length);
  const flags = numbersOf(record, 'KeyAttrFlags');
  const data = Float32Array.from(rawNumbersOf(record, 'KeyAttrDataFloat'));
  const keys = { times, values, attributeOf, flags, data };
  const hasNoSteps = !flags.some((each) => each & CONSTANT);
  const curve: FCurve = { times, values, hasNoSteps, span: (key) => readSpan(keys, key) };
  if (!range || !isExtrapolated(record)) return curve;
  const [before, after] = readExtrapolations(record);
  return extrapolate(curve, before, after, range);
}

/** By the array of ticks, which the curves of a baked take share. */
const knownTimes = new WeakMap<Float64Array, Float64Array>();

function readTimes(record: FbxRecord, ticksPerSecond: number): Float64Array {
  const known = knownTimes.get(rawNumbersOf(record, 'KeyTime'));
  if (known) return known;
  const ticks = numbersOf(record, 'KeyTime');
  const times = ticks.map((tick) => tick / ticksPerSecond);
  if (!isAscending(times)) throw badKeys();
  knownTimes.set(ticks, times);
  return times;
}

function badKeys(): InputError {
  return damaged(text`The FBX file is damaged: a curve's keys are out of order or incomplete.`);
}

/** Returns a function that gives the run that a key is in. Keys past the last run go with the first. */
function readRuns(lengths: Float64Array, keys: number): (key: number) => number {
  if (lengths.length <= 1) return () => 0;
  const runs = new Uint32Array(keys);
  for (let run = 0, first = 0; run < lengths.length; run++) {
    const end = first + Math.max(0, lengths[run]);
    runs.fill(run, first, end);
    first = end;
  }
  return (key) => runs[key];
}

/** Whether an `AnimationCurve` record does anything but hold its value outside its keys. */
export function isExtrapolated(record: FbxRecord): boolean {
  return readExtrapolations(record).some(({ mode }) => mode !== 'hold');
}

function readExtrapolations(record: FbxRecord): Extrapolation[] {
  return ['Pre-Extrapolation', 'Post-Extrapolation'].map((name) => {
    const [type, repetition] = ['Type', 'Repetition'].map(
      (field) => child(child(record, name), field)?.values[0],
    );
    const letter = typeof type === 'string' ? type : String.fromCharCode(toNumber(type));
    const count = Math.floor(toNumber(repetition));
    return { mode: EXTRAPOLATIONS.get(letter) ?? 'hold', count: count >= 0 ? count : Infinity };
  });
}

function readSpan(keys: FbxKeys, key: number): CurveSpan {
  const { times, attributeOf, data } = keys;
  const flags = keys.flags[attributeOf(key)];
  if (flags & CONSTANT) return flags & CONSTANT_NEXT ? 'stepNext' : 'step';
  if (!(flags & CUBIC)) return 'linear';

  const at = 4 * attributeOf(key);
  const length = times[key + 1] - times[key];
  const weight = (bit: number, shift: number): number => {
    if (!(flags & bit)) return 1 / 3;
    const packed = new Uint32Array(data.buffer)[at + 2];
    return clamp(((packed >>> shift) & 0xffff) / 9999, 0, 1);
  };
  const outSeconds = length * weight(WEIGHTED_OUT, 0);
  const inSeconds = -length * weight(WEIGHTED_NEXT_IN, 16);
  const outSlope = impliedSlope(keys, key, 1) ?? (data[at] || 0);
  const inSlope = impliedSlope(keys, key + 1, -1) ?? (flags & TCB ? 0 : data[at + 1] || 0);
  return { outSeconds, outValue: outSlope * outSeconds, inSeconds, inValue: inSlope * inSeconds };
}

/** The slope on one side of an auto or TCB key, whose tangents are computed and not stored. */
function impliedSlope(keys: FbxKeys, key: number, side: 1 | -1): number | undefined {
  const { times, values, attributeOf, data } = keys;
  const flags = keys.flags[attributeOf(key)];
  if (!(flags & CUBIC) || !(flags & (AUTO | TCB))) return undefined;
  const slope = (from: number, to: number): number =>
    (values[to] - values[from]) / (times[to] - times[from] || 1);
  const previous = Math.max(key - 1, 0);
  const next = Math.min(key + 1, times.length - 1);
  const isEnd = previous === key || next === key;
  const chord = slope(previous, next);
  const before = isEnd ? chord : slope(previous, key);
  const after = isEnd ? chord : slope(key, next);

  if (flags & TCB) {
    const [tension = 0, continuity = 0, bias = 0] = data.subarray(4 * attributeOf(key));
    const corner = side * continuity;
    const mixed = (1 + bias) * (1 + corner) * before + (1 - bias) * (1 - corner) * after;
    return ((1 - tension) * mixed) / 2 || 0;
  }
  if (flags & CLAMPED && before * after === 0) return 0;
  const share = (times[key] - times[previous]) / (times[next] - times[previous] || 1);
  const smooth =
    flags & TIME_INDEPENDENT ? chord : (chord + before * (1 - share) + after * share) / 2;
  if (!(flags & NO_OVERSHOOT)) return smooth;
  if (isEnd || before * after <= 0) return 0;
  return Math.sign(smooth) * Math.min(Math.abs(smooth), 3 * Math.abs(before), 3 * Math.abs(after));
}
