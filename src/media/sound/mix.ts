import type { Sound } from './sound';

/** A sound on the timeline, which plays it from `in` at `start`. Seconds. */
export interface PlacedSound {
  sound: Sound;
  start: number;
  end: number;
  in: number;
  /** The pitch changes with it. By default 1. */
  speed?: number;
  /** 1 leaves it as it is. */
  gain: number;
  fadeIn: number;
  fadeOut: number;
}

export type Stereo = [left: Float32Array<ArrayBuffer>, right: Float32Array<ArrayBuffer>];

/** The gain at a time within the strip. Fades are linear, and where they overlap the lower counts. */
export function gainAt({ start, end, gain, fadeIn, fadeOut }: PlacedSound, time: number): number {
  const rising = fadeIn > 0 ? (time - start) / fadeIn : 1;
  const falling = fadeOut > 0 ? (end - time) / fadeOut : 1;
  return gain * Math.max(0, Math.min(1, rising, falling));
}

/**
 * `count` samples of the timeline from `fromSeconds`, at `samplesPerSecond`. The sum may pass full
 * scale. A sound at its own rate is moved to the nearest sample, and so is copied exactly.
 */
export function mixSounds(
  sounds: readonly PlacedSound[],
  fromSeconds: number,
  count: number,
  samplesPerSecond: number,
): Stereo {
  const mix: Stereo = [new Float32Array(count), new Float32Array(count)];
  const indexOf = (time: number): number => Math.round((time - fromSeconds) * samplesPerSecond);
  for (const placed of sounds) {
    const { channels, samplesPerSecond: ownRate } = placed.sound;
    const { speed = 1 } = placed;
    const step = (speed * ownRate) / samplesPerSecond;
    const exact = (placed.in + (fromSeconds - placed.start) * speed) * ownRate;
    // The small offset keeps a half from rounding differently in two blocks of one mix.
    const origin = step === 1 ? Math.round(exact + 1e-3) : exact;
    const last = Math.min(count, indexOf(placed.end));
    for (let i = Math.max(0, indexOf(placed.start)); i < last; i++) {
      const gain = gainAt(placed, fromSeconds + i / samplesPerSecond);
      const left = sampleAt(channels[0], origin + i * step);
      mix[0][i] += gain * left;
      mix[1][i] += gain * (channels.length > 1 ? sampleAt(channels[1], origin + i * step) : left);
    }
  }
  return mix;
}

const LOBES = 8;
const TAPS = 2 * LOBES;
const PHASES = 2048;
let kernels: Float32Array | undefined;

/** Sinc interpolation under a Blackman window, with silence beyond both ends. */
function sampleAt(samples: Float32Array, position: number): number {
  const whole = Math.floor(position);
  if (whole === position) return samples[whole] ?? 0;
  kernels ??= sincKernels();
  const o = TAPS * Math.round((position - whole) * PHASES);
  const first = whole - LOBES + 1;
  const last = Math.min(TAPS, samples.length - first);
  let sum = 0;
  for (let tap = Math.max(0, -first); tap < last; tap++) {
    sum += kernels[o + tap] * samples[first + tap];
  }
  return sum;
}

function sincKernels(): Float32Array {
  const sinc = (x: number): number => (x === 0 ? 1 : Math.sin(Math.PI * x) / (Math.PI * x));
  const all = new Float32Array(TAPS * (PHASES + 1));
  for (let phase = 0; phase <= PHASES; phase++) {
    const weights = Array.from({ length: TAPS }, (_, tap) => {
      const x = tap - LOBES + 1 - phase / PHASES;
      const turn = (Math.PI * x) / LOBES;
      return sinc(x) * (0.42 + 0.5 * Math.cos(turn) + 0.08 * Math.cos(2 * turn));
    });
    const total = weights.reduce((sum, weight) => sum + weight);
    all.set(
      weights.map((weight) => weight / total),
      TAPS * phase,
    );
  }
  return all;
}
