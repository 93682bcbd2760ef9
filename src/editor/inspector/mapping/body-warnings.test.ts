import { expect, it } from 'vitest';
import { text } from '../../../base/text';
import { buildClip, turn } from '../../../testing/build';
import { openHeadless } from '../../../testing/editor';
import { buildScheme, mixamo } from '../../../testing/schemes';
import { gltfOf } from '../../../testing/variants';
import { updateFile } from '../../state/edits/file-settings';
import { startBodyWarnings } from './body-warnings';

it('offers the bone map of a motion that looks wrong, until the map puts that right', async () => {
  const { rig } = buildScheme(mixamo(''));
  const keys = [0, 1].map((time) => [time, turn('x', -40 - 20 * time)]);
  const clip = buildClip(rig, { 'LeftLeg.rotation': keys, 'RightLeg.rotation': keys });
  const editor = await openHeadless();
  startBodyWarnings(editor);
  await editor.drop({ 'bird.gltf': gltfOf(rig, [], clip) });
  const warnings = () => editor.said().filter((said) => said.includes('knees bend backwards'));
  expect(warnings()).toEqual([expect.stringMatching(/^bird.gltf: /)]);

  editor.notices.getState().notices[editor.said().indexOf(warnings()[0])].offer.run();
  expect(editor.view.getState()).toMatchObject({
    filePage: 'bones',
    selection: { kind: 'file', path: 'bird.gltf' },
  });

  const mapped = updateFile(editor.project(), 'bird.gltf', { bones: { leftLowerLeg: null } });
  editor.document.getState().commit(text`Change bone map`, mapped);
  await editor.settle();
  expect(warnings()).toEqual([]);
});
