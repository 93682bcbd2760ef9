import { expect, onTestFinished, test } from 'vitest';
import { render, text } from '../../../base/text';
import { addLayer } from '../../../project/edits/layers';
import { addPathPoint, removePathPoint } from '../../../project/edits/path';
import { openHeadless, sampleBytes } from '../../../testing/editor';
import { addClip } from './add-clip';
import { offerSync } from './keep-in-step';
import { offerWalk } from './offer-walk';

async function walking() {
  const editor = await openHeadless();
  const names = ['walk.vrma', 'run.vrma', 'wave.vrma'];
  await editor.drop(Object.fromEntries(names.map((name) => [name, sampleBytes(name)])));
  editor.document.getState().reset(addLayer(editor.project(), 0).project);
  const offer = (label: string) =>
    editor.notices.getState().notices.find(({ offer }) => offer && render(offer.label) === label)
      ?.offer;
  return { editor, offer, character: () => editor.project().characters[0] };
}

test('sync is offered for a run over a walk, and not for a gesture', {
  timeout: 60_000,
}, async () => {
  const { editor, offer, character } = await walking();
  onTestFinished(offerSync(editor));
  const add = async (clip: string): Promise<void> => {
    const place = { layer: character().layers[1].id, start: 0 };
    addClip(editor, { file: `${clip.toLowerCase()}.vrma`, clip }, place);
    await editor.settle();
  };
  await add('Wave');
  expect(offer('Keep in step')).toBeUndefined();
  editor.document.getState().undo();
  await add('Run');
  offer('Keep in step').run();
  await editor.settle();
  expect(character().layers[1].sync).toBe(true);
  expect(offer('Keep in step')).toBeUndefined();
});

test('a walk that stops short of its path is offered more repeats', {
  timeout: 60_000,
}, async () => {
  const { editor, offer, character } = await walking();
  editor.document.getState().commit(text``, addPathPoint(editor.project(), 0, [3.0004, 4]));
  expect(character().path).toEqual([
    [0, 0],
    [3, 4],
  ]);
  await offerWalk(editor);
  offer('Repeat to the end').run();
  await editor.settle();
  const { evaluator } = editor.content.getState().cast[0];
  expect(evaluator.blender.root.path.at(evaluator.durationSeconds).z).toBeCloseTo(5, 1);
  expect(removePathPoint(editor.project(), 0, 0).characters[0]).not.toHaveProperty('path');
});
