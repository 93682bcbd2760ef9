import { describe, expect, test } from 'vitest';
import { findTempo } from './tempo';

const RATE = 11_025;

function noise(seed = 1) {
  let state = seed;
  return () => {
    state = (state * 16_807) % 2_147_483_647;
    return state / 2 ** 30 - 1;
  };
}

/** `notes` are a start, a length and the level some seconds in. */
function render(seconds, notes) {
  const samples = new Float32Array(seconds * RATE);
  for (const [start, length, level] of notes) {
    const first = Math.round(start * RATE);
    for (let i = 0; i < length * RATE && first + i < samples.length; i++)
      samples[first + i] += level(i / RATE);
  }
  return { samplesPerSecond: RATE, channels: [samples] };
}

const tone =
  (hertz, decay, gain = 1) =>
  (time) =>
    gain * Math.sin(2 * Math.PI * hertz * time) * Math.exp(-time / decay);
const beatsOf = (bpm, first, seconds) =>
  Array.from({ length: Math.ceil((seconds * bpm) / 60) }, (_, n) => first + (n * 60) / bpm);

describe('findTempo', () => {
  test.each([70, 83.3, 97, 120, 133.7, 151, 168.4, 180])('finds clicks at %s bpm', (bpm) => {
    const clicks = beatsOf(bpm, 0.73, 10).map((time, n) => [
      time,
      0.03,
      tone(n % 4 ? 1000 : 1500, 0.006, n % 4 ? 0.5 : 1),
    ]);
    const found = findTempo(render(10, clicks));
    expect(Math.abs(found.bpm - bpm)).toBeLessThan(0.1);
    expect(Math.abs(found.firstBeatSeconds - 0.73)).toBeLessThan(0.015);
  });

  test.each([96, 128, 142])('finds the beat of a band at %s bpm, among its eighth notes', (bpm) => {
    const random = noise();
    const hiss = (decay, gain) => (time) => gain * random() * Math.exp(-time / decay);
    const notes = beatsOf(bpm, 0.4, 20).flatMap((time, n) => [
      [time, 0.2, n % 2 ? hiss(0.05, 0.5) : tone(60, 0.07)],
      [time + 0.008 * random(), 0.4, tone([110, 131, 147, 98][(n >> 2) % 4], 0.3, 0.3)],
      ...[0, 30 / bpm].flatMap((after) => [
        [time + after, 0.05, hiss(0.01, 0.15)],
        [time + after + 0.015 * random(), 0.3, tone(660 + 220 * random(), 0.15, 0.2)],
      ]),
    ]);
    const found = findTempo(render(20, notes));
    expect(found.bpm).toBeCloseTo(bpm, 1);
    expect(Math.abs(found.firstBeatSeconds - 0.4)).toBeLessThan(0.02);
  });

  test('finds none in silence, noise, a held note or notes at random times', () => {
    const random = noise(7);
    const scattered = Array.from({ length: 60 }, () => [10 + 10 * random(), 0.2, tone(500, 0.05)]);
    for (const notes of [[], [[0, 20, random]], [[0, 20, tone(440, 1e9)]], scattered]) {
      expect(findTempo(render(20, notes))).toBeUndefined();
    }
  });
});
