import { readFileSync } from 'node:fs';
import AxeBuilder from '@axe-core/playwright';
import { buildMixamo } from '../src/testing/mixamo';
import { readSaved } from './check-export';
import { expect, test } from './editor-page';
import { userFile } from './files';

test.use({ drawsView: false });

test('a bone map is corrected from the keyboard, and reused as a preset', async ({
  editor,
  page,
}) => {
  const joint = (name: string) => page.getByRole('radio', { name });
  await editor.open();
  await editor.drop(userFile('hero.fbx', buildMixamo({ skin: true })));
  await editor.menu('View', 'Bone map');
  await joint('Hips: mixamorig:Hips').click();
  await page.keyboard.press('ArrowUp');
  await page.keyboard.press('ArrowUp');
  await expect(joint('Chest: mixamorig:Spine1')).toBeFocused();
  await page.keyboard.press('Enter');
  await page.getByRole('combobox', { name: 'Search' }).fill('SPINE2');
  await page.keyboard.press('Enter');
  await expect(joint('Chest: mixamorig:Spine2')).toBeFocused();
  await expect(joint('Upper chest: no bone')).toBeVisible();

  await joint('Left hand').click();
  await page.keyboard.press('Delete');
  await expect(page.getByText('need a bone for: Left hand.')).toBeVisible();
  await editor.snap('bone-map');
  await editor.button('Reset to the automatic match').click();
  await expect(joint('Left hand: mixamorig:LeftHand')).toBeVisible();
  await editor.type('Arm spacing', 8);
  await page.getByLabel('Preset name').fill('Short back');
  await editor.button('Save preset').click();
  const { violations } = await new AxeBuilder({ page }).include('[aria-label=Inspector]').analyze();
  expect(violations.map(({ id }) => id)).toEqual([]);

  const preset = await editor.download(() => editor.button('Download Short back').click());
  expect(JSON.parse(readFileSync(preset, 'utf8'))).toMatchObject({
    bones: { hips: 'mixamorig:Hips', chest: 'mixamorig:Spine2' },
    armSpacing: 8,
  });
  await editor.button('Delete Short back').click();
  await expect(editor.button('Download Short back')).toBeHidden();
  await editor.drop(preset);
  await expect(editor.button('Download Short back')).toBeVisible();

  await editor.drop(userFile('wave.fbx', buildMixamo({ skin: false })));
  await expect(editor.messages).toContainText('"Short back" fits this skeleton');
  await editor.messages.getByRole('button', { name: 'Apply' }).click();
  expect(readSaved(await editor.saveArchive()).project.files).toEqual({
    'hero.fbx': { bones: { chest: 'mixamorig:Spine2' }, armSpacing: 8 },
    'wave.fbx': { bones: { chest: 'mixamorig:Spine2', upperChest: null } },
  });
});

test('the import report overrides the unit and rest pose, and the face table remaps a shape', async ({
  editor,
  page,
}) => {
  await editor.open();
  await editor.drop(userFile('wave.fbx', buildMixamo({ skin: false })));
  await editor.row('wave').click();
  // The fixture's thigh and shin are 42 cm each.
  await expect(page.getByText('Legs are 0.84 m long')).toBeVisible();
  await expect(page.getByText('retargeted through the bone maps')).toBeVisible();
  await page.getByLabel('Unit', { exact: true }).selectOption({ label: 'Inches' });
  await expect(page.getByText('Legs are 2.13 m long')).toBeVisible();
  await page.getByLabel('Rest pose').selectOption({ label: 'First frame' });

  await editor.character.click();
  await page.getByRole('tab', { name: 'Face' }).click();
  await editor.button('Shape of happy').click();
  await page.getByRole('combobox', { name: 'Search' }).fill('笑い');
  await page.getByRole('option', { name: 'eyesSmile' }).click();
  await expect(editor.button('Shape of happy')).toHaveText('eyesSmile');
  expect(readSaved(await editor.saveArchive()).project.files).toEqual({
    'Kasane mannequin.vrm': { faces: { happy: 'eyesSmile' } },
    'wave.fbx': { metresPerUnit: 0.0254, rest: 'firstFrame' },
  });
});
