import { findOnsets, meanOf, type Onsets } from './onsets';
import type { Sound } from './sound';

export interface Tempo {
  bpm: number;
  /** The first beat at or after the point where the sound begins, in its own seconds. */
  firstBeatSeconds: number;
}

const SLOWEST_BPM = 60;
const FASTEST_BPM = 200;
/** Of tempos that fit alike, listeners tap the one nearest this. The spread is in octaves. */
const USUAL = { bpm: 120, octaves: 1 };
/** The first search goes in steps of this share, and the second this many of them either way. */
const COARSE_STEP = 0.004;
const FINE_REACH = 3;
/** The pulse is measured over pieces this long, so that a rough tempo stays in phase through each. */
const PIECE_SECONDS = 6;
/** Music repeats after these numbers of beats. The long ones tell the beat from a dotted rhythm. */
const REPEATS = [1, 2, 4, 8, 16];
const PHASES = 96;
const LEAST_SECONDS = 3;
/** Onsets that are less like themselves than this, beats later, have no steady beat. */
const LEAST_REPETITION = 0.12;
/** A tempo is a whole number if it is this near one, and the grid would be no further off at either end. */
const ROUNDING = { bpm: 0.1, seconds: 0.008 };
/** A sound begins at its first onset of this share of the strongest. */
const AUDIBLE = 0.1;

/** The one steady tempo of a piece of music, or undefined if it has none. */
export function findTempo(sound: Sound): Tempo | undefined {
  const onsets = findOnsets(sound);
  const seconds = onsets.strengths.length / onsets.rate;
  if (seconds < LEAST_SECONDS) return undefined;
  const rough = roughTempo(onsets);
  if (rough === undefined) return undefined;

  // From one candidate to the next, the grid drifts by a phase over the whole sound.
  const step = 60 / seconds / PHASES;
  const reach = Math.ceil((FINE_REACH * COARSE_STEP * rough) / step);
  const candidates = Array.from({ length: 2 * reach + 1 }, (_, i) => rough + (i - reach) * step);
  const exact = best(candidates, (each) => meanOf(folded(onsets, each).map((sum) => sum * sum)));
  const drift = ((Math.abs(Math.round(exact) - exact) / exact) * seconds) / 2;
  const isWhole = drift <= ROUNDING.seconds && Math.abs(Math.round(exact) - exact) <= ROUNDING.bpm;
  const bpm = isWhole ? Math.round(exact) : Math.round(exact * 1000) / 1000;
  return { bpm, firstBeatSeconds: firstBeat(onsets, bpm) };
}

/**
 * Onsets repeat at the beat and at its multiples, and pulse at the beat and at its fractions. Only
 * the beat itself scores on both.
 */
function roughTempo({ strengths, rate }: Onsets): number | undefined {
  const values = withoutTrend(strengths, rate);
  const likeness = autocorrelation(
    values,
    Math.ceil((Math.max(...REPEATS) * 60 * rate) / SLOWEST_BPM) + 1,
  );
  const repetition = (bpm: number): number => {
    const lags = REPEATS.map((beats) => Math.round((beats * 60 * rate) / bpm));
    // With nothing on every second beat, it is twice the tempo.
    if (likeness[lags[0]] <= 0) return 0;
    return meanOf(lags.filter((lag) => lag < values.length / 2).map((lag) => likeness[lag]));
  };
  const count = Math.ceil(Math.log(FASTEST_BPM / SLOWEST_BPM) / COARSE_STEP);
  const candidates = Array.from(
    { length: count + 1 },
    (_, i) => SLOWEST_BPM * Math.exp(i * COARSE_STEP),
  );
  const bpm = best(candidates, (each) => {
    const prior = Math.exp(-0.5 * (Math.log2(each / USUAL.bpm) / USUAL.octaves) ** 2);
    const repeats = repetition(each);
    return repeats > 0
      ? prior * repeats * Math.sqrt(pulse(values, each / 60 / rate, PIECE_SECONDS * rate))
      : 0;
  });
  return repetition(bpm) >= LEAST_REPETITION ? bpm : undefined;
}

/** Smooths onsets over some 25 ms, which allows for a player's timing, and takes out their level over a second. */
function withoutTrend(strengths: Float32Array, rate: number): Float32Array {
  const around = (i: number, reach: number): number =>
    meanOf(strengths.subarray(Math.max(0, i - reach), i + reach + 1));
  return strengths.map((_, i) => around(i, 2) - around(i, Math.round(rate / 2)));
}

function autocorrelation(values: Float32Array, lags: number): Float64Array {
  const sums = Float64Array.from({ length: lags }, (_, lag) => {
    let sum = 0;
    for (let i = lag; i < values.length; i++) sum += values[i] * values[i - lag];
    return sum / Math.max(1, values.length - lag);
  });
  return sums.map((sum) => sum / sums[0]);
}

/** The magnitude of one frequency, in cycles a point, summed over pieces. This is Goertzel's recurrence. */
function pulse(values: Float32Array, frequency: number, pieceLength: number): number {
  const twiceCos = 2 * Math.cos(2 * Math.PI * frequency);
  const length = Math.round(pieceLength);
  let total = 0;
  for (let from = 0; from < values.length; from += length) {
    let a = 0;
    let b = 0;
    for (const value of values.subarray(from, from + length)) {
      const next = value + twiceCos * a - b;
      b = a;
      a = next;
    }
    total += Math.sqrt(Math.max(0, a * a + b * b - twiceCos * a * b));
  }
  return total;
}

/** The mean onset at each phase of a beat, counted from time 0. */
function folded({ strengths, rate }: Onsets, bpm: number): Float64Array {
  const [sums, weights] = [new Float64Array(PHASES), new Float64Array(PHASES)];
  const perPoint = (PHASES * bpm) / 60 / rate;
  for (let i = 0; i < strengths.length; i++) {
    const whole = Math.floor(i * perPoint);
    const part = i * perPoint - whole;
    const phase = whole % PHASES;
    const next = (phase + 1) % PHASES;
    sums[phase] += (1 - part) * strengths[i];
    sums[next] += part * strengths[i];
    weights[phase] += 1 - part;
    weights[next] += part;
  }
  const around = (of: Float64Array, i: number): number =>
    of[(i + PHASES - 1) % PHASES] + 2 * of[i] + of[(i + 1) % PHASES];
  return sums.map((_, i) => around(sums, i) / around(weights, i));
}

function firstBeat(onsets: Onsets, bpm: number): number {
  const { strengths, rate } = onsets;
  const beatSeconds = 60 / bpm;
  const means = folded(onsets, bpm);
  const phase = (best([...means.keys()], (i) => means[i]) / PHASES) * beatSeconds;
  const strongest = strengths.reduce((a, b) => Math.max(a, b));
  const begins = strengths.findIndex((strength) => strength >= AUDIBLE * strongest) / rate;
  const beats = Math.ceil((begins - phase) / beatSeconds - 1 / 8);
  return Math.max(0, Math.round(1000 * (phase + beats * beatSeconds)) / 1000);
}

function best(candidates: number[], scoreOf: (candidate: number) => number): number {
  const scores = candidates.map(scoreOf);
  return candidates[scores.indexOf(scores.reduce((a, b) => Math.max(a, b)))];
}
