import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, symlinkSync, watch } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { COMMAND, commandIn } from '../testing/cli';
import { loadInThree, validationErrors } from '../testing/three-gltf';
import { createProgressBar } from './terminal';

const CART = JSON.stringify({
  asset: { version: '2.0', copyright: 'Cartwright & Co.' },
  scenes: [{ nodes: [0] }],
  nodes: [
    { name: 'base', children: [1] },
    { name: 'flag', translation: [0, 1, 0] },
  ],
  skins: [{ joints: [0, 1] }],
});

/** A clip in which the cart rolls `metres` along X in one second. */
const roll = (metres: number, name = 'Roll') => ({
  name,
  tracks: [
    { name: 'base.position', type: 'vector', times: [0, 1], values: [0, 0, 0, metres, 0, 0] },
  ],
});
const rollFile = (metres: number): string => JSON.stringify(roll(metres));

const filesWith = (more = {}) => ({
  'cart.gltf': CART,
  'roll.json': rollFile(2),
  'p.kasane.json': JSON.stringify({
    kasane: 1,
    characters: [{ model: 'cart.gltf', layers: [{ strips: [{ file: 'roll.json', loop: 3 }] }] }],
    ranges: [
      { name: 'Go', start: 1, end: 3 },
      { name: 'Stay', end: 1, root: 'removed' },
    ],
    ...more,
  }),
});

/** Each clip of a valid GLB as three.js reads it: its name, the cart's first and last X, and its keys. */
async function rolls(folder: string, name: string): Promise<unknown[]> {
  const bytes = readFileSync(join(folder, name));
  expect(await validationErrors(new Uint8Array(bytes))).toEqual([]);
  return (await loadInThree(bytes)).animations.map(({ name, tracks: [{ times, values }] }) => {
    const [from, to] = [values[0], values.at(-3)].map((x) => Math.round(1000 * x) / 1000 + 0);
    return [name, from, to, times.length];
  });
}

const listing = (folder: string): string[] => readdirSync(folder, { recursive: true }).sort();

describe('bake', () => {
  test('prints the file, and on standard error the credits and what reading back found', async () => {
    const { kasane, folder } = commandIn(filesWith());
    const { status, stdout, stderr } = kasane('bake', 'p.kasane.json', '-o', 'out/a.glb');
    expect([status, stdout]).toEqual([0, 'out/a.glb\n']);
    expect(stderr).toMatch(
      /Terms: Cartwright & Co\.\nSize: \d+ kB\. Keys: 91\.\nRead back: the worst error is 0\.000 mm \(\w+, frame \d+\)\./,
    );
    expect(await rolls(folder, 'out/a.glb')).toEqual([['a', 0, 6, 91]]);
  });

  test.each([
    ['--start 1 --end 2 --fps 10', [['a', 2, 4, 11]]],
    ['--start 1 --recentre --tolerance 1 --compress', [['a', 0, 4, 2]]],
    ['--in-place', [['a', 0, 0, 91]]],
    [
      '--all-ranges',
      [
        ['Go', 0, 4, 61],
        ['Stay', 0, 0, 31],
      ],
    ],
    ['--range Stay', [['Stay', 0, 0, 31]]],
  ])('obeys %s', async (flags, expected) => {
    const { kasane, folder } = commandIn(filesWith());
    kasane('bake', 'p.kasane.json', '-o', 'a.glb', ...flags.split(' '));
    expect(await rolls(folder, 'a.glb')).toEqual(expected);
  });

  test.each([
    ['-o old.glb --range Og', 1, /no range "Og". Did you mean "Go"/],
    ['-o old.glb --start 9', 1, /cannot start at 9 s/],
    ['-o cart.gltf', 1, /cart.gltf: The project plays this file/],
    ['-o old.glb/a.glb', 1, /a.glb: It cannot be written/],
    ['-o old.bvh --all-ranges', 1, /old_Stay.bvh: It cannot be written \(it is a folder\)/],
    ['-o old.bvh --compress', 2, /--compress does not apply to .bvh/],
    ['-o old.vrma --physics', 2, /--physics does not apply to .vrma/],
    ['-o old.glb --range Go --loop', 2, /cannot be used with/],
  ])('fails on %s, and changes no file', (flags, status, message) => {
    const old = { 'old.glb': 'kept', 'old_Go.bvh': 'kept', 'old_Stay.bvh/inside': '' };
    const { kasane, folder } = commandIn({ ...filesWith(), ...old });
    const before = listing(folder);
    expect(kasane('bake', 'p.kasane.json', ...flags.split(' '))).toMatchObject({
      status,
      stdout: '',
      stderr: expect.stringMatching(message),
    });
    expect(listing(folder)).toEqual(before);
    const contents = ['old.glb', 'old_Go.bvh', 'cart.gltf'].map((name) =>
      readFileSync(join(folder, name), 'utf8'),
    );
    expect(contents).toEqual(['kept', 'kept', CART]);
  });

  test('leaves whole files only when it is interrupted while writing', async () => {
    const ranges = Array.from({ length: 200 }, (_, i) => ({ name: `r${i}`, end: 1 }));
    const { folder } = commandIn({ ...filesWith({ ranges }), 'out/a_r0.bvh': 'old' });
    const words = ['bake', 'p.kasane.json', '-o', 'out/a.bvh', '--all-ranges', '--force'];
    const child = spawn(process.execPath, [COMMAND, ...words], { cwd: folder, stdio: 'ignore' });
    const watcher = watch(join(folder, 'out')).once('change', () => child.kill('SIGINT'));
    await once(child, 'exit');
    watcher.close();
    expect(listing(join(folder, 'out'))).toEqual(ranges.map(({ name }) => `a_${name}.bvh`).sort());
    expect(readFileSync(join(folder, 'out/a_r0.bvh'), 'utf8')).toContain('Frames: 31');
  });
});

describe('convert', () => {
  const flags = ['--model', 'cart.gltf', '--to', 'glb', '-o', 'out', '--tolerance', '1'];

  test.each(['1', '3'])('continues after a bad file, and names it (--jobs %s)', async (jobs) => {
    const { kasane, folder } = commandIn({
      'cart.gltf': CART,
      'takes/a.json': rollFile(1),
      'takes/bad.bvh': 'HIERARCHY\nROOT',
      'takes/day 2/a.json': rollFile(2),
      'takes/notes.txt': 'Not a motion.',
      'takes/pair.json': JSON.stringify([roll(4, 'Near'), roll(5, 'Far')]),
      'other/A.json': rollFile(3),
    });
    const { status, stdout, stderr } = kasane(
      'convert',
      'takes',
      'other/A.json',
      ...flags,
      '--jobs',
      jobs,
    );
    expect(status).toBe(1);
    expect(stderr).toMatch(/Converted 4 of 5\.\nerror: takes\/bad\.bvh: .+\n$/);
    const outputs = ['out/A-2.glb', 'out/a.glb', 'out/day 2/a.glb', 'out/pair.glb'];
    expect(stdout.trim().split('\n').sort()).toEqual(outputs);
    expect(await Promise.all(outputs.map((name) => rolls(folder, name)))).toEqual([
      [['Roll', 0, 3, 2]],
      [['Roll', 0, 1, 2]],
      [['Roll', 0, 2, 2]],
      [
        ['Near', 0, 4, 2],
        ['Far', 0, 5, 2],
      ],
    ]);
  });

  test.each(['.', 'link'])('never replaces an input (-o %s)', (output) => {
    const { kasane, folder } = commandIn(filesWith());
    symlinkSync(folder, join(folder, 'link'), 'junction');
    const words = ['convert', 'roll.json', '--model', 'cart.gltf', '--to', '.json', '-o', output];
    expect(kasane(...words)).toMatchObject({
      status: 0,
      stdout: `${join(output, 'roll-2.json')}\n`,
    });
    expect(readFileSync(join(folder, 'roll.json'), 'utf8')).toBe(rollFile(2));
  });

  test('finishes when nobody reads what it prints', async () => {
    const { folder } = commandIn(filesWith());
    const words = [COMMAND, 'convert', 'roll.json', ...flags];
    const child = spawn(process.execPath, words, { cwd: folder });
    for (const pipe of [child.stdout, child.stderr]) pipe.destroy();
    expect(await once(child, 'exit')).toEqual([0, null]);
    expect(listing(join(folder, 'out'))).toEqual(['roll.glb']);
  });

  test('reports a missing model once', () => {
    const { kasane } = commandIn({ 'a.json': rollFile(1), 'b.json': rollFile(1) });
    expect(kasane('convert', '.', ...flags)).toMatchObject({
      status: 1,
      stderr: 'error: cart.gltf: The file was not found.\n',
    });
  });
});

test.each([true, false])('the progress bar draws only on a terminal (%s)', (isTTY) => {
  const written: string[] = [];
  const bar = createProgressBar({ isTTY, write: (line: string) => written.push(line) > 0 });
  bar.show(0.5, '1 of 2');
  bar.show(0.501, '1 of 2');
  bar.clear();
  const half = `\r\x1b[K${'█'.repeat(15)}${'░'.repeat(15)} 50% 1 of 2`;
  expect(written).toEqual(isTTY ? [half, '\r\x1b[K'] : []);
});

test('the progress bar tells the time left', () => {
  const written: string[] = [];
  const bar = createProgressBar({ isTTY: true, write: (line: string) => written.push(line) > 0 });
  const now = vi.spyOn(performance, 'now');
  for (const seconds of [0, 10]) {
    now.mockReturnValue(1000 * seconds);
    bar.show(seconds / 40);
  }
  now.mockRestore();
  expect(written.at(-1)).toMatch(/ 25% about 30 s left$/);
});

describe('a preset', () => {
  test('names the files of bake and convert, and sets the format', () => {
    const { kasane, folder } = commandIn(filesWith());
    const baked = kasane(
      ...'bake p.kasane.json --all-ranges --preset unity -o a/cart.fbx'.split(' '),
    );
    const converted = kasane(
      ...'convert roll.json --model cart.gltf --preset unreal -o b'.split(' '),
    );
    expect([baked.status, converted.status]).toEqual([0, 0]);
    expect([listing(join(folder, 'a')), listing(join(folder, 'b'))]).toEqual([
      ['cart.events.json', 'cart.fbx', 'cart@Go.fbx', 'cart@Stay.fbx'],
      ['cart.events.json', 'cart.fbx', 'cart_roll.fbx'],
    ]);
  });

  test('refuses another format', () => {
    const { kasane } = commandIn(filesWith());
    const { stderr } = kasane(...'bake p.kasane.json --preset godot -o a.fbx'.split(' '));
    expect(stderr).toContain('--preset godot writes .glb files.');
  });
});
