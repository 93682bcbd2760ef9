import { describe, expect, it } from 'vitest';
import { EXPORT_FORMAT_NAMES } from '../../bake/formats';
import { bindMotion, createLibrary, memoryHost } from '../../runtime/library';
import { hasCorpus } from '../../testing/corpus';
import { corpusBytes, exportProject } from '../../testing/exports';
import { corpusLibrary, projectOf } from '../../testing/library';
import { buildVmd } from '../../testing/mmd-vmd';

const GENE = 'models/gene/Gene_light.pmx';
const MOKOU = 'models/mokou/mokou_A.pmd';
const GODETTE = 'models/godette/Godette_vrm_v4.vrm';
const COWBOY = 'models/cowboy/model.dae';

/** Whether `fitBody` applies to a file's clip on a corpus model, which may be given another name. */
async function isFitted({ name, bytes }, model: string, modelName?: string): Promise<boolean> {
  const file = await createLibrary(memoryHost(new Map([[name, bytes]]))).load(name);
  let { rig } = (await corpusLibrary().load(model)).asset;
  if (modelName !== undefined) rig = { ...rig, mmd: { ...rig.mmd, name: modelName } };
  const motion = { file, settings: {}, clip: file.summary.clips[0] };
  const { report } = bindMotion(motion, { rig, settings: {} }, { ik: true });
  return report.isForAnotherBody ?? false;
}

async function exportOf(model: string, format) {
  const strips = [{ file: 'motions/vmd/run_H01_f0-24.vmd' }];
  const project = projectOf(model, [{ strips }], { duration: 0.1 });
  return (await exportProject(project, { format, animationOnly: true })).files[0];
}

describe.skipIf(!hasCorpus)('an export', () => {
  it.each([
    [GODETTE, GENE],
    [GENE, MOKOU],
    [COWBOY, 'models/cool-loops/cool_loops.vrm'],
  ])('of %s is fitted to %s, and not to its own character', async (own, other) => {
    for (const format of EXPORT_FORMAT_NAMES) {
      const file = await exportOf(own, format);
      expect([await isFitted(file, own), await isFitted(file, other)], format).toEqual([
        false,
        true,
      ]);
    }
  });

  it.each(['vmd', 'vpd'])('as a %s is fitted to another model of the same name', async (format) => {
    const file = await exportOf(GODETTE, format);
    expect(await isFitted(file, GENE, 'Kasane')).toBe(true);
  });
});

describe.skipIf(!hasCorpus)('a motion for MMD', () => {
  const bones = [{ name: '左腕', frame: 0, rotation: [0, 0, 0.6, 0.8] }];

  it.each([
    ['初音ミク', '初音ミク', false],
    ['初音ミク', '初音ミクV3', true],
    ['初音ミクV3', '初音ミク', true],
    ['', '', true],
    // The header's 20 bytes end in the middle of ン, and after 改.
    ['Tda式初音ミク・アペンド', 'Tda式初音ミク・アペンド', false],
    ['Tda式初音ミク・アペンド', 'Tda式初音ミク・アナザー', true],
    ['あにまさ式初音ミク改変版', 'あにまさ式初音ミク改変版', false],
    // Shift_JIS lacks 爱.
    ['?莉希雅', '爱莉希雅', false],
  ])('that names "%s", on "%s", is fitted: %s', async (written, model, expected) => {
    const file = { name: 'a.vmd', bytes: buildVmd({ model: written, bones }) };
    expect(await isFitted(file, GENE, model)).toBe(expected);
  });

  it("names its model in 10 bytes in the format's first version", async () => {
    const file = { name: 'a.vmd', bytes: buildVmd({ model: '鏡音リン・act2', old: true, bones }) };
    expect(await isFitted(file, GENE, '鏡音リン・act2')).toBe(false);
    expect(await isFitted(file, GENE, '鏡音レン・act2')).toBe(true);
  });

  it('is not fitted to the model that MMD saved it for', async () => {
    const vmd = { name: 'a.vmd', bytes: corpusBytes('motions/vmd/gene_02_laugh.vmd') };
    expect([await isFitted(vmd, GENE), await isFitted(vmd, MOKOU)]).toEqual([false, true]);
    const vpd = { name: 'a.vpd', bytes: corpusBytes('motions/vpd/keitel_01.vpd') };
    expect([await isFitted(vpd, GENE, '初音ミク'), await isFitted(vpd, GENE)]).toEqual([
      false,
      true,
    ]);
  });

  it('is not fitted if it moves only the face', async () => {
    const bytes = buildVmd({ morphs: [['あ', 0, 1]] });
    expect(await isFitted({ name: 'a.vmd', bytes }, GENE)).toBe(false);
  });
});
