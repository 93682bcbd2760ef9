import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readVmd } from '../formats/vmd/read';
import { commandIn } from '../testing/cli';
import { sampleBytes } from '../testing/editor';
import { buildCameraVmd, buildDance, buildTone } from '../testing/media';

function medley(song: string): ReturnType<typeof commandIn> {
  return commandIn({
    'model.vrm': sampleBytes('mannequin.vrm'),
    'dance.vmd': buildDance(2),
    'camera.vmd': buildCameraVmd([{ frame: 0 }, { frame: 60, distance: -15 }]),
    'song.wav': buildTone(2, () => 0.25),
    'song.mp3': 'ID3\u0003',
    'show.kasane.json': JSON.stringify({
      kasane: 1,
      characters: [{ model: 'model.vrm', layers: [{ strips: [{ file: 'dance.vmd', link: 1 }] }] }],
      cameras: [
        { file: 'camera.vmd', out: 1, link: 1 },
        { file: 'camera.vmd', start: 1 },
      ],
      sounds: [{ file: song, start: 1, gain: 2, link: 1 }],
      markers: [{ time: 0, bpm: 120 }],
    }),
  });
}

describe('kasane bake', { timeout: 60_000 }, () => {
  test('writes the sound and the camera', () => {
    const { folder, kasane } = medley('song.wav');
    expect(kasane('bake', 'show.kasane.json', '-o', 'mix.wav').status).toBe(0);
    const wav = readFileSync(join(folder, 'mix.wav'));
    const levelAt = (seconds: number): number => wav.readInt16LE(44 + 4 * 8000 * seconds);
    expect([wav.length, levelAt(0.5), levelAt(2)]).toEqual([44 + 4 * 8000 * 3, 0, 16_384]);

    expect(kasane('bake', 'show.kasane.json', '--camera', '-o', 'all.vmd').status).toBe(0);
    const keys = readVmd(readFileSync(join(folder, 'all.vmd'))).camera;
    expect(keys?.map(({ frame, distance }) => [frame, distance])).toEqual([
      [0, 45],
      [29, 30.5],
      [30, 45],
      [90, 15],
    ]);
  });

  test('names the sound that it cannot decode, and still poses the project', () => {
    const { folder, kasane } = medley('song.mp3');
    const { status, stderr } = kasane('bake', 'show.kasane.json', '-o', 'mix.wav');
    expect([status, existsSync(join(folder, 'mix.wav'))]).toEqual([1, false]);
    expect(stderr).toContain('song.mp3: The command line reads only uncompressed WAV.');
    expect(kasane('pose', 'show.kasane.json', '--time', '1', '--no-physics').status).toBe(0);
  });

  test('refuses options that do not apply, and a source as the output', () => {
    const { kasane } = medley('song.wav');
    expect(kasane('bake', 'show.kasane.json', '-o', 'mix.wav', '--loop').status).toBe(2);
    expect(kasane('bake', 'show.kasane.json', '-o', 'mix.glb', '--camera').status).toBe(2);
    expect(kasane('bake', 'show.kasane.json', '-o', 'song.wav').stderr).toContain(
      'must not replace',
    );
  });

  test.each(['-o a.wav', '--camera -o a.vmd'])('refuses a start past the end: %s', (words) => {
    const { kasane } = medley('song.wav');
    expect(kasane('bake', 'show.kasane.json', '--start', '9', ...words.split(' '))).toMatchObject({
      status: 1,
      stderr: 'error: show.kasane.json: The export cannot start at 9 s, as it ends at 3 s.\n',
    });
  });

  test('does not replace a sound that the project names with a backslash', () => {
    const { folder, kasane } = medley('.\\song.wav');
    const before = readFileSync(join(folder, 'song.wav'));
    const { status, stderr } = kasane('bake', 'show.kasane.json', '-o', 'song.wav');
    expect(readFileSync(join(folder, 'song.wav')).equals(before)).toBe(true);
    expect([status, stderr]).toEqual([1, expect.stringContaining('must not replace')]);
  });
});
