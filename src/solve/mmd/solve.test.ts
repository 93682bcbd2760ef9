import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { readPmd } from '../../formats/pmd/read';
import { readPmx } from '../../formats/pmx/read';
import type { Clip } from '../../rig/clip';
import type { Rig } from '../../rig/rig';
import { degreesBetween, turn } from '../../testing/build';
import { corpusPath, hasCorpus, referencePath } from '../../testing/corpus';
import { filesNamed } from '../../testing/mmd-bytes';
import { distance, playMmd, pmxRig, solveVmd } from '../../testing/mmd-play';
import { legBones, type PmxBone } from '../../testing/mmd-pmx';
import { LINEAR_CURVE } from '../../testing/mmd-vmd';

const leg = await pmxRig({ bones: legBones(), morphs: [{ name: 'あ', kind: 1, items: [] }] });
const RAISED = { name: '左足ＩＫ', position: [0, 3, 0] };

function keyedBones(rig: Rig, { tracks }: Clip): string[] {
  const bones = tracks.filter(({ channel }) => channel !== 'morph');
  return [...new Set(bones.map(({ target }) => rig.nodes[target].name))];
}

describe('curves', () => {
  it('shapes the span that arrives at a key, each channel by its own curve', () => {
    // x(t) = t³ and y(t) = 1 - (1 - t)³, so an eighth of the time gives seven eighths of the way.
    const fast = [0, 127, 0, 127];
    const { clip } = solveVmd(leg, {
      bones: [
        { name: '上半身', frame: 0, curves: [LINEAR_CURVE, fast] },
        {
          name: '上半身',
          frame: 8,
          position: [8, 8, 0],
          rotation: turn('z', 80),
          curves: [fast, LINEAR_CURVE, LINEAR_CURVE, fast],
        },
      ],
    });
    const frame = playMmd(leg, clip)(1);
    expect(distance(frame.position('上半身'), [7, 13, 0])).toBeLessThan(1e-5);
    expect(degreesBetween(frame.rotation('上半身'), turn('z', 70))).toBeLessThan(0.01);
    expect(clip.tracks[0].times).toHaveLength(9);
  });
});

describe('leg IK', () => {
  it('bends a straight knee forwards and keeps the sole flat', () => {
    const frame = playMmd(leg, solveVmd(leg, { bones: [RAISED] }).clip)(0);
    expect(distance(frame.position('左足首'), [1, 4, 0])).toBeLessThan(1e-3);
    expect(distance(frame.position('左ひざ'), [1, 7.5, Math.sqrt(25 - 3.5 ** 2)])).toBeLessThan(
      1e-2,
    );
    expect(distance(frame.position('左つま先'), [1, 3, 2])).toBeLessThan(1e-3);
  });

  it('obeys its switch in any seek order', () => {
    const { clip } = solveVmd(leg, {
      bones: [RAISED, { name: '左ひざ' }],
      ik: [
        [0, { 左足ＩＫ: true }],
        [10, { 左足ＩＫ: false }],
        [20, { 左足ＩＫ: true }],
      ],
    });
    const play = playMmd(leg, clip);
    const bend = (frame: number): number => degreesBetween(play(frame).rotation('左ひざ'));
    expect([19, 10, 15].map(bend)).toEqual([0, 0, 0]);
    for (const frame of [20, 9]) expect(bend(frame)).toBeCloseTo(91.15, 1);
  });

  it('leaves the legs as keyed when the strip turns it off', () => {
    const bones = [RAISED, { name: '左足', rotation: turn('z', 30) }];
    const { clip } = solveVmd(leg, { bones }, { ik: false });
    expect(keyedBones(leg, clip)).toEqual(['左足ＩＫ', '左足']);
    expect(degreesBetween(playMmd(leg, clip)(0).rotation('左足'), turn('z', 30))).toBeLessThan(
      1e-4,
    );
  });

  it('reaches a D bone through the finisher, once however often it is evaluated', async () => {
    const ik = { effector: '左足首', links: [['左足']] } satisfies PmxBone['ik'];
    const rig = await pmxRig({
      bones: legBones().map((b) => (b.name === '左足ＩＫ' ? { ...b, ik } : b)),
    });
    const position = [5, 10 - 10 * Math.cos(Math.PI / 6), 0];
    const { clip } = solveVmd(rig, { bones: [{ name: '左足ＩＫ', position }] });
    expect(keyedBones(rig, clip)).not.toContain('左足D');
    const play = playMmd(rig, clip);
    for (let i = 0; i < 100; i++) {
      expect(degreesBetween(play(0).rotation('左足D'), turn('z', 30))).toBeLessThan(1e-3);
    }
  });

  it('allows for bone morphs and append without applying them twice', async () => {
    const append = { source: '上半身', ratio: 0.5 };
    const rig = await pmxRig({
      bones: legBones().map((bone) => (bone.name === '左足' ? { ...bone, append } : bone)),
      morphs: [
        {
          name: 'crouch',
          kind: 2,
          items: [
            [1, [0, -4, 0, 0, 0, 0, 1]],
            [4, [0, 0, 0, ...turn('x', 40)]],
          ],
        },
        { name: 'group', kind: 0, items: [[0, [0.5]]] },
      ],
    });
    const { clip } = solveVmd(rig, {
      bones: [{ name: '上半身', rotation: turn('z', 40) }],
      morphs: [['group', 0, 1]],
    });
    const frame = playMmd(rig, clip)(0);
    expect(distance(frame.position('センター'), [0, 6, 0])).toBeLessThan(1e-5);
    expect(distance(frame.position('左足首'), [1, 1, 0])).toBeLessThan(1e-2);
  });
});

describe('what counts as keyed', () => {
  it('gives the legs tracks only when something moves them', () => {
    const keyed = (name: string): string[] =>
      keyedBones(leg, solveVmd(leg, { bones: [{ name, position: [0, -1, 0] }] }).clip);
    expect(keyed('上半身')).toEqual(['上半身']);
    expect(keyed('センター')).toEqual(['センター', '左ひざ', '左足', '左足首']);
  });

  it('lists what moves and has no match', () => {
    const solved = solveVmd(leg, {
      bones: [{ name: '尻尾', position: [0, 5, 0] }, { name: '袖' }],
      morphs: [
        ['い', 0, 1],
        ['う', 0, 0],
      ],
    });
    expect(solved).toMatchObject({
      clip: { tracks: [] },
      unmatchedBones: ['尻尾'],
      unmatchedMorphs: ['い'],
    });
  });

  it('drives a bone whose name was cut mid-character', async () => {
    const name = '左ひじ補助ボーン';
    const rig = await pmxRig({ bones: [{ name: '左ひじ' }, { name }] });
    const { clip } = solveVmd(rig, { model: 'aあいうえおかきくけこ', bones: [{ name }] });
    expect(keyedBones(rig, clip)).toEqual([name]);
  });

  it('turns a twist bone about its own axis', async () => {
    const rig = await pmxRig({ bones: [{ name: '左腕捩', fixedAxis: [0, 0, 2] }] });
    const rotation = [0, 0.6 * 0.5, 0.8 * 0.5, Math.sqrt(0.75)];
    const frame = playMmd(rig, solveVmd(rig, { bones: [{ name: '左腕捩', rotation }] }).clip)(0);
    expect(degreesBetween(frame.rotation('左腕捩'), turn('z', 60))).toBeLessThan(1e-4);
  });

  it('refuses to fill the memory with hours of keys', async () => {
    const bones = Array.from({ length: 400 }, (_, i) => ({ name: `bone${i}` }));
    const ends = bones.map((bone) => ({ ...bone, frame: 216_000, rotation: turn('x', 9) }));
    const rig = await pmxRig({ bones });
    expect(() => solveVmd(rig, { bones: [...bones, ...ends] })).toThrow(/too many bones/);
  });
});

interface ReferenceCase {
  model: string;
  motion: string;
  frames: number[];
  bones: Record<string, number[][]>;
}

describe.skipIf(!hasCorpus)('against other MMD runtimes', () => {
  it.each([0, 1, 2])('matches reference case %i to 0.1 mm at every frame', async (index) => {
    const { cases } = JSON.parse(readFileSync(referencePath('mmd-poses.json'), 'utf8'));
    const { model, motion, frames, bones }: ReferenceCase = cases[index];
    const read = model.endsWith('.pmd') ? readPmd : readPmx;
    const { rig } = await read(readFileSync(corpusPath(model)), filesNamed());
    const poses = frames.map(playMmd(rig, solveVmd(rig, readFileSync(corpusPath(motion))).clip));
    for (const [name, metres] of Object.entries(bones)) {
      const errors = poses.map((pose, i) =>
        distance(
          pose.position(name).map((v) => 0.08 * v),
          metres[i],
        ),
      );
      expect(Math.max(...errors), name).toBeLessThan(1e-4);
    }
  });
});
