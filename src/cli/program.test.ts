import { spawnSync } from 'node:child_process';
import { closeSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { COMMAND, commandIn } from '../testing/cli';

/** A boom one metre long on a base. Over one second the base rolls 2 m along X and turns 90° about Z. */
const CRANE = JSON.stringify({
  asset: { version: '2.0' },
  scenes: [{ nodes: [0] }],
  nodes: [
    { name: 'base', children: [1] },
    { name: 'boom.tip', translation: [0, 1, 0] },
  ],
  skins: [{ joints: [0, 1] }],
});
const SWING = JSON.stringify({
  name: 'Swing',
  duration: 1,
  tracks: [
    { name: 'base.position', type: 'vector', times: [0, 1], values: [0, 0, 0, 2, 0, 0] },
    {
      name: 'base.quaternion',
      type: 'quaternion',
      times: [0, 1],
      values: [0, 0, 0, 1, 0, 0, Math.SQRT1_2, Math.SQRT1_2],
    },
  ],
});

const projectWith = (strip, character = {}) => ({
  'crane.gltf': CRANE,
  'swing.json': SWING,
  'p.kasane.json': JSON.stringify({
    kasane: 1,
    characters: [
      {
        model: 'crane.gltf',
        layers: [{ strips: [{ file: 'swing.json', ...strip }] }],
        ...character,
      },
    ],
  }),
});
const near = (values) => values.map((value) => expect.closeTo(value, 4));

describe('inspect', () => {
  test('numbers the bones from 1 and lists the clips', () => {
    const { kasane } = commandIn(projectWith({}));
    expect(JSON.parse(kasane('inspect', 'crane.gltf', '--json').stdout)).toMatchObject({
      format: 'gltf',
      bones: [
        { number: 1, name: 'base', parent: 0, role: null },
        { number: 2, name: 'boom.tip', parent: 1, role: null },
      ],
      morphs: [],
      clips: [],
    });
    expect(kasane('inspect', 'swing.json').stdout).toContain('Swing  1.000 s');
  });

  test('prints the control characters of a name as text', () => {
    const { kasane } = commandIn({ 'crane.gltf': CRANE.replace('base', '\\u001b[2Jbase') });
    const { stdout } = kasane('inspect', 'crane.gltf');
    expect(stdout).toContain('[2Jbase');
    expect(stdout).not.toContain('\u001b');
  });
});

describe('pose', () => {
  test('gives world poses in the order asked', () => {
    const { kasane } = commandIn(projectWith({}));
    const { frames } = JSON.parse(kasane('pose', 'p.kasane.json', '--time', '1,0.5').stdout);
    expect(frames.map(({ time }) => time)).toEqual([1, 0.5]);
    expect(frames[0].bones[1]).toEqual({
      name: 'boom.tip',
      role: null,
      position: near([1, 0, 0]),
      rotation: near([0, 0, Math.SQRT1_2, Math.SQRT1_2]),
    });
    expect(frames[1].bones[1].position).toEqual(near([1 - Math.SQRT1_2, Math.SQRT1_2, 0]));
  });

  test("includes the character's place on the stage", () => {
    const { kasane } = commandIn(projectWith({}, { position: [0, 3, 0], heading: 90 }));
    const { frames } = JSON.parse(kasane('pose', 'p.kasane.json', '--time', '1').stdout);
    expect(frames[0].bones[0].position).toEqual(near([0, 3, -2]));
  });
});

test.each([
  [{ file: 'gone.bvh' }, [], /gone\.bvh/],
  [{ clip: 'Swong' }, [], /swing\.json.*"Swong".*"Swing"/],
  [{ fadein: 1 }, [], /p\.kasane\.json.*"fadein".*"fadeIn"/],
  [{ speed: 0 }, [], /p\.kasane\.json.*speed/],
  [{}, ['--character', 'Nobody'], /p\.kasane\.json.*"Nobody"/],
])('bad input exits with 1 and one message: %j %j', (strip, flags, message) => {
  const { kasane } = commandIn(projectWith(strip));
  const { status, stdout, stderr } = kasane('pose', 'p.kasane.json', '--time', '0', ...flags);
  expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
  expect(stderr.trim().split('\n')).toEqual([expect.stringMatching(message)]);
});

test.each([
  'bkae p.kasane.json',
  'pose p.kasane.json',
  'pose p.kasane.json --time soon',
  'bake p.kasane.json -o out.obj',
  'open --port 70000',
  'inspect crane.gltf --\u001b[2J.bvh',
])('bad usage exits with 2: %s', (words) => {
  const { status, stdout, stderr } = commandIn(projectWith({})).kasane(...words.split(' '));
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr).toMatch(/^error: /);
  expect(stderr).not.toContain('\u001b');
});

test('results that cannot be written are one message, and no stack trace', () => {
  const { folder } = commandIn(projectWith({}));
  const readOnly = openSync(join(folder, 'swing.json'), 'r');
  const { status, stderr } = spawnSync(process.execPath, [COMMAND, 'inspect', 'crane.gltf'], {
    cwd: folder,
    encoding: 'utf8',
    stdio: ['ignore', readOnly, 'pipe'],
  });
  closeSync(readOnly);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^error: Standard output: .+\n$/)]);
});
