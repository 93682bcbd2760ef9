import { expect, test } from './editor-page';
import { sampleFile, userFile } from './files';

test.use({ drawsView: false });

test('foot marks are dragged, nudged, removed, added, undone and reset', async ({
  editor,
  page,
}) => {
  const strips = [{ file: 'walk.vrma', plantFeet: true, contacts: { leftFoot: [[0.2, 0.4]] } }];
  const project = { kasane: 1, characters: [{ model: 'mannequin.vrm', layers: [{ strips }] }] };
  await editor.open();
  await editor.drop(
    userFile('steps.kasane.json', JSON.stringify(project)),
    ...['mannequin.vrm', 'walk.vrma'].map((name) => userFile(name, sampleFile(name))),
  );
  await editor.strip('Walk').click();
  const row = editor.timeline.getByRole('group', { name: 'Left foot' });
  const marks = row.getByRole('slider');
  const startsAt = (frame: number): Promise<void> =>
    expect(marks).toHaveAttribute('aria-valuenow', String(frame));
  await startsAt(6);

  // The mark is 0.2 s wide, so half of that is three frames.
  const box = await marks.boundingBox();
  if (!box) throw new Error('The mark is not shown.');
  const y = box.y + box.height / 2;
  await page.mouse.move(box.x + box.width / 2, y);
  await page.mouse.down();
  await page.mouse.move(box.x + box.width, y, { steps: 4 });
  await page.mouse.up();
  await startsAt(9);
  await page.keyboard.press('ArrowRight');
  await startsAt(10);
  await editor.snap('marks');
  await page.keyboard.press('Delete');
  await expect(marks).toHaveCount(0);
  await expect(editor.strip('Walk')).toBeVisible();

  await page.mouse.dblclick(box.x + 2 * box.width, y);
  await startsAt(15);
  for (let step = 0; step < 4; step++) await page.keyboard.press('ControlOrMeta+Z');
  await startsAt(6);

  await editor.button('Reset foot marks').click();
  await expect(marks.first()).not.toHaveAttribute('aria-valuenow', '6');
  await expect(editor.button('Reset foot marks')).toBeHidden();
});
