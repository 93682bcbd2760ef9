import { decode } from 'fast-png';
import { unzipSync } from 'fflate';
import { buildCameraVmd, buildDance } from '../src/testing/media';
import { buildStagePmx } from '../src/testing/scenery';
import { expect, test } from './editor-page';
import { userFile } from './files';

/** From 6 m away and 30° up, so that the floor is behind the whole dancer. */
const CAMERA = buildCameraVmd(
  [0, 1].map((frame) => ({ frame, distance: -75, rotation: [-0.52, 0, 0] })),
);

test('a dropped stage receives a shadow, and a green screen keys cleanly', async ({
  editor,
  page,
}) => {
  await editor.open();
  await editor.drop(
    userFile('hall.pmx', buildStagePmx(500)),
    userFile('dance.vmd', buildDance(1 / 30)),
    userFile('camera.vmd', CAMERA),
  );
  await expect(editor.messages).toContainText(/hall\.pmx.*It was taken for scenery/);

  async function exportFrames(): Promise<number[][][]> {
    await editor.openExport('Video');
    await page.getByLabel('Container').selectOption('png');
    await editor.type('Width', 96);
    await editor.type('Height', 128);
    const files = unzipSync((await editor.finishExport()).bytes);
    expect(Object.keys(files).map((name) => name.slice(-9))).toEqual(['_0000.png', '_0001.png']);
    return Object.values(files).map((png) => {
      const { data } = decode(png);
      return Array.from({ length: 96 * 128 }, (_, at) => [...data.subarray(4 * at, 4 * at + 4)]);
    });
  }
  const count = (pixels: number[][], color: number[]): number =>
    pixels.filter((pixel) => color.every((channel, k) => Math.abs(pixel[k] - channel) <= 2)).length;

  // The floor is white, and a shadow leaves 62% of that.
  const [staged] = await exportFrames();
  expect(count(staged, [255, 255, 255, 255])).toBeGreaterThan(0.8 * staged.length);
  expect(count(staged, [158, 158, 158, 255])).toBeGreaterThan(20);
  await expect(page.getByRole('img', { name: "The video's frame" })).toBeVisible();

  await editor.button('Remove hall').click();
  await page.getByLabel('Background', { exact: true }).selectOption('green');
  const [keyed] = await exportFrames();
  const figure = keyed.filter(([red, , blue]) => red + blue > 0);
  // There is no floor, grid or shadow: whatever is not the dancer is pure green.
  expect(count(keyed, [0, 255, 0, 255]) + figure.length).toBeGreaterThanOrEqual(keyed.length);
  expect(figure.length / keyed.length).toBeLessThan(0.15);
});
