import { chmodSync, lstatSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commandIn } from '../testing/cli';
import { buildPmx, legBones } from '../testing/mmd-pmx';
import { buildVmd } from '../testing/mmd-vmd';

const POLE = JSON.stringify({
  asset: { version: '2.0' },
  scenes: [{ nodes: [0] }],
  nodes: [
    { name: 'foot', children: [1] },
    { name: 'top', translation: [0, 1, 0] },
  ],
});
const lift = (name: string, from: number, to: number): object => ({
  name: `${name}.position`,
  type: 'vector',
  times: [0, 1],
  values: [0, from, 0, 0, to, 0],
});

function poleWith(tracks: object[], character = {}, more = {}): ReturnType<typeof commandIn> {
  const layers = [{ strips: [{ file: 'clip.json' }] }];
  return commandIn({
    'models/pole.gltf': POLE,
    'flag.gltf': POLE,
    'clip.json': JSON.stringify({ name: 'Grow', duration: 1, tracks }),
    'p.kasane.json': JSON.stringify({
      kasane: 1,
      characters: [{ model: 'models/pole.gltf', layers, ...character }],
      ...more,
    }),
  });
}
const GROW = [lift('top', 1, 2)];

test.each([
  ['the project', 'p.kasane.json', 'p.kasane.json'],
  ['a prop', 'flag.gltf', 'flag.gltf'],
  ['the model, through a link', 'link/pole.gltf', 'models/pole.gltf'],
])('bake does not replace %s', (_, output, kept) => {
  const { kasane, folder } = poleWith(GROW, { props: [{ model: 'flag.gltf', bone: 'top' }] });
  symlinkSync(join(folder, 'models'), join(folder, 'link'), 'junction');
  const before = readFileSync(join(folder, kept));
  const { status, stderr } = kasane('bake', 'p.kasane.json', '-o', output);
  expect([status, stderr]).toEqual([1, expect.stringMatching(`^error: ${output}: .*must not`)]);
  expect(readFileSync(join(folder, kept))).toEqual(before);
});

test.each([
  ['another project', 'other.kasane.json', '{}', 'a Kasane project'],
  [
    'a project by another name',
    'old.json',
    '{ "kasane": 1, "characters": [] }',
    'a Kasane project',
  ],
  ['a file that is only in the library', 'spare.json', 'mine', "the project's library"],
  ['a read-only file', 'locked.json', 'mine', 'read-only'],
])('bake does not replace %s, directly or through a link', (_, name, content, cause) => {
  const { kasane, folder } = poleWith(GROW, {}, { files: { 'spare.json': {} } });
  writeFileSync(join(folder, name), content);
  if (cause === 'read-only') chmodSync(join(folder, name), 0o444);
  symlinkSync(name, join(folder, 'link.json'));
  for (const output of [name, 'link.json']) {
    const { status, stderr } = kasane('bake', 'p.kasane.json', '-o', output);
    expect([status, stderr]).toEqual([1, expect.stringMatching(`^error: ${output}: .*${cause}`)]);
    expect(readFileSync(join(folder, output), 'utf8')).toBe(content);
  }
});

test('bake writes through a link, and keeps the permissions of what it replaces', () => {
  const { kasane, folder } = poleWith(GROW);
  const [file, link] = [join(folder, 'models/out.json'), join(folder, 'link.json')];
  writeFileSync(file, 'An earlier export.', { mode: 0o600 });
  const { mode } = lstatSync(file);
  symlinkSync(file, link);
  expect(kasane('bake', 'p.kasane.json', '-o', 'link.json').status).toBe(0);
  expect([lstatSync(link).isSymbolicLink(), lstatSync(file).mode]).toEqual([true, mode]);
  expect(readFileSync(file, 'utf8')).toContain('top.position');
});

test.each(['bvh', 'fbx'])(
  'under a name that it makes up, bake replaces only an export: %s',
  (to) => {
    const ranges = ['A', 'B'].map((name) => ({ name, end: 1 }));
    const { kasane, folder } = poleWith(GROW, {}, { ranges });
    const bake = (...more: string[]) =>
      kasane('bake', 'p.kasane.json', '--all-ranges', '-o', `o.${to}`, ...more);
    const mine = to === 'bvh' ? 'o_B.bvh' : 'o.events.json';
    writeFileSync(join(folder, mine), 'mine');
    expect(bake()).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(`^error: ${mine}: .*--force`),
    });
    expect(readFileSync(join(folder, mine), 'utf8')).toBe('mine');
    expect([bake('--force').status, bake().status]).toEqual([0, 0]);
  },
);

test('bake replaces its own VMDs of a model with a long name, but not those of another model', () => {
  const step = buildVmd({ bones: [{ name: 'センター', frame: 30, position: [0, 0, 1] }] });
  const { kasane, folder } = commandIn({
    'miku.pmx': buildPmx({ name: '名前がとても長いミク', bones: legBones() }),
    'step.vmd': step,
    'p.kasane.json': JSON.stringify({
      kasane: 1,
      characters: [{ model: 'miku.pmx', layers: [{ strips: [{ file: 'step.vmd' }] }] }],
      ranges: ['A', 'B'].map((name) => ({ name, end: 1 })),
    }),
  });
  const bake = () => kasane('bake', 'p.kasane.json', '--all-ranges', '-o', 'o.vmd').status;
  expect([bake(), bake()]).toEqual([0, 0]);
  writeFileSync(join(folder, 'o_B.vmd'), step);
  expect(bake()).toBe(1);
});

test('a track with no matching bone is reported, and the others play', () => {
  const { kasane } = poleWith([lift('Tail', 5, 5), ...GROW]);
  const { stdout, stderr } = kasane('pose', 'p.kasane.json', '--time', '0.5');
  const [foot, top] = JSON.parse(stdout).frames[0].bones;
  expect([...foot.position, ...top.position]).toEqual([0, 0, 0, 0, 1.5, 0]);
  expect(stderr).toMatch(/^warning: clip\.json: .*left out: Tail\.\n$/);
});

test('a path may have backslashes, and a clip for a glTF with no mesh needs no GLB', () => {
  const { kasane } = poleWith(GROW, { model: 'models\\pole.gltf' });
  const { status, stderr } = kasane('bake', 'p.kasane.json', '-o', 'out.json');
  expect([status, stderr]).toEqual([0, expect.not.stringContaining('warning')]);
});

test('a model given in place of the project, and an unknown character, are explained', () => {
  const { kasane } = poleWith(GROW);
  expect(kasane('pose', 'flag.gltf', '--time', '0').stderr).toContain('take glTF files');
  expect(kasane('pose', 'p.kasane.json', '--time', '0', '--character', 'Ann').stderr).toBe(
    'error: p.kasane.json: There is no character "Ann". The project has #1.\n',
  );
});
