import { Quaternion, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { addLayer } from '../../../project/edits/layers';
import { DEGREE } from '../../../rig/math';
import { createPose } from '../../../rig/pose';
import { createWorld, worldRotation } from '../../../rig/world';
import { openHeadless, sampleBytes } from '../../../testing/editor';
import { buildVmd } from '../../../testing/mmd-vmd';
import { addClip } from './add-clip';

/** Three seconds in which the whole body is turned about an axis. */
function turned(axis: number[], degrees: number): Uint8Array {
  const rotation = new Quaternion()
    .setFromAxisAngle(new Vector3(...axis), degrees * DEGREE)
    .toArray();
  return buildVmd({ bones: [0, 90].map((frame) => ({ name: 'センター', frame, rotation })) });
}

test.each([
  ['leans as in a sprint', turned([1, 0, 0], -30), 'model', 0],
  ['faces another way', turned([0, 1, 0], 60), 'local', 60],
  ['lies down', turned([1, 0, 0], -90), 'local', 90],
])('"Upper body only" over a body that %s', { timeout: 60_000 }, async (_, base, space, off) => {
  const editor = await openHeadless();
  await editor.drop({ 'base.vmd': base });
  await editor.drop({ 'aim.vrma': sampleBytes('aim.vrma') });
  const { project, id } = addLayer(editor.project(), 0);
  editor.document.getState().reset(project);
  const hand = (): Quaternion => {
    const { evaluator } = editor.content.getState().cast[0];
    const pose = createPose(evaluator.rig);
    evaluator.poseAt(pose, 1);
    return worldRotation(createWorld(evaluator.rig, pose), evaluator.rig.roles.rightHand);
  };
  addClip(editor, { file: 'aim.vrma', clip: 'Aim' }, { layer: id, start: 0 });
  await editor.settle();
  const unmasked = hand();
  editor.notices.getState().notices.at(-1).offer.run();
  await editor.settle();
  expect(editor.project().characters[0].layers[1]).toMatchObject({
    mask: { list: ['spine'] },
    space,
  });
  // The aim has a stance of its own, whose few degrees local space loses.
  expect(Math.abs(hand().angleTo(unmasked) / DEGREE - off)).toBeLessThan(off === 0 ? 0.1 : 20);
});
