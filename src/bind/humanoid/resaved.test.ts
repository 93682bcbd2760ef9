import { Matrix4 } from 'three';
import { describe, expect, it } from 'vitest';
import { createNode, createRig } from '../../rig/rig';
import { createWorld, worldMatrix } from '../../rig/world';
import { fitted, imported, rewrite } from '../../testing/bodies';
import { buildClip, degreesBetween, turn } from '../../testing/build';
import { GltfFile } from '../../testing/gltf-file';
import { playJoints } from '../../testing/likeness';
import { templateRig } from '../retarget/template';
import { interpretRig } from './interpret';
import { readBoneNames } from './names';

/** Files as Blender and converters save them again. The body's hip joints stand 0.94 high. */

const body = templateRig('normalised', 1);
const swing = (from, to) => [from, to, from].map((q, i) => [i / 2, q]);
const still = turn('x', 0);
const STEPS = {
  'leftUpperLeg.rotation': swing(still, turn('x', -50)),
  'leftLowerLeg.rotation': swing(still, turn('x', 80)),
  'rightUpperLeg.rotation': swing(turn('x', -50), still),
  'rightLowerLeg.rotation': swing(turn('x', 80), still),
};
const walk = buildClip(body, STEPS);
const MID_STEP = { leftUpperLeg: turn('x', -30), leftLowerLeg: turn('x', 50) };

const stated = { unit: true, up: true, roles: false };
const read = (rig, clips, isCharacter = false) =>
  interpretRig({ rig, clips, stated, isCharacter }, {});
const standing = ({ rig }) => rig.stance.pelvis;

describe('a motion saved in mid-step', () => {
  const { rig, clip } = rewrite(body, walk, { rest: MID_STEP });

  it('finds its floor without the leaf bones', () => {
    const leaves = ['leftToes', 'rightToes'].map((role) =>
      createNode(`${role}_end`, body.roles[role], { position: [0, 0, 0.3] }),
    );
    const leafy = createRig([...rig.nodes, ...leaves]);
    expect(standing(read(leafy, [clip]))[1]).toBeCloseTo(standing(read(rig, [clip]))[1], 5);
  });

  it('finds the floor under high ankles with no toes', () => {
    const nodes = rig.nodes.map((n) => (n.name.endsWith('Toes') ? createNode('', -1) : n));
    const lifted = buildClip(body, { ...STEPS, 'hips.position': [[0, [0, 1.12, 0]]] });
    const file = rewrite(body, lifted, { rest: MID_STEP });
    expect(standing(read(createRig(nodes), [file.clip]))[1]).toBeCloseTo(1.06, 1);
  });

  it('takes no evidence from takes that hold the body still', () => {
    const nod = buildClip(rig, { 'head.rotation': swing(turn('x', 40), turn('x', 40)) });
    const { head } = read(rig, [nod, nod, nod, clip]).rig.stance.rotations;
    expect(degreesBetween(head)).toBeLessThan(1);
  });

  it('stands up if its stated up axis is wrong', () => {
    const file = rewrite(body, walk, { rest: MID_STEP, axes: turn('x', 90) });
    expect(read(file.rig, [file.clip]).assumptions.up.value).toBe('+z');
  });

  it.each([
    ['is turned round if it is made facing back', [0, 1, 0], '-z'],
    ['keeps its heading if it only faces back somewhere in a room', [2, 1, 1], '+z'],
  ])('%s', (_, place, facing) => {
    const placed = buildClip(body, { ...STEPS, 'hips.position': [[0, place]] });
    const file = rewrite(body, placed, { rest: MID_STEP, axes: turn('y', 180) });
    expect(read(file.rig, [file.clip]).assumptions.facing.value).toBe(facing);
  });
});

describe('a character', () => {
  const { rig, clip } = rewrite(body, walk, {});
  const withHips = (hips) => createRig(rig.nodes.with(0, { ...rig.nodes[0], ...hips }));

  it.each([
    ['with its hips at the origin', { position: [0, 0, 0] }],
    ['on its back', { position: [0, 0, 1], rotation: turn('x', 90) }],
  ])('that rests %s stands where its motion does', (_, hips) => {
    const [x, y, z] = standing(read(withHips(hips), [clip], true));
    expect(Math.hypot(x, y - 0.94, z)).toBeLessThan(0.03);
  });

  it('is not measured by a bind pose whose collarbones it has left far behind', () => {
    const drooping = rewrite(body, walk, { rest: { ...MID_STEP, leftShoulder: turn('z', -60) } });
    const input = {
      rig: drooping.rig,
      clips: [],
      stated,
      isCharacter: true,
      bindPoses: [rig.nodes],
    };
    expect(interpretRig(input, {}).assumptions.rest.value).toBe('posed');
  });

  it.each([
    ["the scene's space", 0],
    ["its mesh's space", 90],
  ])('in a posed glTF is measured by its skin, bound in %s', async (_, degrees) => {
    const posed = rewrite(body, walk, { rest: { ...MID_STEP, head: turn('x', 25) } }).rig;
    const toMesh = new Matrix4().makeRotationX((degrees * Math.PI) / 180);
    const file = new GltfFile();
    const joints = [...body.nodes.keys()];
    const bound = createWorld(body);
    const inverses = joints.flatMap(
      (n) => worldMatrix(bound, n).invert().multiply(toMesh).elements,
    );
    const nodes = posed.nodes.map(({ name, position, rotation }, n) => ({
      name,
      translation: position,
      rotation,
      children: joints.filter((child) => posed.nodes[child].parent === n),
    }));
    const asset = await file.read({
      nodes: [...nodes, { mesh: 0, skin: 0, rotation: turn('x', degrees) }],
      meshes: [file.mesh('Body', [], 1, true)],
      skins: [{ joints, inverseBindMatrices: file.accessor('MAT4', inverses) }],
    });
    const { rig: found, assumptions } = interpretRig({ ...asset, isCharacter: true }, {});
    expect(assumptions.rest.value).toBe('tPose');
    expect(degreesBetween(found.stance.rotations.head)).toBeLessThan(0.1);
    expect(found.stance.pelvis[1]).toBeCloseTo(0.94, 4);
  });
});

describe('the same skeleton with other bone axes', () => {
  const tail = [
    createNode('tail', 0, { position: [0, 0, -0.1] }),
    createNode('tailTip', body.nodes.length, { position: [0, 0, -0.5] }),
  ];
  const tailed = createRig([...body.nodes, ...tail], { roles: body.roles });
  const wag = buildClip(tailed, { ...STEPS, 'tail.rotation': [[0, turn('y', 90)]] });
  const { rig, clip } = rewrite(tailed, wag, { rolled: true, unitsPerMetre: 100 });
  const withTip = { ...tailed, roles: { ...body.roles, jaw: body.nodes.length + 1 } };

  it('plays bone by bone, those with no role too', () => {
    const [{ jaw: tip }] = playJoints(withTip, fitted(clip, imported(rig, [clip]), tailed), [0]);
    expect(tip.toArray()).toEqual([-0.5, 1, -0.1].map((value) => expect.closeTo(value, 4)));
  });

  it('goes through roles once a bone map disagrees', () => {
    const settings = { bones: { jaw: 'tailTip' } };
    const { tracks } = fitted(clip, imported(rig, [clip]), withTip, settings);
    const { values } = tracks.find(({ target }) => tailed.nodes[target].name === 'tail');
    expect(degreesBetween(values.slice(0, 4))).toBeLessThan(1e-3);
  });
});

it("reads VRM's finger names in lower case", () => {
  expect(readBoneNames(['leftindexproximal'])).toMatchObject([{ part: 'index', side: 'left' }]);
});
