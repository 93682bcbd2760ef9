import { describe, expect, it } from 'vitest';
import { layerWeight } from '../../blend/timing';
import { readWav } from '../../formats/wav/read';
import { speak } from '../../testing/speech';
import { mixSounds } from '../sound/mix';
import { soundSeconds } from '../sound/sound';
import { lipSync } from './lip-sync';
import { VOWELS } from './vowels';

const FPS = 30;
const say = (...speech) => readWav(speak(...speech)).sound;
const mouthAt = (curves, time) =>
  VOWELS.map((vowel) => layerWeight({ weight: curves[vowel] }, time));
const openingAt = (curves, time) => mouthAt(curves, time).reduce((sum, weight) => sum + weight);

/** The stretches in which samples pass `level`, with gaps of under a fifth of a second closed. */
function utterances({ channels: [samples], samplesPerSecond }, level = 0.01) {
  const found = [];
  for (const [i, sample] of samples.entries()) {
    if (Math.abs(sample) < level) continue;
    const [time, last] = [i / samplesPerSecond, found.at(-1)];
    if (last && time - last.end < 0.2) last.end = time;
    else found.push({ start: time, end: time });
  }
  return found;
}

/** The same sound in stereo at 48 kHz, with white noise added. */
function rerecorded(sound, gain, noise) {
  const end = soundSeconds(sound);
  const placed = { sound, start: 0, end, in: 0, gain, fadeIn: 0, fadeOut: 0 };
  const hiss = (i) => 2 * noise * (Math.abs((Math.sin(i * 12.9898) * 43758.5453) % 1) - 0.5);
  const channels = mixSounds([placed], 0, Math.floor(end * 48_000), 48_000);
  return {
    samplesPerSecond: 48_000,
    channels: channels.map((each) => each.map((sample, i) => sample + hiss(i))),
  };
}

describe('lip-sync on espeak-ng', () => {
  const pause = '<break time="700ms"/>';
  const speech = say(
    ['Oh', 'Hello there', 'So many people', 'Find me a table', 'Again'].join(pause),
  );

  it.each([
    ['as it is', speech],
    ['at a tenth of the level', rerecorded(speech, 0.1, 0)],
    ['over noise', rerecorded(speech, 1, 0.003)],
  ])('is shut in silence and opens within two frames, %s', (_, sound) => {
    const curves = lipSync(sound, { fps: FPS });
    const said = utterances(speech);
    expect(said).toHaveLength(5);
    for (const [i, { start, end }] of said.entries()) {
      expect(openingAt(curves, start + 2 / FPS)).toBeGreaterThan(0.15);
      const next = said[i + 1]?.start ?? soundSeconds(sound);
      for (let time = end + 2 / FPS; time < next - 2 / FPS; time += 0.01)
        expect(openingAt(curves, time)).toBe(0);
    }
  });

  it.each([
    ['ja', ['あー', 'いー', 'うー', 'えー', 'おー']],
    ['ja+f3', ['あー', 'いー', 'うー', 'えー', 'おー']],
    ['en', ['[[A:]]', '[[i:]]', '[[u:]]', '[[E]]', '[[O:]]']],
    ['it+f2', ['a', 'i', 'u', 'e', 'o']],
  ])('tells the held vowels of the voice %s apart', (voice, vowels) => {
    const sound = say(vowels.join(` ${pause} `), voice, 80);
    const curves = lipSync(sound, { fps: FPS });
    const shown = utterances(sound).map(({ start, end }) => {
      const mouth = mouthAt(curves, (start + end) / 2);
      return VOWELS.filter((_, vowel) => mouth[vowel] > 0.4);
    });
    expect(shown).toEqual([['aa'], ['ih'], ['ou'], ['ee'], ['oh']]);
  });

  it('keeps time with a sound that is sped up, and puts its keys on frames', () => {
    const curves = lipSync(speech, { fps: 25, speed: 2 });
    expect(curves.aa.at(-1)).toEqual([expect.closeTo(soundSeconds(speech) / 2, 6), 0]);
    for (const [time] of curves.aa.slice(0, -1))
      expect(time * 25).toBeCloseTo(Math.round(time * 25), 4);
    const { start } = utterances(speech)[4];
    expect([openingAt(curves, start / 2 - 0.08), openingAt(curves, start / 2 + 0.04) > 0]).toEqual([
      0,
      true,
    ]);
  });

  it.each([0, 1, 48_000])('finds no voice in %i samples of silence', (length) => {
    expect(
      lipSync(
        { samplesPerSecond: 48_000, channels: [new Float32Array(length).fill(0.2)] },
        { fps: FPS },
      ),
    ).toBeUndefined();
  });
});
