import { clamp, lerp, quantile } from '../../rig/math';
import type { Sound } from '../sound/sound';

/** A voice is measured in steps, this many a second. */
export const STEPS_PER_SECOND = 100;

/** Decibels below full scale. Nothing quieter is a voice. */
const SILENCE_DB = -60;
/** The mouth shuts this far below the voice's loud parts: less far over noise, but never less than the second. */
const SHUT_DB = 40;
const NOISY_SHUT_DB = 16;
const OVER_NOISE_DB = 6;
/** It opens in full from the first of these below the loud parts, and least from the second. */
const WIDE_DB = 3;
const NARROW_DB = 24;
const LEAST_OPENING = 0.25;

/** How far open the mouth is at each step, from 0 in silence to 1. It goes by the voice's own range. */
export function openingsOf(sound: Sound): number[] {
  const levels = levelsOf(sound);
  const heard = levels.filter((level) => level > SILENCE_DB);
  if (heard.length === 0) return levels.map(() => 0);
  const noise = quantile(levels, 0.05) + OVER_NOISE_DB;
  // A long pause must not pass for the loud parts.
  const overNoise = heard.filter((level) => level > noise);
  const loud = quantile(overNoise.length > 0 ? overNoise : heard, 0.9);
  const gate = Math.max(SILENCE_DB, clamp(noise, loud - SHUT_DB, loud - NOISY_SHUT_DB));
  return levels.map((level) => {
    const narrowing = clamp((loud - level - WIDE_DB) / (NARROW_DB - WIDE_DB), 0, 1);
    return level > gate ? lerp(1, LEAST_OPENING, narrowing) : 0;
  });
}

/** Decibels over two steps around each, which holds a whole period of a low voice. An offset does not count. */
function levelsOf({ channels, samplesPerSecond }: Sound): number[] {
  const step = samplesPerSecond / STEPS_PER_SECOND;
  return Array.from({ length: Math.floor(channels[0].length / step) + 1 }, (_, index) => {
    const [from, to] = [Math.max(0, index - 1), index + 1].map((at) => Math.round(at * step));
    const power = Math.max(...channels.map((channel) => varianceOf(channel.subarray(from, to))));
    return 10 * Math.log10(power + Number.MIN_VALUE);
  });
}

function varianceOf(samples: Float32Array): number {
  let sum = 0;
  let squares = 0;
  for (let i = 0; i < samples.length; i++) {
    sum += samples[i];
    squares += samples[i] ** 2;
  }
  const count = samples.length || 1;
  return Math.max(0, squares / count - (sum / count) ** 2);
}
