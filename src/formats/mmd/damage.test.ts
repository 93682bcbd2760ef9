import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { encodeShiftJis } from '../../core/mmd/shift-jis';
import { solveMmdMotion } from '../../core/mmd/solve';
import { InputError } from '../../core/problem';
import { filesNamed } from '../../testing/mmd-bytes';
import { playMmd } from '../../testing/mmd-play';
import { buildPmd } from '../../testing/mmd-pmd';
import { buildPmx, legBones } from '../../testing/mmd-pmx';
import { buildVmd } from '../../testing/mmd-vmd';
import type { Asset, Reader } from '../asset';
import { readPmd } from '../pmd/read';
import { readPmx } from '../pmx/read';
import { readVmd } from '../vmd/read';
import { readVpd } from '../vpd/read';

const physics = {
  bodies: [{ name: 'a', bone: 0 }, { name: 'b' }],
  joints: [{ name: 'j', bodies: [0, 1] as [number, number] }],
};
const PMX = buildPmx({
  vertices: [0, 1, 2].map((x) => ({ position: [x, 0, 0], bones: [0, 1], weights: [0.5] })),
  indices: [0, 1, 2],
  textures: ['a.png'],
  materials: [{ indexCount: 3, texture: 0 }],
  bones: legBones(),
  morphs: [
    { name: 'あ', kind: 0, items: [[1, [1]]] },
    { name: 'bone', kind: 2, items: [[4, [0, 1, 0, 0.1, 0, 0, 1]]] },
    { name: 'vertex', kind: 1, items: [[0, [1, 1, 1]]] },
  ],
  ...physics,
});
const PMD = buildPmd({
  bones: ['左足', '左ひざ', '左足首']
    .map((name, i) => ({ name, parent: i - 1, position: [0, -i, 0] }))
    .concat({ name: '左足ＩＫ', parent: -1, position: [0, -2, 0] }),
  iks: [{ goal: 3, effector: 2, links: [1, 0] }],
  morphs: ['base', 'あ'].map((name) => ({ name, panel: 3, items: [[0, [1, 1, 1]]] })),
  trailer: physics,
});
const VMD = buildVmd({
  bones: [{ name: '左足ＩＫ' }, { name: '左足ＩＫ', frame: 2, position: [0, 1, -1] }],
  morphs: [['あ', 1, 1]],
  ik: [[0, { 左足ＩＫ: true }]],
});
const VPD = encodeShiftJis(
  'Vocaloid Pose Data file\na.osm;\n1;\nBone0{左足ＩＫ\n0,1,2;\n0,0,0,1;\n}\nMorph0{あ\n1;\n}\n',
);

function isAllFinite(value: unknown): boolean {
  if (typeof value === 'number') return Number.isFinite(value);
  return typeof value !== 'object' || value === null || Object.values(value).every(isAllFinite);
}

describe.each<[string, Reader, Uint8Array]>([
  ['PMX', readPmx, PMX],
  ['PMD', readPmd, PMD],
  ['VMD', readVmd, VMD],
  ['VPD', readVpd, VPD],
])('a damaged %s', (_, read, whole) => {
  /** Whatever is accepted must also play, with a sound model or motion as its partner. */
  async function expectRefusedOrPlayable(bytes: Uint8Array): Promise<void> {
    let asset: Asset;
    try {
      asset = await read(bytes, filesNamed());
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
      return;
    }
    expect(isAllFinite(asset)).toBe(true);
    const isModel = asset.rig.kind === 'skeleton';
    const { rig } = isModel ? asset : await readPmx(PMX, filesNamed());
    const motion = isModel ? readVmd(VMD) : asset;
    for (const full of motion.clips) {
      const start = { ...full, durationSeconds: Math.min(full.durationSeconds, 0.1) };
      const { clip } = solveMmdMotion(start, motion.rig, rig, { ik: true, skipRest: false });
      expect(playMmd(rig, clip)(1).pose.values.every(Number.isFinite)).toBe(true);
    }
  }

  it('is refused or playable wherever it is cut', async () => {
    for (let length = 0; length <= whole.length; length++) {
      await expectRefusedOrPlayable(whole.subarray(0, length));
    }
  });

  it('is refused or playable whichever bytes change', async () => {
    const byte = fc.oneof(fc.nat(255), fc.constantFrom(0, 1, 0x7f, 0x80, 0xff));
    const changes = fc.array(fc.tuple(fc.noBias(fc.nat(whole.length - 1)), byte), { maxLength: 6 });
    await fc.assert(
      fc.asyncProperty(changes, (list) => {
        const bytes = whole.slice();
        for (const [at, value] of list) bytes[at] = value;
        return expectRefusedOrPlayable(bytes);
      }),
      { numRuns: 400 },
    );
  });
});
