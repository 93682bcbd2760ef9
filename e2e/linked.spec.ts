import { buildCameraVmd, buildDance, buildTone } from '../src/testing/media';
import { expect, test } from './editor-page';
import { userFile } from './files';

test.use({ drawsView: false });

/** A dance with its camera motion and its song. */
function danceFiles(name: string, seconds: number): string[] {
  return [
    userFile(`${name}.vmd`, buildDance(seconds)),
    userFile(`${name}-camera.vmd`, buildCameraVmd([{ frame: 0 }, { frame: 30 * seconds }])),
    userFile(
      `${name}.wav`,
      buildTone(seconds + 1, () => 0),
    ),
  ];
}

test('a song and a camera follow their dance through the inspector', async ({ editor, page }) => {
  const plays = (name: string, from: number, to: number): Promise<void> =>
    expect(
      editor.timeline.getByRole('button', { name: `${name}: ${from} f to ${to} f` }),
    ).toBeVisible();
  await editor.open();
  await editor.drop(...danceFiles('a', 8));
  await editor.strip('a').click();
  await editor.type('End', 150);
  await editor.drop(...danceFiles('b', 6));
  await plays('Sound a.wav', 0, 150);
  await plays('Sound b.wav', 141, 351);

  await editor.strip('b').click();
  await editor.type('Speed', 1.5);
  await plays('Camera b-camera.vmd', 141, 261);
  // A click on another strip commits the value that is being typed.
  await page.getByLabel('In', { exact: true }).fill('30');
  await editor.strip('a').click();
  await plays('Camera b-camera.vmd', 141, 241);
  await plays('Sound b.wav', 141, 261);
});
