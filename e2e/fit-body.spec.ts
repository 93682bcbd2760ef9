import { skinnedBody } from '../src/testing/skinned-bodies';
import { readSaved } from './check-export';
import { expect, test } from './editor-page';
import { sampleFile, userFile } from './files';

test.use({ drawsView: false });

test('a dropped motion is fitted to another body, until that is switched off', async ({
  editor,
  page,
}) => {
  const fitting = page.getByRole('switch', { name: 'Fit to body' });
  const noEffect = page.getByText('No effect: the clip was made for this skeleton.');
  await editor.open();
  await editor.strip('Run').click();
  await expect(noEffect).toBeVisible();

  await editor.drop(
    userFile('stout.glb', await skinnedBody('stout')),
    userFile('greeting.vrma', sampleFile('bow.vrma')),
  );
  await editor.strips.first().click();
  await expect(fitting).toBeChecked();
  await expect(noEffect).toBeHidden();
  await fitting.click();
  await expect(fitting).not.toBeChecked();
  expect(readSaved(await editor.saveArchive()).project).toMatchObject({
    kasane: 2,
    characters: [{ model: 'stout.glb', layers: [{ strips: [{ fitBody: false }] }] }],
  });
});
