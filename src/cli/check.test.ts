import { describe, expect, test } from 'vitest';
import { commandIn } from '../testing/cli';

/**
 * A boom one metre long that turns 90° in a second, so that its tip jumps when the clip repeats.
 */
const filesWith = (strip: object): Record<string, string> => ({
  'crane.gltf': JSON.stringify({
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [
      { name: 'base', children: [1] },
      { name: 'tip', translation: [0, 1, 0] },
    ],
    skins: [{ joints: [0, 1] }],
  }),
  'swing.json': JSON.stringify({
    duration: 1,
    tracks: [
      {
        name: 'base.quaternion',
        type: 'quaternion',
        times: [0, 1],
        values: [0, 0, 0, 1, 0, 0, Math.SQRT1_2, Math.SQRT1_2],
      },
    ],
  }),
  'p.kasane.json': JSON.stringify({
    kasane: 1,
    characters: [{ model: 'crane.gltf', layers: [{ strips: [{ file: 'swing.json', ...strip }] }] }],
  }),
});

describe('check', () => {
  test('reports the jump at a seam, as JSON', () => {
    const { kasane } = commandIn(filesWith({ loop: 2 }));
    expect(JSON.parse(kasane('check', 'p.kasane.json', '--json').stdout).findings).toMatchObject([
      { kind: 'pop', time: 1, bone: 'tip', metres: expect.closeTo(Math.SQRT2, 1), fix: 'loop' },
    ]);
  });

  test('says so when there is nothing to report', () => {
    const { kasane } = commandIn(filesWith({}));
    expect(kasane('check', 'p.kasane.json').stdout).toContain('No foot slide');
  });
});
