import { describe, expect, it } from 'vitest';
import { readAsset } from '../formats/table';
import { createRig } from '../rig/rig';
import { createLibrary, memoryHost } from '../runtime/library';
import { buildClip } from '../testing/build';
import { projectOf } from '../testing/library';
import { SPECIMENS } from '../testing/specimens';
import { bake } from './bake';
import { nameFace } from './face-names';
import type { ExportFormat } from './formats';

/** The morphs in an export. The glTF's own clip drives `smile`, and the pose drives the VRM's `aa`. */
async function exportedMorphs(
  model: 'a.gltf' | 'a.vrm',
  faces: Record<string, string>,
  format: ExportFormat,
): Promise<string[]> {
  const library = createLibrary(memoryHost(new Map(Object.entries(SPECIMENS))));
  const file = model === 'a.vrm' ? 'a.vpd' : model;
  const project = projectOf(model, [{ strips: [{ file }] }], {
    files: { [model]: { faces }, 'a.vpd': { faces: { あ: 'oh' } } },
  });
  const { files } = await bake(library, project, { format, name: 'out', start: 0.4 });
  const { rig, clips } = await readAsset(files[0].bytes, files[0].name);
  return clips[0].tracks
    .filter(({ channel, values }) => channel === 'morph' && values.some(Boolean))
    .map(({ target }) => rig.morphs[target].name);
}

describe("the character's face table", () => {
  it.each([
    ['vrma', 'blink'],
    ['vmd', 'まばたき'],
    ['vpd', 'まばたき'],
  ] as const)('names a morph in a %s', async (format, expected) => {
    expect(await exportedMorphs('a.gltf', { smile: 'blink' }, format)).toEqual([expected]);
  });

  it("does not rename a VRM's own expressions", async () => {
    expect(await exportedMorphs('a.vrm', { aa: 'oh' }, 'vrma')).toEqual(['aa']);
  });

  it('stops a morph from keeping a standard name that the table maps to another shape', () => {
    const rig = createRig([], { morphs: [{ name: 'blink' }] });
    const { tracks } = buildClip(rig, { 'blink.morph': [[0, 1]] });
    const nameSet = { format: 'VRMA', names: ['blink'], accepts: () => true, clamps: true };
    const face = nameFace({ rig, settings: { faces: { blink: 'aa' } } }, tracks, nameSet);
    expect(face).toMatchObject({ tracks: [], warnings: [{ code: 'morphs-not-carried' }] });
  });
});
