import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { commandIn } from '../testing/cli';
import { skinnedBody } from '../testing/skinned-bodies';

/** A BVH of a pole whose base bends to each of `degrees` in turn, at 30 fps. */
const poleBvh = (...degrees) => `HIERARCHY
ROOT foot
{
  OFFSET 0 0 0
  CHANNELS 3 Zrotation Xrotation Yrotation
  JOINT top
  {
    OFFSET 0 1 0
    CHANNELS 3 Zrotation Xrotation Yrotation
    End Site
    {
      OFFSET 0 1 0
    }
  }
}
MOTION
Frames: ${degrees.length}
Frame Time: 0.033333
${degrees.map((each) => `${each} 0 0 0 0 0`).join('\n')}
`;
const WALK = poleBvh(0, 10);
const MINE = poleBvh(5, 20);

function folderWith(files) {
  const { kasane, folder } = commandIn({ 'models/pole.bvh': poleBvh(0), ...files });
  return {
    folder,
    read: (name) => readFileSync(join(folder, name), 'utf8'),
    link: (target, name) => symlinkSync(join(folder, target), join(folder, name), 'junction'),
    convert: (...words) => kasane('convert', ...words, '--model', 'models/pole.bvh', '--to', 'bvh'),
  };
}

describe('convert', { timeout: 60_000 }, () => {
  test('fits a motion to the body, unless it is told not to', async () => {
    const strips = [{ file: 'bow.vrma', root: 'authored', fitBody: false }];
    const project = { kasane: 2, characters: [{ model: 'm.glb', layers: [{ strips }] }] };
    const { kasane, folder } = commandIn({
      'm.glb': await skinnedBody('stout'),
      'bow.vrma': readFileSync('public/sample/bow.vrma'),
      'plain.kasane.json': JSON.stringify(project),
    });
    const convert = (...words) => {
      kasane(
        'convert',
        'bow.vrma',
        '--model',
        'm.glb',
        '--to',
        'bvh',
        '--fps',
        '30',
        '-o',
        'out',
        ...words,
      );
      return readFileSync(join(folder, 'out/bow.bvh'), 'utf8');
    };
    kasane('bake', 'plain.kasane.json', '-o', 'plain.bvh');
    const plain = readFileSync(join(folder, 'plain.bvh'), 'utf8');
    expect(convert()).not.toBe(plain);
    expect(convert('--no-fit-body')).toBe(plain);
  });

  test('converts the take that lends the others its skeleton, and smooths on request', () => {
    const { kasane, folder } = commandIn({
      'takes/spike.bvh': poleBvh(0, 0, 0, 0, 0, 9, 0, 0, 0, 0, 0),
      'takes/walk.bvh': WALK,
    });
    const peak = (...flags) => {
      const words = 'convert takes --model takes/spike.bvh --to bvh -o out --jobs 1'.split(' ');
      expect(kasane(...words, ...flags).stderr).toContain('Converted 2 of 2');
      const [, rows] = readFileSync(join(folder, 'out/spike.bvh'), 'utf8').split(/Frame Time.*/);
      return Math.max(...rows.trim().split(/\s+/).map(Number));
    };
    expect(peak()).toBeCloseTo(9);
    expect(peak('--smooth', '0.2')).toBeLessThan(4.5);
  });

  test('--set writes one file of named clips, and names the input that it leaves out', () => {
    const takes = { 'takes/walk.bvh': WALK, 'takes/old/walk.bvh': MINE, 'takes/bad.bvh': 'ROOT' };
    const { kasane, folder } = commandIn({ 'pole.bvh': poleBvh(0), ...takes });
    const words = 'convert takes --model pole.bvh --to gltf --set moves -o out'.split(' ');
    const { status, stdout, stderr } = kasane(...words);
    expect([status, stdout.trim()]).toEqual([1, join('out', 'moves.gltf')]);
    expect(stderr).toMatch(/error: takes.bad\.bvh[\s\S]*Converted 2 of 3/);
    const { animations } = JSON.parse(readFileSync(join(folder, 'out/moves.gltf'), 'utf8'));
    expect(animations.map(({ name }) => name)).toEqual(['walk', 'walk-2']);
  });

  test.each([
    ['holds an input', ['takes/walk.bvh', '-o', 'takes'], 'takes/walk-2.bvh'],
    ['holds an input folder', ['takes', '-o', '.'], 'walk.bvh'],
    ['lies inside an input folder', ['takes', '-o', 'takes/old'], 'takes/old/walk.bvh'],
    [
      'lies below a motion of its format',
      ['takes/walk.bvh', '-o', 'takes/old'],
      'takes/old/walk.bvh',
    ],
    ['lies there through a link', ['takes', '-o', 'link/old'], 'link/old/walk.bvh'],
  ])('replaces nothing without --force where the output folder %s', (_, words, mine) => {
    const { convert, read, link } = folderWith({
      'takes/walk.bvh': WALK,
      [mine.replace('link', 'takes')]: MINE,
    });
    link('takes', 'link');
    expect(convert(...words)).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(`Converted 0 of 1.\nerror: .*${mine}: .*--force`),
    });
    expect(read(mine)).toBe(MINE);
    expect(convert(...words, '--force')).toMatchObject({ status: 0, stdout: `${mine}\n` });
    expect(read(mine)).not.toBe(MINE);
    expect(read('takes/walk.bvh')).toBe(WALK);
  });

  test('replaces its outputs in a separate folder, but never an input that they link to', () => {
    const { convert, read, folder } = folderWith({ 'takes/a.bvh': WALK, 'out/a.bvh': MINE });
    expect(convert('takes', '-o', 'out').status).toBe(0);
    expect(read('out/a.bvh')).not.toBe(MINE);
    mkdirSync(join(folder, 'links'));
    symlinkSync(join(folder, 'takes/a.bvh'), join(folder, 'links/a.bvh'));
    expect(convert('takes', '-o', 'links', '--force').status).toBe(1);
    expect(read('takes/a.bvh')).toBe(WALK);
  });

  test('tells its earlier outputs from recordings with similar names, until they are edited', () => {
    const { convert, read, folder } = folderWith({ 'takes/a.bvh': WALK, 'takes/a-2.bvh': MINE });
    const again = () => convert('takes', '-o', 'takes', '--force');
    const { stdout } = convert('takes', '-o', 'takes', '--jobs', '1');
    const outputs = stdout.trim().split('\n');
    expect(outputs).toEqual(['takes/a-2-2.bvh', 'takes/a-3.bvh']);
    expect(again().stdout.trim().split('\n').sort()).toEqual(outputs);
    writeFileSync(join(folder, outputs[1]), MINE);
    expect(again().stderr).toContain('Converted 3 of 3.');
    expect([read('takes/a-2.bvh'), read(outputs[1])]).toEqual([MINE, MINE]);
  });

  test("replaces its own outputs under a motion's folder, and never reads them as inputs", () => {
    const { convert } = folderWith({ 'takes/a.bvh': WALK });
    for (const _ of [1, 2]) expect(convert('takes/a.bvh', '-o', 'takes/first').status).toBe(0);
    expect(convert('takes/a.bvh', '-o', 'takes').stdout).toBe('takes/a-2.bvh\n');
    expect(convert('takes', '-o', 'out').stdout).toBe('out/a.bvh\n');
    expect(convert('takes/first', '-o', 'again').stdout).toBe('again/a.bvh\n');
  });

  test('follows linked folders, each once, and counts the files that it skips', () => {
    const { convert, link } = folderWith({
      'takes/a.bvh': WALK,
      'takes/b.c3d': 'Markers.',
      'takes/.hidden': '',
      'elsewhere/c.bvh': WALK,
      'elsewhere/notes.txt': '',
    });
    link('elsewhere', 'takes/day 2');
    link('takes', 'elsewhere/back');
    const { stdout, stderr } = convert('takes', '-o', 'out', '--jobs', '1');
    expect(stdout).toBe('out/a.bvh\nout/day 2/c.bvh\n');
    expect(stderr).toMatch(/Skipped 2 files .*b\.c3d.*notes\.txt\.\nConverted 2 of 2\.\n$/);
  });

  test('starts past a calibration pose', () => {
    const { convert, read } = folderWith({ 'a.bvh': poleBvh(0, 120, 121, 122, 123, 124, 125) });
    convert('a.bvh', '-o', 'out');
    expect(read('out/a.bvh')).toMatch(/Frames: 6\n/);
  });
});
