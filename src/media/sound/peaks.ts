import type { Sound } from './sound';

const BLOCK_SAMPLES = 256;

/** The loudest sample between two times of a sound. */
export type Peaks = (fromSeconds: number, toSeconds: number) => number;

/** Reads the sound once. Long stretches are then answered from blocks, and to the nearest block. */
export function measurePeaks({ channels, samplesPerSecond }: Sound): Peaks {
  const inSamples = (from: number, to: number): number =>
    Math.max(...channels.map((samples) => loudest(samples, from, to)));
  const blocks = Float32Array.from(
    { length: Math.ceil(channels[0].length / BLOCK_SAMPLES) },
    (_, block) => inSamples(block * BLOCK_SAMPLES, (block + 1) * BLOCK_SAMPLES),
  );
  return (fromSeconds, toSeconds) => {
    const [from, to] = [fromSeconds * samplesPerSecond, toSeconds * samplesPerSecond];
    return to - from < 2 * BLOCK_SAMPLES
      ? inSamples(from, to)
      : loudest(blocks, from / BLOCK_SAMPLES, to / BLOCK_SAMPLES);
  };
}

function loudest(values: Float32Array, from: number, to: number): number {
  const end = Math.min(values.length, Math.ceil(to));
  let peak = 0;
  for (let i = Math.max(0, Math.floor(from)); i < end; i++) {
    peak = Math.max(peak, Math.abs(values[i]));
  }
  return peak;
}
