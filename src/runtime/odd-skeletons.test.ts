import { describe, expect, it } from 'vitest';
import { bake } from '../bake/bake';
import { readAsset } from '../formats/table';
import { degreesBetween, turn } from '../testing/build';
import { GltfFile } from '../testing/gltf-file';
import { projectOf } from '../testing/library';
import { buildPmx } from '../testing/mmd-pmx';
import { SPECIMENS, TAIL, utf8 } from '../testing/specimens';
import { firstNonFinite, useFile } from '../testing/use-file';
import { createLibrary, memoryHost } from './library';

const EXPORTS = ['glb', 'vrma', 'bvh', 'json', 'vmd', 'vpd'] as const;

/** The specimen, with the nodes whose names match changed. */
function altered(name: 'a.gltf' | 'a.vrm', nodes: RegExp, change: object): Uint8Array {
  const json = JSON.parse(new TextDecoder().decode(SPECIMENS[name]));
  for (const node of json.nodes) if (nodes.test(node.name)) Object.assign(node, change);
  return utf8(JSON.stringify(json));
}

async function exported(model: Uint8Array, format: (typeof EXPORTS)[number]): Promise<Uint8Array> {
  const library = createLibrary(memoryHost(new Map([['model', model]])));
  const project = projectOf('model', [{ strips: [{}] }]);
  return (await bake(library, project, { name: 'out', format, physics: false })).files[0].bytes;
}

describe.each<[string, RegExp, object]>([
  ['a bone of no length', /leftLowerArm/, { translation: [0, 0, 0] }],
  ['legs of no length', /LowerLeg|Foot/, { translation: [0, 0, 0] }],
  ['no length at all', /./, { translation: [0, 0, 0] }],
  ['a limb of zero scale', /leftUpperArm|leftUpperLeg/, { scale: [0, 0, 0] }],
  ['hips of zero scale', /hips/, { scale: [0, 0, 0] }],
  ['flattened hips', /hips/, { scale: [1, 0, 1] }],
  ['mirrored hips', /hips/, { scale: [-1, 1, 1] }],
  ['a limb turned inside out', /leftUpperArm/, { scale: [-1, -1, -1] }],
  ['a matrix of zeros', /spine/, { matrix: Array(16).fill(0) }],
  ['quaternions of no length', /./, { rotation: [0, 0, 0, 0] }],
  ['one name for every bone', /./, { name: 'bone' }],
])('a model with %s', (_, nodes, change) => {
  it.each(['a.gltf', 'a.vrm'] as const)('plays and lends its motion as %s', async (name) => {
    const frames = await useFile(name, altered(name, nodes, change)).catch((error) => {
      // Without names or shape there is nothing to retarget by.
      expect([name, error.code]).toEqual(['a.gltf', 'no-match']);
    });
    expect(firstNonFinite(frames)).toBeUndefined();
  });

  it('exports files that can be read again', async () => {
    for (const format of EXPORTS) {
      const asset = await readAsset(
        await exported(altered('a.vrm', nodes, change), format),
        format,
      );
      expect(
        asset.warnings.map(({ code }) => code),
        format,
      ).not.toContain('keys-repaired');
      expect(firstNonFinite([asset.rig, asset.clips]), format).toBeUndefined();
    }
  });
});

it('takes a quaternion of any length for the rotation that it stands for', async () => {
  const file = new GltfFile();
  const long = (degrees: number): number[] => turn('y', degrees).map((part) => 3 * part);
  const bytes = file.bytes({
    nodes: [
      { name: 'hips', rotation: long(90), children: [1] },
      { name: 'spine', translation: [0, 0, 1] },
    ],
    animations: [file.animation('', [[1, 'rotation', [0, 0.6], [0, 0, 0, 0.1, ...long(60)]]])],
  });
  const [, atHalf] = await useFile('a.gltf', bytes);
  expect(atHalf.bones[1].position[0]).toBeCloseTo(1, 6);
  expect(degreesBetween(atHalf.bones[1].rotation, turn('y', 120))).toBeLessThan(0.01);
});

it('refuses a cycle of bones by name', async () => {
  const gltf = new GltfFile().bytes({ nodes: [{ name: 'a', children: [1] }, { children: [0] }] });
  await expect(readAsset(gltf, 'a.gltf')).rejects.toThrow('bone "a" never reach a root');
  const pmx = buildPmx({ bones: ['b', 'a'].map((parent, i) => ({ name: 'ab'[i], parent })) });
  await expect(readAsset(pmx, 'a.pmx')).rejects.toThrow('bone "a" never reach a root');
});

describe.each(['__proto__', 'constructor', 'toString'])('the name %s', (odd) => {
  const renamed = (name: 'a.bvh' | 'ascii.fbx' | 'a.dae' | 'a.gltf'): Uint8Array =>
    utf8(new TextDecoder().decode(SPECIMENS[name]).replace(/しっぽ 1|smile|Step/g, odd));

  it.each(['a.bvh', 'ascii.fbx', 'a.dae', 'a.gltf'] as const)(
    'is only a name in %s',
    async (name) => {
      const plain = JSON.stringify((await useFile(name, SPECIMENS[name]))[1]);
      const frames = JSON.stringify((await useFile(name, renamed(name)))[1]);
      expect(frames.replaceAll(odd, TAIL).replaceAll('smile', TAIL)).toBe(
        plain.replaceAll('smile', TAIL),
      );
    },
  );

  it.each(['glb', 'bvh', 'json'] as const)('is written to %s', async (format) => {
    const bytes = await exported(renamed('a.gltf'), format);
    const { rig } = await readAsset(bytes, `out.${format}`);
    expect([...rig.nodes, ...rig.morphs].map(({ name }) => name)).toContain(odd);
  });
});

it.each(['bvh', 'vpd', 'json'] as const)(
  'no name can add syntax or escapes to %s',
  async (format) => {
    const name = 'a\u001b[2J\0}\n{ "\\ //\nROOT b';
    const plain = await readAsset(await exported(SPECIMENS['a.gltf'], format), format);
    const bytes = await exported(altered('a.gltf', new RegExp(TAIL), { name }), format);
    expect(bytes.filter((byte) => byte === 0x1b || byte === 0)).toHaveLength(0);
    expect((await readAsset(bytes, format)).rig.bones).toHaveLength(plain.rig.bones.length);
  },
);
