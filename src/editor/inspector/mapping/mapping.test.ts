import { describe, expect, it, vi } from 'vitest';
import { render } from '../../../base/text';
import { interpretRig } from '../../../bind/humanoid/interpret';
import { createProject } from '../../../project/create';
import { createPreset, presetFits, presetJson, presetSettings } from '../../../project/preset';
import { ROLES, type Role } from '../../../rig/roles';
import type { FileSettings } from '../../../rig/settings';
import { listPresets, storePreset } from '../../../storage/presets';
import { type BoneRow, buildRig, humanoidRows, nodeNamed } from '../../../testing/build';
import { openHeadless } from '../../../testing/editor';
import { buildMixamo } from '../../../testing/mixamo';
import { roleName } from '../../locale/bone-names';
import { assignRole, assignShape } from '../../state/edits/file-settings';
import { type DiagramPoint, neighbour } from './diagram';

const RIG = buildRig([...humanoidRows(), ['extra', 'chest', [0, 0.1, 0]]], ['grin']);
const EXTRA = nodeNamed(RIG, 'extra');
const FILE = { path: 'm', rig: RIG };
const BLANK = createProject('m');

function mapped(settings: FileSettings): typeof RIG {
  const stated = { unit: true, up: true, roles: false };
  return interpretRig({ rig: RIG, clips: [], stated, isCharacter: true }, settings).rig;
}

describe('corrections', () => {
  it('leave nothing behind once they are reset', () => {
    const set = assignShape(assignRole(BLANK, FILE, 'neck', EXTRA), 'm', 'grin', 'smile');
    expect(set.files.m).toEqual({ bones: { neck: 'extra' }, faces: { grin: 'smile' } });
    const reset = assignShape(assignRole(set, FILE, 'neck', undefined), 'm', 'grin', undefined);
    expect(reset.files.m).toStrictEqual({});
  });

  it('give a bone to the role that took it last', () => {
    const project = assignRole(assignRole(BLANK, FILE, 'neck', EXTRA), FILE, 'upperChest', EXTRA);
    const { roles } = mapped(project.files.m);
    expect([roles.upperChest, roles.neck]).toEqual([EXTRA, undefined]);
  });

  it.each(['constructor', '__proto__'])('are kept for a file and a morph named %s', (name) => {
    const { files } = assignShape(BLANK, name, name, 'smile');
    expect(JSON.stringify(files)).toBe(`{"m":{},"${name}":{"faces":{"${name}":"smile"}}}`);
  });

  it('number a bone whose name is empty or repeated', () => {
    const rig = buildRig(['a', 'b', 'b', ''].map((name) => [name, null, [0, 0, 0]]));
    const entry = (node: number): unknown =>
      assignRole(BLANK, { path: 'm', rig }, 'hips', node).files.m.bones?.hips;
    expect([0, 1, 2, 3].map(entry)).toEqual(['a', 2, 3, 4]);
  });
});

describe('presets', () => {
  const settings: FileSettings = {
    bones: { neck: 'extra' },
    faces: { grin: 'smile', other: 'aa' },
  };
  const preset = createPreset('Mine', mapped(settings), settings);

  it('fit a skeleton that has their bones, whatever else it has', () => {
    expect(presetFits(preset, buildRig(humanoidRows()))).toBe(false);
    const rows = ['hair', 'extra'].map((name): BoneRow => [name, 'head', [0, 1, 0]]);
    expect(presetFits(preset, buildRig([...humanoidRows(), ...rows]))).toBe(true);
    const numbered = { ...preset, bones: { hips: 1 } };
    expect(presetFits(numbered, RIG)).toBe(true);
    expect(presetFits(numbered, buildRig(humanoidRows()))).toBe(false);
  });

  it('write only what differs, and only morphs that the file has', () => {
    const expected = { bones: { neck: 'extra' }, faces: { grin: 'smile' } };
    expect(presetSettings(preset, mapped({}), {})).toEqual(expected);
  });

  it('undo earlier corrections', () => {
    const wrong: FileSettings = { bones: { jaw: 'head', leftToes: null } };
    const fixed = { ...wrong, ...presetSettings(preset, mapped(wrong), wrong) };
    expect(mapped(fixed).roles).toEqual(mapped(settings).roles);
  });

  it('arrive as files, and are offered to all the files that they fit in one step', async () => {
    const editor = await openHeadless();
    await editor.drop({ 'a.fbx': buildMixamo(), 'b.fbx': buildMixamo({ skin: false }) });
    const own = createPreset('Mine', editor.content.getState().files['a.fbx'].rig, {});
    delete own.bones.leftToes;
    await editor.drop({ 'x.bonemap.json': presetJson(own), 'y.json': '{"kasaneBoneMap":1}' });
    expect(listPresets()).toEqual([own]);
    expect(editor.said()).toContain(': Your bone map "Mine" fits 2 files.');
    expect(editor.said()).toContainEqual(expect.stringMatching(/^y\.json: .*fault in name/));
    editor.notices.getState().notices.at(-1)?.offer?.run();
    const corrected = { bones: { leftToes: null } };
    expect(editor.project().files).toMatchObject({ 'a.fbx': corrected, 'b.fbx': corrected });
    expect(editor.document.getState().past).toHaveLength(2);
  });

  it('are offered to a file that comes in the same drop', async () => {
    const editor = await openHeadless();
    const own = { kasaneBoneMap: 1, name: 'Mine', boneCount: 1, bones: { hips: 'mixamorig:Hips' } };
    await editor.drop({ 'a.fbx': buildMixamo(), 'x.bonemap.json': JSON.stringify(own) });
    expect(editor.said()).toContain('a.fbx: Your bone map "Mine" fits this skeleton.');
  });

  it('say so when the browser will not keep them', async () => {
    await openHeadless();
    vi.stubGlobal('localStorage', undefined);
    expect(() => storePreset(preset)).toThrow(/full or blocked/);
  });
});

describe('the diagram', () => {
  it.each(['hips', 'leftLittleDistal'] as const)(
    'leads from %s to every joint by arrows',
    (from) => {
      const ways: DiagramPoint[] = [
        [1, 0],
        [-1, 0],
        [0, 1],
        [0, -1],
      ];
      const reached = new Set<Role>([from]);
      for (const role of reached) for (const way of ways) reached.add(neighbour(role, way) ?? role);
      expect(ROLES.filter((role) => !reached.has(role))).toEqual([]);
    },
  );

  it('has a name of its own for each', () => {
    const names = ROLES.map((role) => render(roleName(role)));
    expect(new Set(names).size).toBe(55);
    expect(render(roleName('rightRingIntermediate'))).toBe('Right ring finger 2');
  });
});
