import { expect, it } from 'vitest';
import { text } from '../../base/text';
import { moveStrips } from '../../project/edits/strips';
import { openHeadless, sampleBytes } from '../../testing/editor';

it('compiles a drag among hundreds of strips when it rests, and at once on release', async () => {
  const strips = Array.from({ length: 300 }, (_, start) => ({ file: 'walk.vrma', start }));
  const characters = [{ model: 'mannequin.vrm', layers: [{ strips }] }];
  const editor = await openHeadless();
  await editor.drop({
    'long.kasane.json': JSON.stringify({ kasane: 1, characters }),
    'mannequin.vrm': sampleBytes('mannequin.vrm'),
    'walk.vrma': sampleBytes('walk.vrma'),
  });
  const project = editor.project();
  const last = project.characters[0].layers[0].strips[299].id;
  const { preview, commit } = editor.document.getState();
  // The walk lasts one second.
  const seconds = (): number => editor.content.getState().durationSeconds;

  preview(moveStrips(project, [last], 5, 0));
  expect(seconds()).toBeCloseTo(300);
  await expect.poll(seconds, { timeout: 20_000 }).toBeCloseTo(305);
  preview(moveStrips(project, [last], 9, 0));
  commit(text`Move strip`);
  expect(seconds()).toBeCloseTo(309);
}, 60_000);
