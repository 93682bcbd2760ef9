import { AnimationClip, Euler, Quaternion, type SkinnedMesh, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { frameTimes } from '../base/time';
import { readContainer } from '../formats/gltf/container';
import { encodePng } from '../formats/image/png';
import type { MeshSurface } from '../formats/surface';
import { createNode, createRig } from '../rig/rig';
import { buildRig, humanoidRows } from '../testing/build';
import { GltfFile, glbOf, readGltfBytes } from '../testing/gltf-file';
import { morphsInThree, worstErrorMm } from '../testing/playback';
import { loadInThree, playInThree, validationErrors } from '../testing/three-gltf';
import { type ExportInput, runExport } from './export';
import type { BakeOptions } from './options';

/** Every bone sways at its own frequency, the first one travels, and `morphs` ramp up with time. */
function swayingInput(
  model: ExportInput['model'],
  durationSeconds = 1,
  morphs: number[] = [],
): ExportInput {
  const { rig } = model;
  const none = new Uint8Array();
  const keyed = { rotation: none, position: none, scale: none, morph: none, gaze: none };
  const [turn, angles] = [new Quaternion(), new Euler()];
  const poseAt: ExportInput['evaluator']['poseAt'] = (pose, time) => {
    for (const node of rig.bones) {
      angles.set(
        0.4 * Math.sin(time * (1 + (node % 4))),
        node === rig.bones[0] ? 4 * time : 0.1,
        0.2 * Math.cos(2 * time),
      );
      turn.setFromEuler(angles).toArray(pose.rotations, 4 * node);
    }
    pose.positions[3 * rig.bones[0] + 2] = time * time;
    for (const morph of morphs) pose.morphs[morph] = time;
  };
  return { model, evaluator: { rig, keyed, poseAt, blendAt: poseAt }, durationSeconds, fps: 30 };
}

async function exported(
  input: ExportInput,
  options: Partial<BakeOptions> = {},
): Promise<{ bytes: Uint8Array; codes: string[] }> {
  const { files, warnings } = await runExport(input, {
    format: 'glb',
    name: 'Take',
    ...options,
  });
  return { bytes: files[0].bytes, codes: warnings.map(({ code }) => code) };
}

async function playedErrorMm(
  { evaluator, durationSeconds, fps }: ExportInput,
  glb: Uint8Array,
): Promise<number> {
  const { scene, nodes, animations } = await loadInThree(glb);
  return worstErrorMm(
    evaluator,
    nodes,
    playInThree(scene, animations[0]),
    frameTimes(durationSeconds, fps),
  );
}

const parseClip = (bytes: Uint8Array): AnimationClip =>
  AnimationClip.parse(JSON.parse(new TextDecoder().decode(bytes)));
const humanoid = (): ExportInput['model'] => ({ format: 'bvh', rig: buildRig(humanoidRows()) });

/** A VRM 0.x whose names three.js mangles, repeats or lacks, with an expression on two primitives. */
function awkwardModel(): ReturnType<GltfFile['read']> {
  const file = new GltfFile();
  const up = [0, 0.2, 0];
  return file.read({
    scenes: [{ name: 'Hips', nodes: [0, 4, 5] }],
    nodes: [
      { name: 'Hips', children: [1], translation: up },
      { name: 'spine.001', children: [2], translation: up },
      { name: 'spine001', children: [3], translation: up },
      { translation: up },
      { name: 'Face', mesh: 0, skin: 0 },
      { mesh: 1 },
    ],
    skins: [{ joints: [0, 1, 2, 3] }],
    meshes: [file.mesh('Face', ['lips', 'jaw [low]'], 2, true), file.mesh('', ['tip'])],
    extensionsUsed: ['VRM'],
    extensions: {
      VRM: {
        humanoid: { humanBones: [{ bone: 'hips', node: 0 }] },
        blendShapeMaster: {
          blendShapeGroups: [
            {
              presetName: 'a',
              binds: [
                { mesh: 0, index: 0, weight: 100 },
                { mesh: 0, index: 1, weight: 50 },
                { mesh: 1, index: 0, weight: 25 },
              ],
            },
            { presetName: 'joy', materialValues: [{}] },
          ],
        },
      },
    },
  });
}
const AT_HALF = [
  ['lips', 0.5],
  ['jaw [low]', 0.25],
  ['lips', 0.5],
  ['jaw [low]', 0.25],
  ['tip', 0.125],
];

describe('keys', () => {
  it('cover every frame and both ends, stay in one hemisphere, and omit unkeyed still tracks', async () => {
    const input = swayingInput(humanoid(), 2.01);
    input.evaluator.keyed.scale = Uint8Array.of(0, 1);
    const { clips, rig } = await readGltfBytes((await exported(input)).bytes);
    const [{ name, tracks }] = clips;
    expect(name).toBe('Take');
    expect(
      tracks
        .filter(({ channel }) => channel !== 'rotation')
        .map((t) => `${rig.nodes[t.target].name}.${t.channel}`),
    ).toEqual(['hips.position', 'spine.scale']);
    for (const { times } of tracks)
      expect([times.length, times[60], times[61]]).toEqual([62, 2, Math.fround(2.01)]);
    const { values } = tracks[1];
    for (let o = 4; o < values.length; o += 4) {
      expect(
        new Quaternion().fromArray(values, o).dot(new Quaternion().fromArray(values, o - 4)),
      ).toBeGreaterThan(0);
    }
  });

  it('stay valid when the end and the last frame are the same float32', async () => {
    const model = { format: 'bvh', rig: buildRig([['hips', null, [0, 1, 0]]]) } as const;
    expect(
      await validationErrors((await exported(swayingInput(model, 100.000_002))).bytes),
    ).toEqual([]);
  });

  it('form a valid clip when nothing moves', async () => {
    const still = swayingInput(humanoid(), 0);
    still.evaluator.poseAt = () => {};
    const { bytes, codes } = await exported(still);
    expect([codes, await validationErrors(bytes)]).toEqual([['nothing-moves'], []]);
  });

  it.each([0.2, 1, 10])('are reduced to within %d mm at every frame', async (toleranceMm) => {
    const input = { ...swayingInput(humanoid(), 3), fps: 120 };
    const { bytes } = await exported(input, { toleranceMm });
    expect(await playedErrorMm(input, bytes)).toBeLessThanOrEqual(toleranceMm);
    const { tracks } = (await readGltfBytes(bytes)).clips[0];
    expect(tracks.reduce((sum, { times }) => sum + times.length, 0)).toBeLessThan(
      (tracks.length * 361) / 2,
    );
  });

  it('are reduced with the twist of a leaf bone counted as error', async () => {
    const input = swayingInput({ format: 'bvh', rig: buildRig([['hips', null, [0, 1, 0]]]) }, 3);
    const error = await playedErrorMm(input, (await exported(input, { toleranceMm: 1 })).bytes);
    expect(error).toBeGreaterThan(0.1);
    expect(error).toBeLessThanOrEqual(1);
  });

  it('are refused for an invalid frame rate or tolerance', async () => {
    await expect(exported({ ...swayingInput(humanoid()), fps: Number.NaN })).rejects.toThrow(
      /frame rate/,
    );
    await expect(exported(swayingInput(humanoid()), { toleranceMm: -1 })).rejects.toThrow(
      /tolerance/,
    );
  });
});

describe('a glTF character', () => {
  it.each([false, true])(
    'plays in three.js with its names and face (animation only: %s)',
    async (animationOnly) => {
      const model = await awkwardModel();
      const input = swayingInput(model, 1, [0, 1]);
      const { bytes, codes } = await exported(input, { animationOnly });
      expect(codes).toEqual(['morphs-not-carried', ...(animationOnly ? [] : ['vrm-not-carried'])]);
      expect(await validationErrors(bytes)).toEqual([]);
      expect(await playedErrorMm(input, bytes)).toBeLessThan(0.1);

      const { scene, animations } = await loadInThree(bytes);
      playInThree(scene, animations[0])(0.5);
      expect(morphsInThree(scene)).toEqual(AT_HALF);
      const back = await readGltfBytes(bytes);
      expect(back.rig.nodes.slice(0, 6).map(({ name }) => name)).toEqual(
        model.rig.nodes.map(({ name }) => name),
      );
      expect([back.format, back.rig.bones, back.surface === undefined]).toEqual([
        'glb',
        [0, 1, 2, 3],
        animationOnly,
      ]);
    },
  );

  it('leaves no mesh in an animation-only file with a still face', async () => {
    const { json } = readContainer(
      (await exported(swayingInput(await awkwardModel()), { animationOnly: true })).bytes,
    );
    expect([json.meshes.length, json.materials.length, json.skins.length]).toEqual([0, 0, 1]);
  });

  it('writes a .gltf that needs no other file', async () => {
    const { bytes } = await exported(swayingInput(await awkwardModel()), { format: 'gltf' });
    expect(await validationErrors(bytes)).toEqual([]);
    expect(await readGltfBytes(bytes)).toMatchObject({
      format: 'gltf',
      clips: [{ durationSeconds: 1 }],
      warnings: [],
    });
  });

  it('is repaired where its source is invalid glTF', async () => {
    const file = new GltfFile();
    const attributes = {
      POSITION: file.accessor('VEC3', [0, 0, 0, 1, 0, 0, 0, 1, 0]),
      NORMAL: file.accessor('VEC3', [0, 0, 0, 0, 0, 3, Number.NaN, 0, 1]),
      JOINTS_0: file.accessor('VEC4', Uint8Array.of(0, 0, 0, 0, 1, 9, 0, 0, 0, 0, 0, 0)),
      WEIGHTS_0: file.accessor('VEC4', [0.5, 0.2, 0, 0, 1, 1, -1, 0, 0, 0, 0, 0]),
    };
    const model = await file.read({
      nodes: [{ rotation: [0, 0, 0, 2] }, {}, { mesh: 0, skin: 0 }],
      skins: [{ joints: [0, 1], skeleton: 2 }],
      meshes: [{ primitives: [{ attributes, material: 0 }], weights: [1] }],
      materials: [{ pbrMetallicRoughness: { baseColorFactor: [2, 1, 1, 1] } }],
    });
    expect((await validationErrors(glbOf(model))).length).toBeGreaterThan(6);
    expect(await validationErrors((await exported(swayingInput(model))).bytes)).toEqual([]);
  });

  it('gives JSON that plays on the model as three.js loads it', async () => {
    const model = await awkwardModel();
    const input = swayingInput(model, 1, [0]);
    const { bytes, codes } = await exported(input, { format: 'json' });
    const clip = parseClip(bytes);
    expect([codes, clip.name, clip.duration]).toEqual([[], 'Take', 1]);
    expect(clip.uuid).toMatch(/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/);
    expect(
      parseClip((await exported(swayingInput(model), { format: 'json' })).bytes).uuid,
    ).not.toBe(clip.uuid);

    const { scene, nodes } = await loadInThree(glbOf(model));
    scene.rotation.y = Math.PI; // What three-vrm's rotateVRM0 does.
    const show = playInThree(scene, clip);
    expect(worstErrorMm(input.evaluator, nodes, show, frameTimes(1, 30))).toBeLessThan(0.1);
    show(0.5);
    expect(morphsInThree(scene)).toEqual(AT_HALF);
  });

  it('warns of nodes that a JSON track cannot address', async () => {
    const file = new GltfFile();
    const model = await file.read({
      nodes: [{ children: [1] }, {}, { mesh: 0 }],
      meshes: [file.mesh('Box')],
    });
    expect((await exported(swayingInput(model), { format: 'json' })).codes).toEqual([
      'tracks-not-carried',
      'read-back-differs',
    ]);
  });
});

describe('a character of another format', () => {
  // In centimetres and Z-up, with two top bones.
  const rig = createRig(
    [createNode('Hip.L', -1, { position: [0, 0, 100] }), createNode('Hip.L', -1)],
    {
      space: { metresPerUnit: 0.01, rotation: [-Math.SQRT1_2, 0, 0, Math.SQRT1_2] },
      morphs: [{ name: 'bulge' }, { name: 'slide' }],
    },
  );
  const surface: MeshSurface = {
    kind: 'mesh',
    images: [
      {
        name: 'C:\\work\\lace.png',
        bytes: encodePng({ width: 1, height: 1, data: Uint8Array.of(9, 9, 9, 128) }),
      },
      { name: 'gone.tga' },
    ],
    materials: [0, 1].map((map) => ({ name: '', color: [1, 0.5, 0, 1], map, doubleSided: false })),
    meshes: [
      {
        name: 'Body',
        node: -1,
        positions: Float32Array.of(0, 0, 100, 10, 0, 100, 0, 0, 110, 10, 0, 110),
        normals: new Float32Array(12),
        uvs: new Float32Array(8),
        indices: Uint32Array.of(0, 1, 2, 3, 2, 1),
        groups: [0, 1].map((material) => ({ start: 3 * material, count: 3, material })),
        skin: {
          nodes: [0],
          inverseBinds: Float32Array.of(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -100, 1),
          joints: new Uint16Array(16),
          weights: new Float32Array(16).map((_, i) => Number(i % 4 === 0)),
        },
        morphs: [
          {
            morph: 0,
            attribute: 'position',
            vertices: Uint32Array.of(3),
            offsets: Float32Array.of(0, 0, 40),
          },
          {
            morph: 1,
            attribute: 'uv',
            vertices: Uint32Array.of(0),
            offsets: Float32Array.of(1, 0),
          },
        ],
      },
    ],
  };
  const input = swayingInput({ format: 'dae', rig, surface }, 1, [0, 1]);

  it('goes out in metres and Y-up, with its skin, morphs and textures', async () => {
    const { bytes, codes } = await exported(input);
    expect(codes).toEqual(['morphs-not-carried', 'texture-not-carried']);
    expect(await validationErrors(bytes)).toEqual([]);
    expect(await playedErrorMm(input, bytes)).toBeLessThan(0.1);
    expect(readContainer(bytes).json).toMatchObject({
      images: [{ name: 'lace' }],
      materials: [{ alphaMode: 'BLEND' }, {}],
    });

    const { scene } = await loadInThree(bytes);
    const [, second] = scene.getObjectsByProperty('isSkinnedMesh', true) as SkinnedMesh[];
    second.morphTargetInfluences = [0.5];
    const corner = second.localToWorld(second.getVertexPosition(0, new Vector3()));
    expect(corner.distanceTo(new Vector3(0.1, 1.3, 0))).toBeLessThan(1e-6);
  });

  it('gives JSON that plays on its GLB', async () => {
    const { bytes, codes } = await exported(input, { format: 'json' });
    expect(codes).toContain('clip-needs-glb');
    const { scene, nodes } = await loadInThree((await exported(input)).bytes);
    const show = playInThree(scene, parseClip(bytes));
    expect(worstErrorMm(input.evaluator, nodes, show, [1, 0.5])).toBeLessThan(0.1);
    expect(morphsInThree(scene)).toEqual([
      ['bulge', 0.5],
      ['bulge', 0.5],
    ]);
  });
});
