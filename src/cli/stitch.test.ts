import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { commandIn } from '../testing/cli';

const SAMPLE = Object.fromEntries(
  ['mannequin.vrm', 'walk.vrma', 'run.vrma'].map((name) => [
    name,
    readFileSync(`public/sample/${name}`),
  ]),
);

describe('stitch', { timeout: 60_000 }, () => {
  test('prints a project in which each take blends into the next, with no fault', () => {
    const { kasane, folder } = commandIn(SAMPLE);
    const takes = ['walk.vrma', 'run.vrma', 'walk.vrma', 'run.vrma'];
    const { stdout, stderr } = kasane('stitch', ...takes, '--model', 'mannequin.vrm');
    expect(stderr).toBe('');
    const { strips } = JSON.parse(stdout).characters[0].layers[0];
    expect(strips.map(({ file }) => file)).toEqual(takes);
    expect(strips.map(({ plantFeet }) => plantFeet)).not.toContain(undefined);

    writeFileSync(join(folder, 'all.kasane.json'), stdout);
    expect(JSON.parse(kasane('check', 'all.kasane.json', '--json').stdout).findings).toEqual([]);
  });

  test('names an input that has no motion, and prints nothing', () => {
    const words = ['walk.vrma', 'mannequin.vrm', '--model', 'mannequin.vrm'];
    expect(commandIn(SAMPLE).kasane('stitch', ...words)).toMatchObject({
      status: 1,
      stdout: '',
      stderr: expect.stringContaining('mannequin.vrm: It holds no motion of a body.'),
    });
  });
});
