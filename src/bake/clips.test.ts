import { AnimationClip, type Object3D, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { readContainer } from '../formats/gltf/container';
import { rangeSchema } from '../project/schema';
import { throughAssimp } from '../testing/assimp';
import {
  type BoneRow,
  buildClip,
  buildRig,
  degreesBetween,
  humanoidRows,
  turn,
} from '../testing/build';
import type { LayersFile } from '../testing/library';
import { play } from '../testing/play';
import { worstErrorMm } from '../testing/playback';
import { loadInThree, playInThree, validationErrors } from '../testing/three-gltf';
import { gatherCredits } from './credits';
import { type ExportInput, runExport } from './export';
import { gltfWriter } from './gltf';
import type { BakeOptions } from './options';
import { readBack } from './read-back';
import { createSegment } from './segment';

const ROOTED: BoneRow[] = [
  ['floor', null, [0, 0, 0]],
  ['hips', 'floor', [0, 1, 0]],
  ...humanoidRows().slice(1),
];

/**
 * In one second the walk goes 2 m along Z, sways 5 cm along X halfway, and bends the spine from 0°
 * to 40°. The bow holds the spine at 90°.
 */
function walking(
  rows = humanoidRows(),
  strips: LayersFile[0]['strips'] = [{ clip: 'walk', loop: 3 }],
): ExportInput {
  const rig = buildRig(rows);
  const clips = {
    walk: buildClip(rig, {
      'hips.position': [
        [0, [0, 1, 0]],
        [0.5, [0.05, 0.9, 1]],
        [1, [0, 1, 2]],
      ],
      'spine.rotation': [
        [0, turn('x', 0)],
        [1, turn('x', 40)],
      ],
    }),
    bow: buildClip(rig, {
      'spine.rotation': [
        [0, turn('x', 90)],
        [1, turn('x', 90)],
      ],
    }),
  };
  const { evaluator } = play(rig, clips, [{ strips }]);
  return {
    model: { format: 'bvh', rig },
    evaluator,
    durationSeconds: evaluator.durationSeconds,
    fps: 30,
  };
}

const run = (input: ExportInput, options: Partial<BakeOptions> = {}) =>
  runExport(input, { format: 'glb', name: 'Take', ...options });

/**
 * Exports and validates a GLB. The result looks up a three.js node at a time in one of its clips.
 */
async function inThree(input: ExportInput, options: Partial<BakeOptions>) {
  const { files, warnings } = await run(input, options);
  expect([warnings, await validationErrors(files[0].bytes)]).toEqual([[], []]);
  const { scene, animations, parser } = await loadInThree(files[0].bytes);
  const at = (name: string, time: number, clip = 0): Object3D => {
    const copy = scene.clone();
    playInThree(copy, animations[clip])(time);
    return copy.getObjectByName(name);
  };
  return { at, animations, json: parser.json };
}

const range = (settings: object) => rangeSchema.parse({ name: 'Part', ...settings });
const place = (node: Object3D): number[] => node.getWorldPosition(new Vector3()).toArray();
const near = (...values: number[]) => values.map((value) => expect.closeTo(value, 4));
const bend = (node: Object3D): number => degreesBetween(node.quaternion.toArray());

describe('named ranges', () => {
  it('are clips of one file, each starting at the origin with its own root setting', async () => {
    const ranges = [
      range({ name: 'Go', start: 1, end: 3 }),
      range({ name: 'Stay', start: 2, end: 3, root: 'removed' }),
    ];
    const { at, animations } = await inThree(walking(), { ranges });
    expect(animations.map(({ name, duration }) => [name, duration])).toEqual([
      ['Go', 2],
      ['Stay', 1],
    ]);
    expect([place(at('hips', 0)), place(at('hips', 2))]).toEqual([near(0, 1, 0), near(0, 1, 4)]);
    expect(place(at('hips', 0.5, 1))).toEqual(near(0.05, 0.9, 0));
    expect(place(at('hips', 1, 1))).toEqual(near(0, 1, 0));
  });

  it.each([
    ['the next cycle', [{ clip: 'walk', loop: 2 }]],
    ['the next strip', [{ clip: 'walk' }, { clip: 'bow', start: 1 }]],
  ])('end on their own last pose, and not on the first of %s', async (_, strips) => {
    const { at } = await inThree(walking(undefined, strips), { ranges: [range({ end: 1 })] });
    expect(bend(at('spine', 1))).toBeCloseTo(40, 2);
  });

  it('are a list of uniquely named clips in JSON', async () => {
    const { files } = await run(walking(), {
      format: 'json',
      ranges: [range({ end: 1 }), range({ end: 2 })],
    });
    const clips = JSON.parse(new TextDecoder().decode(files[0].bytes)).map((json) =>
      AnimationClip.parse(json),
    );
    expect(clips).toMatchObject([
      { name: 'Part', duration: 1 },
      { name: 'Part-2', duration: 2 },
    ]);
  });

  it('are separate files in a one-clip format, which warns if it has no root node', async () => {
    const ranges = [
      range({ name: 'a/b', end: 1, root: 'node' }),
      range({ name: 'A\u202eB', end: 2 }),
      range({ name: '../\u001b:', end: 1 }),
    ];
    const { files, warnings } = await run(walking(), { format: 'bvh', ranges });
    expect(files.map(({ name }) => name)).toEqual([
      'Take_a_b.bvh',
      'Take_A_B-2.bvh',
      'Take_..___.bvh',
    ]);
    expect(warnings.map(({ code }) => code)).toEqual(['no-root-node']);
  });
});

describe('a part of the timeline', () => {
  it('stays where it was unless it is recentred', async () => {
    const where = async (recentre: boolean): Promise<number[]> =>
      place((await inThree(walking(), { start: 1, end: 2, recentre })).at('hips', 0.5));
    expect([await where(false), await where(true)]).toEqual([
      near(0.05, 0.9, 3),
      near(0.05, 0.9, 1),
    ]);
  });

  it('loops by blending both ends to their midpoint, and keeps its travel', async () => {
    const { at } = await inThree(walking(), { start: 1, end: 2, loop: true, recentre: true });
    expect([bend(at('spine', 0)), bend(at('spine', 1))]).toEqual([
      expect.closeTo(20, 2),
      expect.closeTo(20, 2),
    ]);
    expect(place(at('hips', 1))).toEqual(near(0, 1, 2));
  });

  it('warns when the format has a fixed frame rate', async () => {
    const { warnings } = await run(walking(), { format: 'vmd', fps: 60, end: 0.5 });
    expect(warnings[0].message).toBe('VMD is always 30 fps.');
  });

  it('cannot start after it ends', async () => {
    await expect(run(walking(), { start: 4 })).rejects.toThrow(
      'cannot start at 4 s, as it ends at 3 s',
    );
  });
});

describe('root motion on a node', () => {
  it.each([
    ['a new joint', humanoidRows(), 'Root'],
    ["the skeleton's own root bone", ROOTED, 'floor'],
  ])('goes on %s, and the sway stays in the hips', async (_, rows, root) => {
    const { at, json } = await inThree(walking(rows), { root: 'node', toleranceMm: 0.01 });
    expect(place(at(root, 1.5))).toEqual(near(0, 0, 3));
    expect(at('hips', 1.5).position.toArray()).toEqual(near(0.05, 0.9, 0));
    expect(at('hips', 0).parent.name).toBe(root);
    expect(json.skins.map(({ joints }) => joints.length)).toEqual([20]);
  });

  it("goes on the mixer's root in JSON", async () => {
    const { files, worstBone } = await run(walking(), { format: 'json', root: 'node' });
    const { scene } = await loadInThree((await run(walking())).files[0].bytes);
    playInThree(
      scene,
      AnimationClip.parse(JSON.parse(new TextDecoder().decode(files[0].bytes))),
    )(1.5);
    expect(place(scene)).toEqual(near(0, 0, 3));
    expect(place(scene.getObjectByName('hips'))).toEqual(near(0.05, 0.9, 3));
    expect(worstBone.error).toBeLessThan(0.1);
  });

  it('leaves a still root bone still when travel is removed', async () => {
    const { at } = await inThree(walking(ROOTED), { root: 'removed' });
    expect([place(at('floor', 1.5)), place(at('hips', 1.5))]).toEqual([
      near(0, 0, 0),
      near(0.05, 0.9, 0),
    ]);
  });
});

describe('reading back', () => {
  it('finds the bone and the frame at which a file differs', async () => {
    const { model, evaluator } = walking();
    const first = { ...range({ end: 1 }), recentre: false, endsEarly: false };
    const segment = createSegment({ evaluator, timing: { fps: 30 } }, first);
    const hand = model.rig.roles.leftHand;
    const faulty = {
      ...segment,
      poseAt(out, time) {
        segment.poseAt(out, time);
        if (Math.round(time * 30) === 12) out.positions[3 * hand] += 0.004;
      },
    };
    const request = { name: 'Take', model, toleranceMetres: 0, options: {}, onProgress() {} };
    const written = await gltfWriter('glb')({ ...request, segments: [faulty] });
    expect(
      await readBack(written, { ...request, segments: [segment], toleranceMetres: 0.001 }),
    ).toMatchObject({
      bones: [{ error: expect.closeTo(4, 2), name: 'leftHand', frame: 12, clip: 'Part' }],
      warnings: [{ code: 'read-back-differs' }],
    });
    written.files[0].bytes = written.files[0].bytes.subarray(0, 100);
    await expect(readBack(written, { ...request, segments: [segment] })).rejects.toThrow(
      /Take.glb: It could not be read back/,
    );
  });
});

describe('other programs', () => {
  it.each([0, 0.05, 1])(
    'decode a compressed GLB to within %d mm, or rounding',
    async (toleranceMm) => {
      const input = walking();
      const { files, worstBone } = await run(input, { compress: true, toleranceMm });
      const { scene, nodes, animations, parser } = await loadInThree(files[0].bytes);
      const times = Array.from({ length: 91 }, (_, frame) => frame / 30);
      const errorMm = worstErrorMm(
        input.evaluator,
        nodes,
        playInThree(scene, animations[0]),
        times,
      );
      expect(parser.json.extensionsRequired).toEqual(['EXT_meshopt_compression']);
      expect(await validationErrors(files[0].bytes)).toEqual([]);
      expect(Math.max(errorMm, worstBone.error)).toBeLessThanOrEqual(toleranceMm || 0.01);
    },
  );

  it('assimp finds the clips, the skeleton and the keys of an animation-only GLB', async () => {
    const ranges = [
      range({ name: 'Go', start: 1, end: 2, root: 'node' }),
      range({ name: 'On', end: 2 }),
    ];
    const { files } = await run(walking(), { ranges, animationOnly: true, toleranceMm: 1 });
    const scene = new TextDecoder().decode(throughAssimp(files[0], 'assjson'));
    const { rootnode, animations } = JSON.parse(scene);
    expect(rootnode).toMatchObject({ name: 'Root', children: [{ name: 'hips' }] });
    expect(animations.map((clip) => [clip.name, clip.duration / clip.tickspersecond])).toEqual([
      ['Go', 1],
      ['On', 2],
    ]);
    const channel = (name: string) => animations[0].channels.find((each) => each.name === name);
    expect(channel('Root').positionkeys.at(-1)[1]).toEqual(near(0, 0, 2));
    const [x, y, z, w] = turn('x', 40);
    expect(channel('spine').rotationkeys.at(-1)[1]).toEqual(near(w, x, y, z));
  });
});

describe('credits', () => {
  it('are gathered from every source, with each set of terms attributed', () => {
    expect(
      gatherCredits([
        { path: 'a/hero.vrm', credits: { title: 'Hero', authors: ['Ada'], terms: 'CC BY' } },
        { path: 'plain.bvh' },
        { path: 'b/run.glb', credits: { authors: ['Grace', 'Ada'], terms: 'CC0' } },
      ]),
    ).toEqual({ title: 'Hero', authors: ['Ada', 'Grace'], terms: 'Hero: CC BY\n\nrun.glb: CC0' });
  });

  it('go into GLB and JSON as they were edited', async () => {
    const input = walking();
    input.model.credits = { title: 'Hero', authors: ['Ada'], terms: 'CC BY' };
    const bytes = async (format): Promise<Uint8Array> =>
      (await run(input, { format, credits: { authors: ['Ada', '響'] } })).files[0].bytes;
    const copyright = 'Hero; Ada, 響; CC BY';
    expect(readContainer(await bytes('glb')).json.asset.copyright).toBe(copyright);
    const clip = AnimationClip.parse(JSON.parse(new TextDecoder().decode(await bytes('json'))));
    expect(clip.userData).toMatchObject({ copyright });
  });
});
