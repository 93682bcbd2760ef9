import type { JSHandle } from '@playwright/test';
import { decode } from 'fast-png';
import { ALL_FORMATS, BufferSource, Input } from 'mediabunny';
import { readVmd } from '../src/formats/vmd/read';
import { buildCameraVmd, buildDance, buildTone } from '../src/testing/media';
import { boxOf, expect, test } from './editor-page';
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

const VIDEO_FPS = 10;

/**
 * Seeks to a frame, and returns its highest green value. `seeked` can fire while the element still
 * holds the previous frame or none, so this waits for the frame's own timestamp.
 */
async function brightestGreen(player: JSHandle<HTMLVideoElement>, index: number): Promise<number> {
  const middleSeconds = (index + 0.5) / VIDEO_FPS;
  await player.evaluate((video, currentTime) => {
    video.currentTime = currentTime;
  }, middleSeconds);
  let brightest = Number.NaN;
  await expect(async () => {
    const { microseconds, greens } = await player.evaluate((video) => {
      const frame = new VideoFrame(video);
      const { timestamp, displayWidth: width, displayHeight: height } = frame;
      const context = new OffscreenCanvas(width, height).getContext('2d');
      context?.drawImage(frame, 0, 0);
      frame.close();
      const pixels = context?.getImageData(0, 0, width, height).data ?? [];
      return { microseconds: timestamp, greens: [...pixels].filter((_, i) => i % 4 === 1) };
    });
    expect(microseconds / 1e6).toBeCloseTo(index / VIDEO_FPS);
    expect(greens).not.toHaveLength(0);
    brightest = Math.max(...greens);
  }).toPass({ timeout: 60_000 });
  return brightest;
}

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
  const box = await boxOf(song);
  await page.mouse.move(box.x + box.width / 2, box.y + box.height / 2);
  await page.mouse.down();
  await page.mouse.move(box.x + box.width, box.y + box.height / 2, { steps: 2 });
  await page.mouse.up();
  await expect(camera).toHaveAccessibleName(/: 15\b.* to 45\b/);
  await expect(editor.strip('dance')).toHaveAccessibleName(/\b15\b.*\b45\b/);
  await page.keyboard.press('ControlOrMeta+Z');
  await expect(camera).toHaveAccessibleName(/: 0\b.* to 30\b/);

  await editor.openExport('Video');
  await editor.type('Width', 160);
  await editor.type('Height', 96);
  await editor.type('Frame rate', VIDEO_FPS);
  const video = await editor.finishExport();
  const input = new Input({ source: new BufferSource(video.bytes), formats: ALL_FORMATS });
  const picture = await input.getPrimaryVideoTrack();
  expect([picture?.displayWidth, picture?.displayHeight]).toEqual([160, 96]);
  expect((await picture?.computePacketStats())?.packetCount).toBe(11);
  expect((await input.getPrimaryAudioTrack())?.codec).toBe('aac');

  // The browser's own player decodes it, and not the library that wrote it.
  const bytes = await page.evaluateHandle((values) => Uint8Array.from(values), [...video.bytes]);
  const player = await bytes.evaluateHandle((all) =>
    Object.assign(document.createElement('video'), { src: URL.createObjectURL(new Blob([all])) }),
  );
  expect(await brightestGreen(player, 5)).toBeGreaterThan(150);
  expect(await brightestGreen(player, 6)).toBeLessThan(60);
  const onsetSeconds = await bytes.evaluate(async ({ buffer }) => {
    const sound = await new OfflineAudioContext(1, 1, 48_000).decodeAudioData(buffer);
    return sound.getChannelData(0).findIndex((sample) => sample > 0.25) / 48_000;
  });
  expect(Math.abs(onsetSeconds - 0.5)).toBeLessThan(1 / 30);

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
