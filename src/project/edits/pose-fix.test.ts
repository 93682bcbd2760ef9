import { Quaternion } from 'three';
import { expect, it } from 'vitest';
import { listBones } from '../../rig/rig';
import { buildRig, humanoidRows, nodeNamed, turn } from '../../testing/build';
import { type LayersFile, projectOf } from '../../testing/library';
import { restoreProject } from '../restore';
import { saveProject } from '../save';
import type { Project } from '../schema';
import { poseFixAt, turnBone } from './pose-fix';

const rig = buildRig(humanoidRows());

function fix(project: Project, time: number, bone = 'leftHand', degrees = 20): Project {
  const added = poseFixAt(project, { character: 0, time, durationSeconds: 10, layerName: 'Fix' });
  const change = new Quaternion(...turn('z', degrees));
  return turnBone(added.project, added.id, rig, listBones(rig)[nodeNamed(rig, bone)], change);
}

const start = (...more: NonNullable<LayersFile>): Project =>
  projectOf('model', [{ strips: [{ loop: 10 }] }, ...more]);
const addedTo = (project: Project) => saveProject(project).characters[0].layers?.slice(1);

it('makes a fading strip on an additive layer, which survives saving', () => {
  const saved = restoreProject(JSON.parse(JSON.stringify(saveProject(fix(start(), 2)))));
  expect(addedTo(saved)).toEqual([
    {
      name: 'Fix',
      mode: 'additive',
      strips: [{ pose: { leftHand: [0, 0, 20] }, start: 1.5, fadeIn: 0.3, fadeOut: 0.3 }],
    },
  ]);
});

it('adds to a strip that is at full weight there, and otherwise starts another', () => {
  const project = fix(fix(fix(fix(start(), 2), 2.1, 'leftHand', 15), 2, 'head'), 5);
  expect(addedTo(project)).toMatchObject([
    { strips: [{ pose: { leftHand: [0, 0, 35], head: [0, 0, 20] } }, { start: 4.5 }] },
  ]);
});

it("uses another layer rather than cancel a neighbour's fade", () => {
  expect(addedTo(fix(fix(start(), 2), 2.4))).toHaveLength(2);
});

it('has full weight at either end of the timeline, and does not lengthen it', () => {
  expect(addedTo(fix(fix(start(), 0.1), 10))?.[0].strips).toEqual([
    { pose: { leftHand: [0, 0, 20] }, loop: 0.6, fadeOut: 0.3 },
    { pose: { leftHand: [0, 0, 20] }, start: 9.5, loop: 0.5, fadeIn: 0.3 },
  ]);
});

it.each<NonNullable<LayersFile>>([
  [{ mode: 'additive', mute: true }],
  [{ mode: 'additive', mask: { list: ['head'] } }],
  [{ mode: 'additive' }, { mode: 'override' }],
])('skips a layer where it would not show: %o', (...layers) => {
  expect(addedTo(fix(start(...layers), 2))).toHaveLength(layers.length + 1);
});
