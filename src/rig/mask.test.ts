import { expect, test } from 'vitest';
import { buildRig, humanoidRows, nodeNamed } from '../testing/build';
import { maskWeights } from './mask';

const rig = buildRig(humanoidRows(), ['aa', 'blink', 'smile']);
const passing = (mask, on = rig) => {
  const { nodes } = maskWeights(on, mask);
  return on.nodes.filter((_, node) => nodes[node] > 0).map(({ name }) => name);
};

test('no list is all bones, and an empty one is none', () => {
  expect(passing({})).toHaveLength(rig.nodes.length);
  expect(passing({ list: [] })).toEqual([]);
});

test('notlist wins at any depth, even over a deeper list entry', () => {
  expect(passing({ list: ['spine', 'head'], notlist: ['chest'] })).toEqual(['spine']);
});

test('numbers count from 1, a first -1 is all, and 0 ends a list', () => {
  expect(passing({ list: [4, 0, 1] })).toEqual(['neck', 'head']);
  expect(passing({ list: [-1], notlist: [2, 9, 16, 0, 1] })).toEqual(['hips']);
});

test('a role that the rig lacks covers the roles below it', () => {
  expect(passing({ list: ['leftShoulder'] })).toEqual(['leftUpperArm', 'leftLowerArm', 'leftHand']);
});

test('an entry that matches nothing warns', () => {
  const { warnings } = maskWeights(rig, { list: ['tail', 99], face: ['wink'] });
  expect(warnings.map(({ message }) => /"(.*)"/.exec(message)[1])).toEqual(['tail', '99', 'wink']);
  expect(maskWeights(rig, { list: [-1, 'tail', 0, 99] }).warnings).toHaveLength(1);
});

test('on an MMD model, hips covers the torso and a leg covers its D bones', () => {
  const at = [0, 0, 0];
  const mmd = buildRig([
    ['センター', null, at],
    ['下半身', 'センター', at],
    ['上半身', 'センター', at],
    ['左足', '下半身', at],
    ['左足D', '下半身', at],
    ['左足先EX', '左足D', at],
  ]);
  mmd.roles = { hips: 1, spine: 2, leftUpperLeg: 3 };
  mmd.mmd = {
    bones: mmd.nodes.map((_, node) => (node === 4 ? { append: { source: 3, ratio: 1 } } : {})),
  };
  expect(passing({ list: ['hips'] }, mmd)).toHaveLength(6);
  expect(passing({ list: ['leftUpperLeg'] }, mmd)).toEqual(['左足', '左足D', '左足先EX']);
  expect(passing({ list: ['下半身'] }, mmd)).not.toContain('上半身');
});

test('the deepest of the weights wins', () => {
  const { nodes } = maskWeights(rig, {
    list: ['spine'],
    weights: { chest: 1, spine: 0.3, hips: 0.5 },
  });
  expect(['hips', 'spine', 'chest', 'head'].map((name) => nodes[nodeNamed(rig, name)])).toEqual([
    0, 0.3, 1, 1,
  ]);
});

test.each([
  [{ list: ['neck'] }, [1, 1, 1], 1],
  [{ notlist: ['head'] }, [0, 0, 0], 0],
  [{ list: [], face: true }, [1, 1, 1], 1],
  [{ face: false }, [0, 0, 0], 0],
  [{ face: ['mouth', 'smile'] }, [1, 0, 1], 0],
  [{ face: ['eyes'] }, [0, 1, 0], 1],
])('the face under %j', (mask, morphs, gaze) => {
  const weights = maskWeights(rig, mask);
  expect([[...weights.morphs], weights.gaze]).toEqual([morphs, gaze]);
});

test('the face passes on a rig with no head', () => {
  expect([...maskWeights(buildRig([['a', null, [0, 0, 0]]], ['m']), { list: [] }).morphs]).toEqual([
    1,
  ]);
});

test('of two weights that cover the same bones, the deeper wins in either order', () => {
  const arm = nodeNamed(rig, 'leftUpperArm');
  for (const weights of [
    { leftUpperArm: 1, leftShoulder: 0.2 },
    { leftShoulder: 0.2, leftUpperArm: 1 },
  ])
    expect(maskWeights(rig, { weights }).nodes[arm]).toBe(1);
  const rooted = buildRig([
    ['root', null, [0, 0, 0]],
    ['hips', 'root', [0, 1, 0]],
  ]);
  expect(maskWeights(rooted, { weights: { hips: 1, root: 0.2 } }).nodes[1]).toBe(1);
});

test('a bone named as a role that no bone has is covered, with the roles below', () => {
  const odd = { ...rig, roles: { ...rig.roles, neck: undefined } };
  expect(passing({ list: ['neck'] }, odd)).toEqual(['neck', 'head']);
});
