import { buildTone } from '../src/testing/media';
import { readSaved } from './check-export';
import { boxOf, expect, test } from './editor-page';
import { sampleFile, userFile } from './files';

test.use({ drawsView: false });

/** At 100 bpm from 0.3 s. */
const CLICKS = buildTone(
  8,
  (time) => 0.8 * Math.sin(5000 * time) * Math.exp(-((time + 0.3) % 0.6) / 0.01),
);

test("a wave is fitted to a song's beat, and a pin is dragged to another beat", async ({
  editor,
  page,
}) => {
  await editor.open();
  await editor.drop(userFile('wave.vrma', sampleFile('wave.vrma')));
  await editor.drop(userFile('song.wav', CLICKS));
  await page
    .getByRole('button', { name: /^wave/i })
    .and(page.locator('[aria-pressed]'))
    .last()
    .click();
  await editor.button('Fit to the beat').click();
  await expect(page.getByText('The tempo is 100 BPM, and the first beat is at 0.3')).toBeVisible();
  await editor.button('Use as the beat grid').click();
  await expect(page.getByText('Steps and accents on a beat')).toBeVisible();

  const pins = page.getByRole('slider', { name: 'Time pin' });
  const before = Number(await pins.last().getAttribute('aria-valuenow'));
  const [first, second] = [await boxOf(pins.nth(-2)), await boxOf(pins.last())];
  const pixelsPerFrame =
    (second.x - first.x) / (before - Number(await pins.nth(-2).getAttribute('aria-valuenow')));
  await page.keyboard.down('Shift');
  await page.mouse.move(second.x + 7, second.y + 7);
  await page.mouse.down();
  await page.mouse.move(second.x + 10 + 18 * pixelsPerFrame, second.y + 7, { steps: 3 });
  await page.mouse.up();
  await page.keyboard.up('Shift');
  await expect(pins.last()).toHaveAttribute('aria-valuenow', String(before + 18));
  await editor.snap('timing');

  const { project } = readSaved(await editor.saveArchive());
  const [{ time, bpm }] = project.markers;
  const [{ start = 0, warp }] = project.characters[0].layers[0].strips;
  expect(bpm).toBe(100);
  expect(((start + warp.at(-2)[0] - time + 0.3) % 0.6) - 0.3).toBeCloseTo(0, 6);
});
