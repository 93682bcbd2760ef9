import { decode } from 'fast-png';
import { ALL_FORMATS, BufferSource, Input } from 'mediabunny';
import { readVmd } from '../src/formats/vmd/read';
import { buildCameraVmd, buildDance, buildTone } from '../src/testing/media';
import { expect, test } from './editor-page';
import { userFile } from './files';

/** Half a second on the dancer, then a cut to the empty sky. */
const CAMERA = buildCameraVmd([
  { frame: 0 },
  { frame: 15, target: [6.25, 10, 0], rotation: [0, 0.4, 0.1] },
  { frame: 16, target: [0, 500, 0] },
  { frame: 30, target: [0, 500, 0] },
]);
/** Silent for its first half. */
const SONG = buildTone(
  1,
  (time) => (time < 0.5 ? 0 : 0.5 * Math.sin(880 * Math.PI * time)),
  44_100,
);

test('a dance, a camera and a song become a video, a WAV, a VMD and a PNG', async ({
  editor,
  page,
}) => {
  await editor.open();
  await editor.drop(
    userFile('dance.vmd', buildDance(1)),
    userFile('camera.vmd', CAMERA),
    userFile('song.wav', SONG),
    userFile('noise.mp3', 'This is not a sound.'),
  );
  await expect(editor.messages).toContainText(/noise\.mp3.*The sound cannot be read/);
  const song = editor.timeline.getByRole('button', { name: /^Sound song\.wav/ });
  const camera = editor.timeline.getByRole('button', { name: /^Camera camera\.vmd/ });

  // The song takes the dance and the camera with it, and undo brings all three back.
  const box = await song.boundingBox();
  if (!box) throw new Error('The song is not on the timeline.');
  await page.mouse.move(box.x + box.width / 2, box.y + box.height / 2);
  await page.mouse.down();
  await page.mouse.move(box.x + box.width, box.y + box.height / 2, { steps: 2 });
  await page.mouse.up();
  await expect(camera).toHaveAccessibleName(/: 15\b.* to 45\b/);
  await expect(editor.strip('dance')).toHaveAccessibleName(/\b15\b.*\b45\b/);
  await page.keyboard.press('ControlOrMeta+Z');
  await expect(camera).toHaveAccessibleName(/: 0\b.* to 30\b/);
  await page.keyboard.press('Home');

  await editor.openExport('Video');
  await editor.type('Width', 160);
  await editor.type('Height', 96);
  await editor.type('Frame rate', 10);
  const video = await editor.finishExport();
  const input = new Input({ source: new BufferSource(video.bytes), formats: ALL_FORMATS });
  const picture = await input.getPrimaryVideoTrack();
  expect([picture?.displayWidth, picture?.displayHeight]).toEqual([160, 96]);
  expect((await picture?.computePacketStats())?.packetCount).toBe(11);

  // The browser's own player decodes it, and not the library that wrote it.
  const played = await page.evaluate(async (values) => {
    const bytes = Uint8Array.from(values);
    const element = document.createElement('video');
    element.src = URL.createObjectURL(new Blob([bytes]));
    const context = new OffscreenCanvas(160, 96).getContext(
      '2d',
    ) as OffscreenCanvasRenderingContext2D;
    const brightest: number[] = [];
    for (const time of [0.55, 0.65]) {
      element.currentTime = time;
      await new Promise((resolve) => element.addEventListener('seeked', resolve, { once: true }));
      context.drawImage(element, 0, 0);
      const { data } = context.getImageData(0, 0, 160, 96);
      brightest.push(Math.max(...data.filter((_, i) => i % 4 === 1)));
    }
    const sound = await new OfflineAudioContext(1, 1, 48_000).decodeAudioData(bytes.buffer);
    return { brightest, onset: sound.getChannelData(0).findIndex((s) => s > 0.25) / 48_000 };
  }, Array.from(video.bytes));
  expect(played.brightest[0]).toBeGreaterThan(150);
  expect(played.brightest[1]).toBeLessThan(60);
  expect(Math.abs(played.onset - 0.5)).toBeLessThan(1 / 30);

  await editor.openExport('PNG');
  const { width, data } = decode((await editor.finishExport()).bytes);
  const alphaAt = (x: number, y: number): number => data[4 * (y * width + x) + 3];
  expect([width, alphaAt(2, 2), alphaAt(2, 93), alphaAt(80, 40)]).toEqual([160, 0, 0, 255]);

  await editor.openExport('WAV');
  const wav = Buffer.from((await editor.finishExport()).bytes);
  const [sample, source] = [30_000, Buffer.from(SONG)];
  expect([wav.readUInt32LE(24), wav.length]).toEqual([44_100, 44 + 4 * 44_100]);
  expect(wav.readInt16LE(44 + 4 * sample)).toBe(source.readInt16LE(56 + 2 * sample));

  await editor.openExport('Camera VMD');
  expect(readVmd((await editor.finishExport()).bytes).camera).toEqual(readVmd(CAMERA).camera);
});
