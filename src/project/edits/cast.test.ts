import { describe, expect, it } from 'vitest';
import { createNode, createRig, type Rig } from '../../rig/rig';
import { restoreProject } from '../restore';
import { saveProject } from '../save';
import type { Project, ProjectFile } from '../schema';
import {
  addCharacter,
  borrowLayers,
  canBorrow,
  removeCharacter,
  renameCharacter,
  replaceModel,
} from './cast';

const chain = (names: string[], roles: Rig['roles']): Rig =>
  createRig(
    names.map((name, i) => createNode(name, i - 1)),
    { roles },
  );

const RIGS: Record<string, Rig> = {
  'a.fbx': chain(['Root', 'Pelvis', 'Torso', 'Shoulder', 'Cape', 'Hat'], {
    hips: 1,
    spine: 2,
    leftShoulder: 3,
  }),
  'b.pmx': chain(['Pelvis', 'Hat', '上半身', 'Shoulder'], { hips: 0, spine: 2, leftUpperArm: 3 }),
};
const rigOf = (model: string): Rig => RIGS[model];

const castOf = (...characters: ProjectFile['characters']): Project =>
  restoreProject({ kasane: 1, characters });

describe('replacing a model', () => {
  it.each<[string | number, string | number]>([
    [3, 'spine'],
    [6, 'Hat'],
    [5, 'Cape'],
    ['Torso', 'spine'],
    ['Pelvis', 'Pelvis'],
    ['Shoulder', 'leftShoulder'],
    ['Root', 'hips'],
    ['head', 'head'],
    ['Unknown', 'Unknown'],
    [-1, -1],
    [0, 0],
  ])('turns the mask entry %s into %s', (before, after) => {
    const project = castOf({ model: 'a.fbx', layers: [{ mask: { list: [before] } }] });
    const [{ layers }] = replaceModel(project, 0, 'b.pmx', rigOf).characters;
    expect(layers[0].mask).toEqual({ list: [after] });
  });

  it('keeps clips, weights, poses and props', () => {
    const project = castOf({
      model: 'a.fbx',
      props: [{ model: 'cup.glb', bone: 3 }],
      layers: [
        {
          mask: { notlist: [6], weights: { 3: 0.5 } },
          strips: [{ clip: 'Walk' }, { file: 'run.bvh' }, { pose: { 3: [10, 0, 0] } }],
          cues: [{ event: 1, clip: 'Wave' }],
        },
      ],
    });
    const saved = saveProject(replaceModel(project, 0, 'b.pmx', rigOf));
    expect(Object.keys(saved.files ?? {}).sort()).toEqual(['a.fbx', 'b.pmx']);
    expect(saved.characters[0]).toMatchObject({
      model: 'b.pmx',
      props: [{ bone: 'spine' }],
      layers: [
        {
          mask: { notlist: ['Hat'], weights: { spine: 0.5 } },
          strips: [
            { file: 'a.fbx', clip: 'Walk' },
            { file: 'run.bvh' },
            { pose: { spine: [10, 0, 0] } },
          ],
          cues: [{ file: 'a.fbx', clip: 'Wave' }],
        },
      ],
    });
  });
});

describe('a cast', () => {
  const lead = castOf({ model: 'a.fbx', layers: [{ mask: { list: [3] }, strips: [{}] }] });
  const trio = [1, 2].reduce(
    (project, index) => borrowLayers(addCharacter(project, 'b.pmx', 'Base'), index, index - 1),
    lead,
  );
  const links = ({ characters }: Project) => characters.map((c) => [c.name, c.layersFrom]);

  it('gives new characters unique names and positions, and names a lender', () => {
    expect(links(trio)).toEqual([
      ['a', undefined],
      ['b', 'a'],
      ['b 2', 'b'],
    ]);
    expect(trio.characters.map(({ position }) => position[0])).toEqual([0, 1.2, 2.4]);
  });

  it('cannot be made into a cycle', () => {
    expect([0, 1, 2].map((lender) => canBorrow(trio, 1, lender))).toEqual([true, false, false]);
    expect(borrowLayers(trio, 0, 2)).toBe(trio);
  });

  it('keeps its links through a rename, even to a taken name or none', () => {
    expect(links(renameCharacter(trio, 0, 'Hero'))[1]).toEqual(['b', 'Hero']);
    expect(links(renameCharacter(trio, 0, 'b'))[1]).toEqual(['b', 'b 3']);
    expect(renameCharacter(trio, 0, '')).toBe(trio);
  });

  it("gives a removed lender's layers to its borrowers", () => {
    const pair = removeCharacter(trio, 0, rigOf);
    expect(links(pair)).toEqual([
      ['b', undefined],
      ['b 2', 'b'],
    ]);
    expect(pair.characters[0].layers).toMatchObject([
      { mask: { list: ['spine'] }, strips: [{ file: 'a.fbx' }] },
      { name: 'Base' },
    ]);
    expect(links(removeCharacter(trio, 1, rigOf))[1]).toEqual(['b 2', 'a']);
    expect(removeCharacter(lead, 0, rigOf)).toBe(lead);
  });
});
