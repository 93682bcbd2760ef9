import { expect, it } from 'vitest';
import { expectToWithstand } from '../../testing/damage';
import { buildWav } from '../../testing/media';
import { readWav } from './read';

const SAMPLES = new Uint8Array(Float32Array.of(0, 0.5, -1, 0.25, 1, -0.5).buffer);

it.each([
  { bits: 16, channels: 2 },
  { bits: 32, channels: 6, tag: 3 },
])('gives finite samples or a clear error for any damage to a WAV of %j', (format) =>
  expectToWithstand(buildWav(SAMPLES, format), (bytes) => {
    for (const samples of readWav(bytes)?.sound.channels ?? []) {
      expect(samples.every(Number.isFinite)).toBe(true);
    }
  }),
);
