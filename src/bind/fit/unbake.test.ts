import { describe, expect, it } from 'vitest';
import { bake } from '../../bake/bake';
import { describeFrames, type Frame } from '../../runtime/frames';
import { createLibrary, memoryHost } from '../../runtime/library';
import { loadCharacter } from '../../runtime/load';
import { degreesBetween, turn } from '../../testing/build';
import { hasCorpus } from '../../testing/corpus';
import { corpusBytes } from '../../testing/exports';
import { projectOf } from '../../testing/library';
import { buildPmx, legBones } from '../../testing/mmd-pmx';
import { buildVmd } from '../../testing/mmd-vmd';

type Format = 'bvh' | 'glb' | 'json';

/** A frame of a VMD on a PMX, and the same frame of its export on that PMX. */
async function thereAndBack(pmx: Uint8Array, vmd: Uint8Array, format: Format): Promise<Frame[]> {
  const files = new Map(Object.entries({ 'a.pmx': pmx, 'a.vmd': vmd }));
  const library = createLibrary(memoryHost(files));
  const [there, back] = ['a.vmd', 'back'].map((file) =>
    projectOf('a.pmx', [{ strips: [{ file }] }]),
  );
  const baked = await bake(library, there, { name: 'back', format, physics: false });
  files.set('back', baked.files[0].bytes);
  const loaded = await Promise.all([there, back].map((each) => loadCharacter(library, each)));
  return loaded.flatMap((character) => describeFrames(character, [0.5]));
}

describe.each<Format>(['bvh', 'glb', 'json'])('a %s export, back on its PMX', (format) => {
  it('applies append bones and bone morphs once', async () => {
    const bones = legBones();
    const pmx = buildPmx({
      vertices: [0, 1, 2].map((x) => ({ position: [x, x * x, 0] })),
      indices: [0, 1, 2],
      materials: [{ indexCount: 3 }],
      bones: [
        ...bones,
        {
          name: 'half',
          parent: 'センター',
          append: { source: '上半身', ratio: 0.5, flags: 0x300 },
        },
        { name: 'quarter', parent: 'センター', append: { source: 'half', ratio: 0.5 } },
        { name: 'jaw', parent: 'センター' },
      ],
      morphs: [{ name: 'open', kind: 2, items: [[bones.length + 2, [0, 1, 0, ...turn('z', 30)]]] }],
    });
    const key = { name: '上半身', frame: 15, rotation: turn('z', 40), position: [2, 0, 0] };
    const vmd = buildVmd({ bones: [{ name: '上半身' }, key], morphs: [['open', 0, 1]] });
    const [, back] = await thereAndBack(pmx, vmd, format);
    const [half, quarter, jaw] = back.bones.slice(-3);
    expect(degreesBetween(half.rotation, turn('z', 20))).toBeLessThan(0.01);
    expect(half.position[0]).toBeCloseTo(0.08, 4);
    expect(degreesBetween(quarter.rotation, turn('z', 10))).toBeLessThan(0.01);
    expect(degreesBetween(jaw.rotation, turn('z', 30))).toBeLessThan(0.01);
    expect(jaw.position[1]).toBeCloseTo(0.08, 4);
  });

  it.skipIf(!hasCorpus)('turns every bone of a real model as the VMD did', async () => {
    const vmd = corpusBytes('motions/vmd/run_H01_f0-24.vmd');
    const [there, back] = await thereAndBack(
      corpusBytes('models/gene/Gene_light.pmx'),
      vmd,
      format,
    );
    const strays = there.bones
      .map(
        ({ name, rotation }, i) =>
          [name, degreesBetween(rotation, back.bones[i].rotation)] as const,
      )
      .filter(([, degrees]) => degrees > 0.5);
    expect(strays).toEqual([]);
  });
});
