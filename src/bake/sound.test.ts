import { describe, expect, test } from 'vitest';
import { readWav } from '../formats/wav/read';
import { mixSounds, type PlacedSound } from '../media/sound/mix';
import { measurePeaks } from '../media/sound/peaks';
import { soundSeconds } from '../media/sound/sound';
import { buildTone, buildWav } from '../testing/media';
import { bakeSound } from './sound';

function place(bytes: Uint8Array, settings: Partial<PlacedSound> = {}): PlacedSound {
  const sound = readWav(bytes)?.sound;
  if (!sound) throw new Error('It is not a WAV.');
  const end = soundSeconds(sound);
  return { sound, start: 0, end, in: 0, gain: 1, fadeIn: 0, fadeOut: 0, ...settings };
}

const samplesOf = (bytes: Uint8Array): number[][] =>
  place(bytes).sound.channels.map((channel) => [...channel]);

describe('reading a WAV', () => {
  test.each([
    [8, 1, Uint8Array.of(0, 192)],
    [16, 1, Uint8Array.of(0, 0x80, 0, 0x40)],
    [24, 1, Uint8Array.of(0, 0, 0x80, 0, 0, 0x40)],
    [32, 1, Uint8Array.of(0, 0, 0, 0x80, 0, 0, 0, 0x40)],
    [32, 3, new Uint8Array(Float32Array.of(-1, 0.5).buffer)],
    [64, 3, new Uint8Array(Float64Array.of(-1, 0.5).buffer)],
  ])('of %i bits and type %i', (bits, tag, data) => {
    expect(samplesOf(buildWav(data, { bits, tag, channels: 2 }))).toEqual([[-1], [0.5]]);
  });

  test('downmixes 5.1 to stereo, without the LFE channel', () => {
    const data = new Uint8Array(Float32Array.of(0, 0, 0.25, 1, 0.5, 0).buffer);
    const [[left], [right]] = samplesOf(buildWav(data, { bits: 32, tag: 3, channels: 6 }));
    expect([left, right]).toEqual([expect.closeTo(0.53), expect.closeTo(0.177)]);
  });

  test('warns of a short file, refuses a broken one, and leaves a compressed one to the browser', () => {
    const whole = buildTone(1, () => 0.5);
    expect(readWav(whole.subarray(0, 1000))?.warnings).toMatchObject([{ code: 'ends-early' }]);
    expect(() => readWav(whole.subarray(0, 30))).toThrow('cut short or damaged');
    expect(() => readWav(whole.subarray(0, 56))).toThrow('holds no sound');
    expect(readWav(buildWav(new Uint8Array(8), { tag: 2 }))).toBeUndefined();
  });
});

describe('mixing', () => {
  const ramp = buildTone(4, (time) => time / 8);

  test('trims, places, fades and sums', () => {
    const sounds = [
      place(ramp, { start: 1, in: 2, end: 3, gain: 2, fadeIn: 1, fadeOut: 0.5 }),
      place(ramp, { start: 2.75, end: 6.75 }),
    ];
    const [left, right] = mixSounds(sounds, 0, 32_000, 8000);
    const levels = [0.9, 1.5, 2, 2.875, 3.75].map((time) => left[time * 8000]);
    const expected = [
      0,
      (2.5 / 8) * 2 * 0.5,
      (3 / 8) * 2,
      (3.875 / 8) * 2 * 0.25 + 0.125 / 8,
      1 / 8,
    ];
    expect(levels).toEqual(expected.map((level) => expect.closeTo(level, 3)));
    expect(right).toEqual(left);
  });

  test('resamples 5 kHz from 44.1 to 48 kHz with under 0.2% of error', () => {
    const tone = (time: number): number => 0.9 * Math.sin(10_000 * Math.PI * time);
    const [left] = mixSounds([place(buildTone(0.2, tone, 44_100))], 0.05, 4800, 48_000);
    const errors = left.map((sample, i) => Math.abs(sample - tone(0.05 + i / 48_000)));
    expect(Math.max(...errors)).toBeLessThan(0.002);
  });

  test('a waveform finds a single click at any zoom', () => {
    const peaks = measurePeaks(place(buildTone(4, (time) => (time === 2.5 ? -0.5 : 0))).sound);
    expect([peaks(0, 2), peaks(2, 3), peaks(2.499, 2.501), peaks(2.501, 2.51)]).toEqual([
      0, 0.5, 0.5, 0,
    ]);
  });
});

describe('the exported WAV', () => {
  const noise = buildTone(2.5, (time) => 0.9 * Math.sin(1e5 * time * time));

  test('has the exact samples of a song that was split, wherever it starts', async () => {
    const start = 0.123456;
    const halves = [
      place(noise, { start, end: start + 1.1 }),
      place(noise, { start: start + 1.1, in: 1.1, end: start + 2.5 }),
    ];
    const { bytes, warnings } = await bakeSound(halves, { start: 0, end: 3 });
    const [left] = samplesOf(bytes);
    expect(left.length).toBe(24_000);
    expect(left.slice(988, 20_988)).toEqual(samplesOf(noise)[0].map((sample) => sample + 0));
    expect(warnings).toEqual([]);
  });

  test('reports clipping, and refuses silence', async () => {
    const loud = [
      place(
        buildTone(1, () => 0.5),
        { gain: 4 },
      ),
    ];
    const { bytes, warnings } = await bakeSound(loud, { start: 0, end: 1 });
    expect(warnings[0].message).toContain('6.0 dB too loud');
    expect(samplesOf(bytes)[0][10]).toBeCloseTo(1, 4);
    await expect(bakeSound(loud, { start: 2, end: 3 })).rejects.toThrow('No sound strip plays');
  });
});
