import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { commandIn } from '../testing/cli';
import { buildWav } from '../testing/media';
import { speak } from '../testing/speech';

describe('lipsync', () => {
  test('prints a strip that a project plays', () => {
    // Each vowel lasts a little over half a second.
    const voice = speak('<speak>あー<break time="1s"/>いー</speak>', 'ja', 80);
    const strip = JSON.parse(commandIn({ 'a.wav': voice }).kasane('lipsync', 'a.wav').stdout);
    const { kasane } = commandIn({
      'mannequin.vrm': readFileSync('public/sample/mannequin.vrm'),
      'p.kasane.json': JSON.stringify({
        kasane: 2,
        characters: [{ model: 'mannequin.vrm', layers: [{ strips: [strip] }] }],
      }),
    });
    const { frames } = JSON.parse(kasane('pose', 'p.kasane.json', '--time', '0.3,1.1,1.9').stdout);
    const showing = frames.map(({ morphs }) => Object.keys(morphs).filter((name) => morphs[name]));
    expect(showing).toEqual([['aa'], [], ['ih']]);
  });

  test.each([
    ['It is silent', buildWav(new Uint8Array(8000))],
    ['only uncompressed WAV', 'ID3'],
  ])('refuses a file with "%s"', (why, bytes) => {
    const { status, stderr } = commandIn({ 'a.wav': bytes }).kasane('lipsync', 'a.wav');
    expect([status, stderr]).toEqual([1, expect.stringContaining(why)]);
  });
});
