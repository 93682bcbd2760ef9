import { Document, NodeIO } from '@gltf-transform/core';
import { KHRDracoMeshCompression } from '@gltf-transform/extensions';
import draco3d from 'draco3dgltf';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import type { Mesh } from 'three';
import { describe, expect, it } from 'vitest';
import { sampleTrack } from '../../rig/clip';
import { degreesBetween, turn } from '../../testing/build';
import { GltfFile, glbOf, readGltfBytes } from '../../testing/gltf-file';
import { loadInThree, validationErrors } from '../../testing/three-gltf';
import { encodePng } from '../image/png';
import { readContainer } from './container';

const codes = ({ warnings }: { warnings: { code: string }[] }): string[] =>
  warnings.map(({ code }) => code);

/** One node, with a translation channel whose values are in the accessor `output`. */
function moving(file: GltfFile, times: number[], output: number, path = 'translation'): object {
  const samplers = [{ input: file.accessor('SCALAR', times), output }];
  return {
    nodes: [{}],
    animations: [{ samplers, channels: [{ sampler: 0, target: { node: 0, path } }] }],
  };
}

describe('nodes', () => {
  it('keeps names that three.js would mangle, and keys only the targeted node', async () => {
    const file = new GltfFile();
    const { rig, clips } = await file.read({
      nodes: [{ name: 'spine.001', children: [1] }, { name: 'spine001' }, {}],
      animations: [file.animation('Bend', [[0, 'rotation', [0], turn('x', 30)]])],
    });
    expect(rig.nodes.map(({ name, parent }) => [name, parent])).toEqual([
      ['spine.001', -1],
      ['spine001', 0],
      ['', -1],
    ]);
    expect(clips[0].tracks.map(({ target }) => target)).toEqual([0]);
    expect(degreesBetween(clips[0].tracks[0].values)).toBeCloseTo(30, 4);
  });

  it('decomposes a matrix', async () => {
    const matrix = [0, 2, 0, 0, -2, 0, 0, 0, 0, 0, 2, 0, 1, 2, 3, 1];
    const [node] = (await new GltfFile().read({ nodes: [{ matrix }] })).rig.nodes;
    expect([node.position, node.scale]).toEqual([
      [1, 2, 3],
      [2, 2, 2],
    ]);
    expect(degreesBetween(node.rotation, turn('z', 90))).toBeCloseTo(0, 6);
  });

  it('keeps a scale of zero in a matrix', async () => {
    const matrix = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 3, 1];
    const [node] = (await new GltfFile().read({ nodes: [{ matrix }] })).rig.nodes;
    expect(node).toMatchObject({ position: [1, 2, 3], rotation: [0, 0, 0, 1], scale: [0, 0, 0] });
  });

  it('numbers bones in node order, not in the order of the skin', async () => {
    const nodes = [{ children: [1] }, { children: [2] }, {}];
    expect((await new GltfFile().read({ nodes, skins: [{ joints: [2, 1] }] })).rig.bones).toEqual([
      1, 2,
    ]);
  });

  it('finds the skeleton of a file with no skin', async () => {
    const file = new GltfFile();
    const { rig } = await file.read({
      meshes: [file.mesh('Box')],
      nodes: [{ children: [1, 2, 3] }, { mesh: 0 }, { mesh: 0 }, {}],
      animations: [file.animation('', [[2, 'scale', [0], [2, 2, 2]]])],
    });
    expect(rig.bones).toEqual([0, 2, 3]);
  });
});

describe('accessors', () => {
  it('reads interleaved values', async () => {
    const file = new GltfFile();
    const bufferView = file.view(Float32Array.of(9, 1, 2, 3, 9, 4, 5, 6), { byteStride: 16 });
    const output = file.accessor('VEC3', [0, 0, 0], { bufferView, byteOffset: 4, count: 2 });
    const { clips } = await file.read(moving(file, [0, 1], output));
    expect([...clips[0].tracks[0].values]).toEqual([1, 2, 3, 4, 5, 6]);
  });

  it('reads sparse values over zeros', async () => {
    const file = new GltfFile();
    const indices = { bufferView: file.view(Uint8Array.of(1)), componentType: 5121 };
    const sparse = {
      count: 1,
      indices,
      values: { bufferView: file.view(Float32Array.of(4, 5, 6)) },
    };
    const output = file.accessor('VEC3', [0, 0, 0], { bufferView: undefined, count: 2, sparse });
    const { clips } = await file.read(moving(file, [0, 1], output));
    expect([...clips[0].tracks[0].values]).toEqual([0, 0, 0, 4, 5, 6]);
  });

  it('reads quantised rotations as unit quaternions', async () => {
    const file = new GltfFile();
    const output = file.accessor('VEC4', Int8Array.of(0, -90, 0, 90), { normalized: true });
    const { values } = (await file.read(moving(file, [0], output, 'rotation'))).clips[0].tracks[0];
    expect(Math.hypot(...values)).toBeCloseTo(1, 6);
    expect(degreesBetween(values, turn('y', -90))).toBeCloseTo(0, 4);
  });

  it.each(['EXT', 'KHR'])('decodes %s_meshopt_compression', async (prefix) => {
    await MeshoptEncoder.ready;
    const plain = new Uint8Array(Float32Array.of(1, 2, 3, 4, 5, 6).buffer);
    const packed = MeshoptEncoder.encodeGltfBuffer(plain, 2, 12, 'ATTRIBUTES');
    const file = new GltfFile();
    const settings = {
      buffer: 0,
      byteLength: packed.length,
      byteStride: 12,
      count: 2,
      mode: 'ATTRIBUTES',
    };
    const bufferView = file.view(packed, {
      extensions: { [`${prefix}_meshopt_compression`]: settings },
    });
    const { clips } = await file.read(
      moving(file, [0, 1], file.accessor('VEC3', [0, 0, 0], { bufferView, count: 2 })),
    );
    expect([...clips[0].tracks[0].values]).toEqual([1, 2, 3, 4, 5, 6]);
  });

  it('decodes Draco into a surface that needs no decoder', async () => {
    const document = new Document();
    const buffer = document.createBuffer();
    const corners = document.createAccessor().setType('VEC3').setBuffer(buffer);
    const indices = document
      .createAccessor()
      .setBuffer(buffer)
      .setArray(Uint16Array.of(0, 1, 2, 2, 1, 3));
    corners.setArray(Float32Array.of(0, 0, 0, 2, 0, 0, 0, 2, 0, 2, 2, 0));
    const quad = document.createPrimitive().setAttribute('POSITION', corners).setIndices(indices);
    document
      .createScene()
      .addChild(document.createNode().setMesh(document.createMesh().addPrimitive(quad)));
    document.createExtension(KHRDracoMeshCompression).setRequired(true);
    const glb = await new NodeIO()
      .registerExtensions([KHRDracoMeshCompression])
      .registerDependencies({ 'draco3d.encoder': await draco3d.createEncoderModule() })
      .writeBinary(document);
    expect(readContainer(glb).json.extensionsRequired).toEqual(['KHR_draco_mesh_compression']);

    const surface = glbOf(await readGltfBytes(glb));
    expect(await validationErrors(surface)).toEqual([]);
    const { position } = ((await loadInThree(surface)).nodes[0] as Mesh).geometry.toNonIndexed()
      .attributes;
    const points = [0, 1, 2, 3, 4, 5].map(
      (i) => `${Math.round(position.getX(i))}${Math.round(position.getY(i))}`,
    );
    expect(points.sort()).toEqual(['00', '02', '02', '20', '20', '22']);
  });
});

describe('clips', () => {
  async function clipAt(times: number[]): Promise<{ fps: number; times: number[] }> {
    const file = new GltfFile();
    const [clip] = (
      await file.read(
        moving(file, times, file.accessor('VEC3', new Float32Array(3 * times.length))),
      )
    ).clips;
    return { fps: clip.fps, times: [...clip.tracks[0].times] };
  }

  it.each([24, 25, 30, 40, 60, 120, 30_000 / 1001])(
    'snaps float32 times back to frames at %d fps',
    async (fps) => {
      const times = Array.from({ length: 3000 }, (_, frame) => frame / fps);
      expect(await clipAt(times)).toEqual({ fps, times });
    },
  );

  it('guesses the rate of sparse keys, and leaves keys off the grid alone', async () => {
    expect((await clipAt([0, 7 / 24, 1])).fps).toBe(24);
    expect(await clipAt([0, 0.123_456])).toEqual({ fps: 30, times: [0, Math.fround(0.123_456)] });
  });

  it('plays STEP, CUBICSPLINE and weights', async () => {
    const file = new GltfFile();
    const { rig, clips } = await file.read({
      meshes: [file.mesh('Face', ['smile', 'blink'])],
      nodes: [{ mesh: 0, weights: [0, 0.25] }],
      animations: [
        file.animation('', [
          [0, 'scale', [0, 2], [1, 1, 1, 3, 3, 3], 'STEP'],
          [0, 'weights', [0, 2], [0, 0, 0, 1, 2, 0, 0, 0, 1, 0, 0, 0], 'CUBICSPLINE'],
        ]),
      ],
    });
    expect(rig.morphs).toEqual([
      { name: 'smile', target: { node: 0, index: 0 } },
      { name: 'blink', target: { node: 0, index: 1 }, rest: 0.25 },
    ]);
    const halfway = clips[0].tracks.map((track) => {
      const out = [0, 0, 0];
      sampleTrack(out, 0, track, 1);
      return out[0];
    });
    // Hermite at t = ½: the mean, plus an eighth of the span times the leaving tangent.
    expect(halfway).toEqual([1, 0.5 + (2 * 2) / 8, 0.5]);
  });

  it('repairs and reports bad keys and channels', async () => {
    const file = new GltfFile();
    const asset = await file.read({
      nodes: [{}],
      animations: [
        file.animation('Rough', [
          [0, 'translation', [1, 0, 2], [1, 1, 1, 0, 0, 0, Number.NaN, 2, 2]],
          [0, 'scale', [0, 1], [1, 1, 1]],
        ]),
        file.animation('Empty', []),
      ],
    });
    expect(codes(asset)).toEqual(['channels-skipped', 'keys-repaired', 'empty-clip']);
    expect(asset.clips.map(({ tracks }) => tracks.map(({ values }) => [...values]))).toEqual([
      [[0, 0, 0, 1, 1, 1]],
    ]);
  });
});

describe('other files', () => {
  const textured = (file: GltfFile): object => ({
    meshes: [file.mesh('Box')],
    nodes: [{ mesh: 0 }],
    images: [{ uri: 'skin.png' }],
    textures: [{ source: 0 }],
    materials: [{ normalTexture: { index: 0 } }],
  });

  it('embeds a texture', async () => {
    const file = new GltfFile();
    const png = encodePng({ width: 1, height: 1, data: Uint8Array.of(1, 2, 3, 255) });
    const asset = await file.read(textured(file), { 'skin.png': png });
    expect(asset).toMatchObject({ format: 'gltf', warnings: [] });
    expect(Buffer.from(glbOf(asset)).includes(Buffer.from(png))).toBe(true);
    expect(await validationErrors(glbOf(asset))).toEqual([]);
  });

  it('warns of a missing texture, and loads without it', async () => {
    const file = new GltfFile();
    const asset = await file.read(textured(file));
    expect(asset.warnings).toMatchObject([
      { code: 'missing-texture', message: expect.stringContaining('skin.png') },
    ]);
    expect(readContainer(glbOf(asset)).json.materials).toEqual([{}]);
    expect(await validationErrors(glbOf(asset))).toEqual([]);
  });

  it('names a missing buffer', async () => {
    const json = {
      nodes: [{}],
      buffers: [{ uri: 'hero.bin', byteLength: 4 }],
      bufferViews: [{ buffer: 0, byteLength: 4 }],
    };
    await expect(new GltfFile().read(json)).rejects.toThrow(/"hero\.bin", which was not found/);
  });
});

describe('bad input', () => {
  it.each([
    [{ asset: { version: '1.0' } }, /version 1\.0/],
    [{ nodes: [] }, /no nodes/],
    [{ nodes: [{ children: [1] }, { children: [0] }] }, /never reach a root/],
    [{ nodes: [{ children: [2] }, { children: [2] }, {}] }, /two parents/],
    [{ nodes: [{ children: [7] }] }, /nodes\[7\]/],
    [{ nodes: [{ translation: [0, null, 0] }] }, /nodes\.0\.translation\.1/],
  ])('refuses %j', async (json, message) => {
    await expect(new GltfFile().read(json)).rejects.toThrow(message);
  });

  it('refuses a huge count or a huge time', async () => {
    const file = new GltfFile();
    const huge = file.accessor('VEC3', [0, 0, 0], { count: 2 ** 40 });
    await expect(file.read(moving(file, [0], huge))).rejects.toThrow(/more data than/);
    await expect(file.read(moving(file, [1e30], file.accessor('VEC3', [0, 0, 0])))).rejects.toThrow(
      /limit/,
    );
  });
});

it.each([
  ['<html>Not found</html>', 'This is not a glTF, GLB or VRM file.'],
  ['glTF and then some garbage', 'its header cannot be read'],
  ['glTF\x02\0\0\0\x18\0\0\0\x04\0\0\0JSON{"a?', 'its JSON chunk cannot be read'],
])('refuses %j in plain words', async (content, cause) => {
  await expect(readGltfBytes(Buffer.from(content))).rejects.toThrow(cause);
});

it('refuses a primitive mode that glTF does not have, which three.js cannot build', async () => {
  const file = new GltfFile();
  const attributes = { POSITION: file.accessor('VEC3', [0, 0, 0]) };
  const meshes = [{ primitives: [{ attributes, mode: 7 }] }];
  await expect(file.read({ nodes: [{ mesh: 0 }], meshes })).rejects.toThrow(/primitives.*mode/);
});
