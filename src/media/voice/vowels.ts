import { clamp, quantile } from '../../rig/math';
import type { Sound } from '../sound/sound';
import { autocorrelation, formantsOf } from './formants';

/** Tells which vowel a voice is on, from its first two formants. */

/** As standard shapes: あ, い, う, え and お. */
export const VOWELS = ['aa', 'ih', 'ou', 'ee', 'oh'] as const;
export type Vowel = (typeof VOWELS)[number];

/** Where a man's voice has each, in hertz. Languages differ, so most have two places. */
const PLACES: Record<Vowel, [first: number, second: number][]> = {
  aa: [
    [800, 1300],
    [720, 1100],
  ],
  ih: [
    [280, 2250],
    [310, 2050],
  ],
  ou: [
    [330, 800],
    [340, 1400],
  ],
  ee: [
    [440, 2000],
    [600, 1800],
  ],
  oh: [
    [490, 800],
    [530, 1000],
  ],
};

/** How far a formant strays within one vowel, as the logarithm of a ratio. */
const SPREAD = 0.14;

/** Higher voices come from shorter throats, whose formants are higher too. */
const MANS_PITCH_HZ = 120;
const SCALE_BY_PITCH = 0.25;
const MOST_SCALE = 1.25;
const PITCHES_HZ = [70, 600] as const;
const PITCH_SECONDS = 0.05;
const PITCH_READINGS = 100;

/** The first four formants lie below half of this. */
const ANALYSIS_RATE = 11_025;
const FILTER_LOBES = 8;
const WINDOW_SECONDS = 0.03;
/** A sound whose samples are less alike than this from one to the next is a hiss. */
const LEAST_LIKENESS = 0.2;

/**
 * Returns a function that gives each vowel's share at a time, or undefined if there is no vowel.
 * `voiced` are times at which the voice is loud, from which the speaker is sized up.
 */
export function createVowelReader(
  sound: Sound,
  voiced: readonly number[],
): (seconds: number) => number[] | undefined {
  const { samples, rate } = decimate(sound);
  const around = (seconds: number, length: number): Float32Array => {
    const first = Math.max(0, Math.round((seconds - length / 2) * rate));
    return samples.subarray(first, first + Math.round(length * rate));
  };
  const every = Math.ceil(voiced.length / PITCH_READINGS);
  const pitches = voiced
    .filter((_, i) => i % every === 0)
    .map((seconds) => pitchOf(around(seconds, PITCH_SECONDS), rate));
  const scale = clamp((quantile(pitches, 0.5) / MANS_PITCH_HZ) ** SCALE_BY_PITCH, 1, MOST_SCALE);

  return (seconds) => {
    const part = around(seconds, WINDOW_SECONDS);
    if (autocorrelation(part, 1) <= LEAST_LIKENESS * autocorrelation(part, 0)) return undefined;
    const [first, second] = formantsOf(part, rate);
    return second === undefined ? undefined : sharesOf(first / scale, second / scale);
  };
}

function sharesOf(first: number, second: number): number[] {
  const distances = VOWELS.map((vowel) =>
    Math.min(
      ...PLACES[vowel].map(([f1, f2]) => Math.log(first / f1) ** 2 + Math.log(second / f2) ** 2),
    ),
  );
  const nearest = Math.min(...distances);
  const odds = distances.map((squared) => Math.exp((nearest - squared) / SPREAD ** 2));
  const total = odds.reduce((sum, each) => sum + each);
  return odds.map((each) => each / total);
}

function pitchOf(samples: Float32Array, rate: number): number {
  const [longest, shortest] = PITCHES_HZ.map((hertz) => Math.round(rate / hertz));
  let best = { lag: longest, likeness: 0 };
  for (let lag = shortest; lag <= longest; lag++) {
    const likeness = autocorrelation(samples, lag);
    if (likeness > best.likeness) best = { lag, likeness };
  }
  return rate / best.lag;
}

/** The sum of the channels, at the whole fraction of their rate that is nearest to the analysis's. */
function decimate({ channels, samplesPerSecond }: Sound): { samples: Float32Array; rate: number } {
  const factor = Math.max(1, Math.round(samplesPerSecond / ANALYSIS_RATE));
  const reach = FILTER_LOBES * factor;
  const taps = Float32Array.from({ length: 2 * reach + 1 }, (_, tap) => {
    const x = (Math.PI * (tap - reach)) / factor;
    return (x === 0 ? 1 : Math.sin(x) / x) * Math.cos(x / (2 * FILTER_LOBES)) ** 2;
  });
  const samples = new Float32Array(Math.floor(channels[0].length / factor));
  for (const channel of channels) {
    for (let i = 0; i < samples.length; i++) {
      const first = i * factor - reach;
      const last = Math.min(taps.length, channel.length - first);
      let sum = 0;
      for (let tap = Math.max(0, -first); tap < last; tap++)
        sum += taps[tap] * channel[first + tap];
      samples[i] += sum;
    }
  }
  return { samples, rate: samplesPerSecond / factor };
}
