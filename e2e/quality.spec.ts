import { BUILDS, skinnedBody } from '../src/testing/skinned-bodies';
import { expect, test } from './editor-page';
import { sampleFile, userFile } from './files';

test.use({ drawsView: false });

test('an older project is found to overlap, and takes up fitting', async ({ editor }) => {
  const strips = [{ file: 'walk.vrma', loop: 3 }];
  const project = { kasane: 1, characters: [{ model: 'stout.glb', layers: [{ strips }] }] };
  await editor.open();
  await editor.drop(
    userFile('old.kasane.json', JSON.stringify(project)),
    userFile('stout.glb', skinnedBody({ ...BUILDS.stout, shoulder: 0.17 })),
    userFile('walk.vrma', sampleFile('walk.vrma')),
  );
  const overlaps = editor.timeline.getByRole('button', { name: /cm inside the/ });
  await overlaps.last().click();
  await expect(editor.messages.getByRole('button', { name: 'Fit to the body' })).toBeVisible();
  await editor.snap('found');

  await editor.timeline.getByRole('button', { name: 'Fit all' }).click();
  await expect(overlaps).toHaveCount(0);
  await editor.untilQuality('idle');
  await editor.snap('fitted');
});
