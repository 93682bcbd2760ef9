import type { Locator } from '@playwright/test';
import { expectSameMotion, readSaved } from './check-export';
import { boxOf, type EditorPage, expect, test } from './editor-page';

test.use({ drawsView: false });

const layersOf = async (editor: EditorPage) =>
  readSaved(await editor.saveArchive()).project.characters[0].layers ?? [];

/** Playing is slow without a GPU, and the journeys do not depend on how far it gets. */
async function openLiveSample(editor: EditorPage): Promise<Locator> {
  await editor.open();
  await editor.button('Live cues').click();
  const pads = editor.page.getByRole('region', { name: 'Cues' });
  await pads.waitFor();
  await editor.pause();
  await editor.settle();
  return pads;
}

test('each sample opens with one click', async ({ editor }) => {
  await editor.open();
  for (const [name, strips] of [
    ['Crossfade', 3],
    ['Masked layer', 2],
  ] as const) {
    await editor.button(name).click();
    await expect(editor.projectName).toHaveValue(name);
    await editor.pause();
    await expect(editor.strips).toHaveCount(strips);
  }
  await editor.type('Current frame', 75);
  await editor.settle();
  await editor.snap('masked');
});

test('cues are made by dragging, and fired by click and key', async ({ editor, page }) => {
  const pads = await openLiveSample(editor);
  const upper = pads.getByRole('group', { name: 'Cues of Gestures' });
  await editor.row('Bow').getByText('Bow', { exact: true }).dragTo(upper);
  const bow = upper.getByRole('button', { name: 'Fire Bow' });
  await expect(bow).toContainText('6');
  await page.getByLabel('Next', { exact: true }).selectOption('5: Aim');
  await editor.type('Key', 's');
  await editor.settle();

  await editor.button('Fire Walk').click();
  await expect(editor.button('Fire Walk')).toHaveAttribute('aria-current', 'true');
  // Outside live mode, S splits a strip. Here it fires Bow, whose next cue is Aim.
  await page.keyboard.press('s');
  await expect(editor.button('Fire Aim')).toHaveAttribute('aria-current', 'true');
  await editor.snap('live');
  await page.keyboard.press('0');
  await expect(pads.locator('[aria-current]')).toHaveCount(0);
  await editor.pause();

  const [idle, , { cues, events }] = await layersOf(editor);
  expect(idle.strips).toHaveLength(1);
  expect(cues?.at(-1)).toMatchObject({ event: 6, key: 's', file: 'bow.vrma', next: 5 });
  expect(events).toBeUndefined();
});

test('live events are recorded, edited, exported and turned into strips', async ({
  editor,
  page,
}) => {
  await openLiveSample(editor);
  const flags = editor.timeline.getByRole('button', { name: /^Event / });
  await editor.button('Record events').click();
  for (const key of ['1', '4', '3']) await page.keyboard.press(key);
  await expect(flags).toHaveCount(3);
  await editor.snap('recording');
  await editor.button('Record events').click();
  await editor.button('Live').click();

  await page.keyboard.press('ControlOrMeta+Z');
  await expect(flags).toHaveCount(0);
  await page.keyboard.press('ControlOrMeta+Shift+Z');
  for (const [cue, frame] of [
    ['Bow', 90],
    ['Wave', 45],
    ['Walk', 15],
  ] as const) {
    await flags.and(page.getByLabel(cue)).focus();
    await editor.type('Time', frame);
  }
  const walk = flags.and(page.getByLabel('Walk'));
  await walk.press('Alt+ArrowRight');
  const box = await boxOf(walk);
  await page.mouse.move(box.x + 5, box.y + 5);
  await page.mouse.down();
  await page.mouse.move(box.x - 400, box.y + 5, { steps: 2 });
  await page.mouse.up();
  await editor.snap('events');

  const archive = await editor.saveArchive();
  const [, whole, upper] = readSaved(archive).project.characters[0].layers ?? [];
  expect(whole.events).toEqual([
    { time: 0, event: 1 },
    { time: 3, event: 3 },
  ]);
  expect(upper.events).toEqual([{ time: 1.5, event: 4 }]);
  await expectSameMotion(await editor.exportGlb(), archive);

  await page.keyboard.press('Escape');
  await walk.click();
  await editor.button('Turn events into strips').click();
  await expect(flags).toHaveCount(1);
  expect((await layersOf(editor))[1].strips).toMatchObject([
    { file: 'walk.vrma', loop: 3.3 },
    { file: 'bow.vrma', start: 3 },
  ]);
});
