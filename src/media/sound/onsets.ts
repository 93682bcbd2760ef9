import type { Sound } from './sound';

/** How strongly notes and drums begin, at `rate` points a second. */
export interface Onsets {
  rate: number;
  strengths: Float32Array;
}

/** The sound is brought down to about this rate, which keeps drums and the attack of notes. */
const WORKING_RATE = 11_025;
const ONSET_RATE = 200;
/** Band-pass filters, a third of an octave apart. */
const BANDS = { lowestHz: 55, perOctave: 3, q: 3 };
/** A band's power is averaged over this many points, and compared with the points as far back. */
const WINDOW = 4;
/** Power below this share of the mean over all bands is not heard as a change. */
const QUIET = 0.3;

/** The rise in loudness, summed over a bank of filters. Each octave up counts half, since the bass keeps the beat. */
export function findOnsets(sound: Sound): Onsets {
  const { samples, samplesPerSecond } = toMono(sound);
  const hop = Math.max(1, Math.round(samplesPerSecond / ONSET_RATE));
  const count = Math.floor(BANDS.perOctave * Math.log2((0.45 * samplesPerSecond) / BANDS.lowestHz));
  const bands = Array.from({ length: Math.max(0, count + 1) }, (_, band) => {
    const hertz = BANDS.lowestHz * 2 ** (band / BANDS.perOctave);
    return bandPower(samples, hertz / samplesPerSecond, hop);
  });
  const strengths = new Float32Array(Math.floor(samples.length / hop));
  const floor = QUIET * meanOf(bands.map(meanOf));
  for (const [band, power] of floor > 0 ? bands.entries() : []) {
    const weight = 2 ** (-band / BANDS.perOctave);
    let sum = 0;
    const levels = power.map((value, i) => {
      sum += value - (power[i - WINDOW] ?? 0);
      return Math.log1p(Math.max(0, sum) / WINDOW / floor);
    });
    for (let i = 0; i < levels.length; i++) {
      // The louder of two, so that the ripple of a low note is no onset.
      const before = Math.max(levels[i - WINDOW / 2] ?? 0, levels[i - WINDOW] ?? 0);
      strengths[i] += weight * Math.max(0, levels[i] - before);
    }
  }
  return { rate: samplesPerSecond / hop, strengths };
}

export function meanOf(values: ArrayLike<number>): number {
  let sum = 0;
  for (let i = 0; i < values.length; i++) sum += values[i];
  return sum / values.length;
}

/** Sums the channels, and each run of samples. */
function toMono({ channels, samplesPerSecond }: Sound): {
  samples: Float32Array;
  samplesPerSecond: number;
} {
  const every = Math.max(1, Math.round(samplesPerSecond / WORKING_RATE));
  const samples = new Float32Array(Math.floor(channels[0].length / every));
  for (const channel of channels) {
    for (let i = 0; i < samples.length * every; i++) samples[Math.floor(i / every)] += channel[i];
  }
  return { samples, samplesPerSecond: samplesPerSecond / every };
}

/** The power in each `hop` of samples after a biquad band-pass at `centre`, in cycles a sample. */
function bandPower(samples: Float32Array, centre: number, hop: number): Float32Array {
  const alpha = Math.sin(2 * Math.PI * centre) / (2 * BANDS.q);
  const gain = alpha / (1 + alpha);
  const a1 = (-2 * Math.cos(2 * Math.PI * centre)) / (1 + alpha);
  const a2 = (1 - alpha) / (1 + alpha);
  const power = new Float32Array(Math.floor(samples.length / hop));
  let s1 = 0;
  let s2 = 0;
  for (let point = 0; point < power.length; point++) {
    let sum = 0;
    for (let i = point * hop; i < (point + 1) * hop; i++) {
      // The tiny offset keeps the state out of the denormal range, where arithmetic is slow.
      const input = gain * samples[i] + 1e-20;
      const output = input + s1;
      s1 = s2 - a1 * output;
      s2 = -input - a2 * output;
      sum += output * output;
    }
    power[point] = sum;
  }
  return power;
}
