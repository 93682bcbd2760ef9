import { readFileSync } from 'node:fs';
import { PmdReader } from 'babylon-mmd/esm/Loader/Parser/pmdReader';
import { PmxReader } from 'babylon-mmd/esm/Loader/Parser/pmxReader';
import { describe, expect, it } from 'vitest';
import { corpusPath, hasCorpus } from '../../testing/corpus';
import { readPmd } from '../pmd/read';
import { readPmx } from '../pmx/read';
import type { MeshSurface } from '../surface';
import { readVmd } from '../vmd/read';
import { readVpd } from '../vpd/read';

const load = (path: string): Uint8Array<ArrayBuffer> =>
  new Uint8Array(readFileSync(corpusPath(path)));
const mirrored = ([x, y, z]: readonly number[]): number[] => [x, y, 0 - z];

describe.skipIf(!hasCorpus)('real MMD files', () => {
  it.each([
    ['gene/Gene_light.pmx', 0, []],
    ['appearance-miku/Appearance Miku_BDEF_mod-v04.pmx', 4211, ['bad-number']],
    ['mokou/mokou_A.pmd', 0, []],
  ])('reads %s as babylon-mmd does', async (path, sdefVertices, codes) => {
    const bytes = load(`models/${path}`);
    const isPmd = path.endsWith('.pmd');
    const theirs = await (isPmd ? PmdReader : PmxReader).ParseAsync(bytes.buffer);
    const { rig, surface, warnings } = await (isPmd ? readPmd : readPmx)(bytes, {
      resolve: async () => Uint8Array.of(1),
    });
    const [mesh] = (surface as MeshSurface).meshes;
    const names = (parts: readonly { name: string }[] = []): string[] => parts.map((p) => p.name);
    expect(warnings.map(({ code }) => code)).toEqual(codes);
    expect(names(rig.nodes).sort()).toEqual(names(theirs.bones).sort());
    expect(names(rig.morphs)).toEqual(names(theirs.morphs));
    expect(names(rig.mmd?.bodies)).toEqual(names(theirs.rigidBodies));
    expect(rig.mmd?.joints.map((joint) => joint.position)).toEqual(
      theirs.joints.map((joint) => mirrored(joint.position)),
    );
    expect(mesh.positions.join()).toBe(theirs.vertices.flatMap((v) => mirrored(v.position)).join());
    expect(mesh.groups.map(({ count }) => count)).toEqual(
      theirs.materials.map((m) => m.indexCount),
    );
    expect(mesh.skin?.sdef?.vertices.length ?? 0).toBe(sdefVertices);
  });

  it('reads a dance, a camera and a pose', () => {
    const dance = readVmd(load('motions/vmd/wavefile_v2.vmd'));
    expect([dance.rig.nodes.length, dance.rig.morphs.length]).toEqual([140, 31]);
    expect(dance.clips[0]).toMatchObject({ durationSeconds: 2809 / 30, switches: [] });
    const camera = readVmd(load('motions/vmd/wavefile_camera.vmd'));
    expect(camera).toMatchObject({ clips: [], warnings: [{ code: 'camera-only' }] });
    const pose = readVpd(load('motions/vpd/keitel_09.vpd'));
    expect([pose.rig.nodes.length, pose.warnings.length]).toEqual([93, 0]);
  });
});
