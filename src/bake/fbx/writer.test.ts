import { Box3, type Mesh, type Object3D, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { objectsOfType, parseDocument } from '../../formats/fbx/document';
import { decodePng, encodePng } from '../../formats/image/png';
import { readAsset } from '../../formats/table';
import { createLibrary, memoryHost } from '../../runtime/library';
import { loadCharacter } from '../../runtime/load';
import { turn } from '../../testing/build';
import { FBX_READERS, throughSdk } from '../../testing/fbx-readers';
import { GltfFile } from '../../testing/gltf-file';
import { projectOf } from '../../testing/library';
import { snapshotAt } from '../../testing/play';
import { morphsInThree } from '../../testing/playback';
import { loadInThree, playInThree } from '../../testing/three-gltf';
import { drawnVertices, widestGapMm } from '../../testing/vertices';
import { buildWand } from '../../testing/wand';
import { bake } from '../bake';

const TEXEL = encodePng({ width: 1, height: 1, data: Uint8Array.of(200, 100, 40, 255) });

/**
 * A model as Blender exports one: in centimetres and Z up, under an `Armature` that undoes both. Its
 * root rolls 2 m along X in a second, while its first arm turns 90° and it smiles.
 */
function buildModel(names = ['root', 'body', 'arm', 'other']): Uint8Array {
  const file = new GltfFile();
  const mesh = file.mesh('Skin', ['笑い', 'frown'], 1, true) as { primitives: object[] };
  const [primitive] = mesh.primitives as { attributes: object }[];
  const attributes = {
    ...primitive.attributes,
    TEXCOORD_0: file.accessor('VEC2', [0, 0, 1, 0, 0, 0.25]),
  };
  // The triangle is bound to the first arm, lies in metres, and is drawn where it is modelled.
  const inverseBind = [100, 0, 0, 0, 0, 0, 100, 0, 0, -100, 0, 0, -20, 0, -100, 1];
  return file.bytes({
    scenes: [{ nodes: [0, 5] }],
    nodes: [
      { name: 'Armature', rotation: turn('x', -90), scale: [0.01, 0.01, 0.01], children: [1] },
      { name: names[0], children: [2] },
      { name: names[1], translation: [0, 0, 100], children: [3, 4] },
      { name: names[2], translation: [20, 0, 0] },
      { name: names[3], translation: [-20, 0, 0] },
      { name: 'Skin', mesh: 0, skin: 0 },
    ],
    skins: [
      {
        joints: [3, 1, 2, 4],
        inverseBindMatrices: file.accessor('MAT4', Array(4).fill(inverseBind).flat()),
      },
    ],
    meshes: [{ ...mesh, primitives: [{ ...primitive, attributes, material: 0 }] }],
    materials: [
      {
        name: 'Cloth',
        pbrMetallicRoughness: { baseColorFactor: [1, 0.214, 1, 1], baseColorTexture: { index: 0 } },
      },
    ],
    textures: [{ source: 0 }],
    images: [{ name: 'weave', mimeType: 'image/png', bufferView: file.view(TEXEL) }],
    animations: [
      file.animation('Roll', [
        [1, 'translation', [0, 1], [0, 0, 0, 200, 0, 0]],
        [3, 'rotation', [0, 1], [0, 0, 0, 1, ...turn('z', 90)]],
        [5, 'weights', [0, 1], [0, 0, 0.8, 0]],
      ]),
    ],
  });
}

const RANGES = [
  { name: 'Go', end: 1, loop: true },
  { name: 'Half/way', end: 0.5, root: 'removed' },
] as const;

async function exportModel(options = {}, { names = undefined, props = [] } = {}) {
  const files = new Map([
    ['model.gltf', buildModel(names)],
    ['wand.gltf', buildWand()],
  ]);
  const library = createLibrary(memoryHost(files));
  const strips = [{ root: 'authored', clamp: true } as const];
  const project = projectOf('model.gltf', [{ strips }], { ranges: [...RANGES] });
  project.characters[0].props = props;
  const ranges = 'ranges' in options ? project.ranges : undefined;
  const result = await bake(library, project, { format: 'fbx', name: 'hero', ...options, ranges });
  const codes = result.warnings.map(({ code }) => code);
  return {
    ...result,
    codes,
    names: result.files.map(({ name }) => name),
    library,
    project,
    files,
    written: result.files,
  };
}

const placeOf = (root: Object3D, name: string): number[] =>
  root
    .getObjectByName(name)
    .getWorldPosition(new Vector3())
    .toArray()
    .map((metres) => Math.round(1000 * metres) / 1000 + 0);

const modelsOf = (bytes: Uint8Array): string[] =>
  objectsOfType(parseDocument(bytes), 'Model').map(({ name, subtype }) => `${name} ${subtype}`);

describe('an FBX export', () => {
  it('is in centimetres, with an unturned and unscaled root bone at the top', async () => {
    const { written, codes } = await exportModel();
    expect(codes).toEqual([]);
    const { scene, animations } = await FBX_READERS.three(written[0]);
    const root = scene.getObjectByName('root');
    expect(root.parent.parent).toBe(scene);
    expect([...root.scale, ...root.quaternion]).toEqual([1, 1, 1, 0, 0, 0, 1]);
    expect(scene.getObjectByName('body').position.distanceTo(new Vector3(0, 100, 0))).toBeLessThan(
      1e-4,
    );
    playInThree(scene, animations[0])(1);
    expect(placeOf(scene, 'arm')).toEqual([2.2, 1, 0]);
  });

  it('draws its skin and shapes as three.js draws the source', async () => {
    const { written } = await exportModel();
    const source = await loadInThree((await exportModel({ format: 'glb' })).written[0].bytes);
    playInThree(source.scene, source.animations[0])(0.5);
    for (const [reader, read] of Object.entries(FBX_READERS)) {
      const { scene, animations } = await read(written[0]);
      playInThree(scene, animations[0])(0.5);
      // assimp's command keeps the shapes, but not their curves.
      if (reader === 'assimp')
        (scene.getObjectByProperty('isMesh', true) as Mesh).morphTargetInfluences[0] = 0.4;
      expect(widestGapMm(drawnVertices(scene), drawnVertices(source.scene)), reader).toBeLessThan(
        0.01,
      );
    }
  });

  it("embeds a texture with its material's colour multiplied in", async () => {
    const { parser, scene } = await loadInThree(throughSdk((await exportModel()).written[0]));
    const { materials, images } = parser.json;
    expect(materials.map(({ name }) => name)).toEqual(['Cloth']);
    const png = new Uint8Array(await parser.getDependency('bufferView', images[0].bufferView));
    // A linear 0.214 is one half in sRGB.
    expect([...decodePng(png).data]).toEqual([200, 50, 40, 255]);
    const { uv } = (scene.getObjectByProperty('isMesh', true) as Mesh).geometry.attributes;
    expect([...uv.array]).toEqual([0, 0, 1, 0, 0, 0.25]);
  });

  it('has a take for each range', async () => {
    const { written, names } = await exportModel({ ranges: true });
    expect(names).toEqual(['hero.fbx', 'hero.events.json']);
    for (const read of Object.values(FBX_READERS)) {
      const { animations } = await read(written[0]);
      expect(animations.map(({ name, duration }) => [name, duration])).toEqual([
        ['Go', 1],
        ['Half/way', 0.5],
      ]);
    }
  });

  it("keeps the shapes' curves with no meshes, and is then read as a motion", async () => {
    const { written, worstMorph } = await exportModel({ animationOnly: true });
    expect(worstMorph.error).toBeLessThan(1e-6);
    expect((await readAsset(written[0].bytes, 'hero.fbx')).surface).toBeUndefined();
    const { scene, animations } = await FBX_READERS.sdk(written[0]);
    playInThree(scene, animations[0])(1);
    expect(new Map(morphsInThree(scene)).get('笑い')).toBeCloseTo(0.8, 5);
  });

  it('gives repeated and empty names their own, and keeps Japanese ones', async () => {
    const names = ['', '上半身', '腕', '腕'];
    const { written, warnings, worstBone } = await exportModel({}, { names });
    expect(warnings.map(({ message }) => message)).toEqual([expect.stringContaining('腕 → 腕_2')]);
    expect(worstBone.error).toBeLessThan(0.01);
    const { scene, animations } = await FBX_READERS.sdk(written[0]);
    playInThree(scene, animations[0])(1);
    expect(['bone1', '上半身', '腕', '腕_2'].map((name) => placeOf(scene, name))).toEqual([
      [2, 0, 0],
      [2, 1, 0],
      [2.2, 1, 0],
      [1.8, 1, 0],
    ]);
  });

  it('puts a prop on its bone', async () => {
    const prop = {
      model: 'wand.gltf',
      bone: 'arm',
      position: [0, 0.1, 0],
      rotation: [0, 0, 0],
      scale: 0.5,
    };
    const { written, codes } = await exportModel({}, { props: [prop] });
    expect(codes).toEqual([]);
    const { scene, animations } = await FBX_READERS.sdk(written[0]);
    playInThree(scene, animations[0])(1);
    // The arm has turned about the vertical, so the stick now lies along X, 0.3 m long.
    const { min, max } = new Box3().setFromObject(scene.getObjectByName('wand'), true);
    expect([...min, ...max].map((metres) => Number(metres.toFixed(4)))).toEqual([
      2.2, 1.09, -0.01, 2.5, 1.11, 0.01,
    ]);
  });

  it('is known as an export on its character, and plays there by bone', async () => {
    const { written, library, files } = await exportModel({}, { names: ['', '', 'arm', 'arm'] });
    files.set('hero.fbx', written[0].bytes);
    expect((await library.load('hero.fbx')).summary.clips[0].isExport).toBe(true);
    const strips = [{ file: 'hero.fbx', root: 'authored', clamp: true } as const];
    const { evaluator, warnings } = await loadCharacter(
      library,
      projectOf('model.gltf', [{ strips }]),
    );
    expect(warnings).toEqual([]);
    const end = snapshotAt(evaluator, 1);
    expect(new Vector3(...end.position('arm')).distanceTo(new Vector3(2.2, 1, 0))).toBeLessThan(
      1e-5,
    );
    expect([end.angle('arm'), end.morph('笑い')]).toEqual([
      expect.closeTo(90, 3),
      expect.closeTo(0.8, 5),
    ]);
  });
});

describe('a preset', () => {
  it('for Unity writes the model and model@clip files, on one skeleton', async () => {
    const { written, names, codes } = await exportModel({ preset: 'unity', ranges: true });
    expect(names).toEqual(['hero.fbx', 'hero@Go.fbx', 'hero@Half_way.fbx', 'hero.events.json']);
    expect(codes).toEqual([]);
    const [model, ...clips] = await Promise.all(written.slice(0, 3).map(FBX_READERS.three));
    expect([model, ...clips].map(({ animations }) => animations.length)).toEqual([0, 1, 1]);
    for (const { bytes } of written.slice(0, 3)) {
      const bones = ['root', 'body', 'arm', 'other'].map((name) => `${name} LimbNode`);
      expect(modelsOf(bytes)).toEqual([...bones, 'Skin Mesh']);
    }
  });

  it('for Unreal is Z up, so that the root needs no turn there', async () => {
    const { written, names } = await exportModel({ preset: 'unreal', animationOnly: true });
    expect(names).toEqual(['hero_hero.fbx', 'hero.events.json']);
    const document = parseDocument(written[0].bytes);
    const [root, body] = objectsOfType(document, 'Model').map(({ properties }) => properties);
    expect(document.settings.number('UpAxis')).toBe(2);
    expect([root.vector('Lcl Rotation'), body.vector('Lcl Translation')]).toEqual([
      [0, 0, 0],
      [0, 0, 100],
    ]);
    const { scene, animations } = await FBX_READERS.sdk(written[0]);
    playInThree(scene, animations[0])(1);
    expect(placeOf(scene, 'arm')).toEqual([2.2, 1, 0]);
  });

  it('for Godot marks the clips that loop', async () => {
    const { written } = await exportModel({ preset: 'godot', format: 'glb', ranges: true });
    const { animations } = await loadInThree(written[0].bytes);
    expect(animations.map(({ name }) => name)).toEqual(['Go-loop', 'Half/way']);
  });
});
