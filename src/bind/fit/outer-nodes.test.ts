import { expect, it } from 'vitest';
import { sampleClip } from '../../rig/clip';
import { createPose } from '../../rig/pose';
import { buildClip, buildRig, nodeNamed } from '../../testing/build';
import { rounded } from '../../testing/read-scene';
import { fitClip } from './fit';

it('applies the travel of an Armature that the character lacks, and does not call it lost', () => {
  const body = (parent: string | null) => [
    ['base', parent, [0, 1, 0]],
    ['arm', 'base', [0, 1, 0]],
    ['tip', 'arm', [0, 1, 0]],
  ];
  const extras = [
    ['Armature', null, [0, 0, 0]],
    ['Lamp', null, [0, 0, 0]],
  ];
  const [source, target] = [buildRig([...extras, ...body('Armature')]), buildRig(body(null))];
  const travel = [
    [0, [0, 0, 0]],
    [1, [0, 0, 2]],
  ];
  const clip = buildClip(source, { 'Armature.position': travel, 'Lamp.position': travel });
  const [from, to] = [source, target].map((rig) => ({ rig, settings: {} }));
  const fitted = fitClip(clip, from, to, {});
  const pose = createPose(target);
  sampleClip(pose, fitted.clip, 1);
  const base = 3 * nodeNamed(target, 'base');
  expect(rounded(pose.positions.subarray(base, base + 3))).toEqual([0, 1, 2]);
  expect(fitted.report).toMatchObject({ route: 'bones', unmatchedBones: ['Lamp'] });
});
