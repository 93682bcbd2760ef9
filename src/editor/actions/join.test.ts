import { expect, test } from 'vitest';
import { applyJoin } from '../../project/edits/apply-join';
import { endOf } from '../../project/media';
import { openHeadless, sampleBytes } from '../../testing/editor';
import { buildCameraVmd, buildTone } from '../../testing/media';
import { allStrips } from '../../testing/medley';
import { lengthsOf } from '../state/edits/retime';
import { smartJoinAction } from './join';

test('Smart join keeps each dance in its place and in step, and crosses the songs', {
  timeout: 60_000,
}, async () => {
  const editor = await openHeadless();
  const dance = { file: 'dance.vrma', root: 'authored' };
  const [first, second] = [{ link: 1 }, { link: 2, start: 4.7, in: 1.5 }];
  const numbers = (file: string): object[] => [first, second].map((strip) => ({ ...strip, file }));
  await editor.drop({
    'medley.kasane.json': JSON.stringify({
      kasane: 1,
      characters: [
        {
          model: 'model.vrm',
          layers: [
            {
              strips: [
                { ...dance, ...first, out: 5 },
                { ...dance, ...second },
              ],
            },
          ],
        },
      ],
      cameras: numbers('camera.vmd'),
      sounds: numbers('song.wav'),
    }),
    'model.vrm': sampleBytes('mannequin.vrm'),
    'dance.vrma': sampleBytes('idle.vrma'),
    'camera.vmd': buildCameraVmd([{ frame: 0 }, { frame: 180, fov: 40 }]),
    'song.wav': buildTone(7, () => 0),
  });
  const before = editor.project();
  const found = await editor.worker.run(smartJoinAction.label, (engine) =>
    engine.adviseJoin(before, allStrips(before)[1].id),
  );
  const options = 'options' in found ? found.options : [];
  expect(options.some(({ cut }) => cut.enter !== 0)).toBe(true);
  for (const option of options) {
    const joined = applyJoin(before, option, lengthsOf(editor));
    const { cameras, sounds } = joined;
    for (const [i, { start, in: from = 0, root, matchHeading, pace }] of allStrips(
      joined,
    ).entries()) {
      expect({ root, matchHeading, pace }).toEqual({
        root: 'authored',
        matchHeading: false,
        pace: 1,
      });
      for (const media of [cameras[i], sounds[i]])
        expect(media.start - media.in).toBeCloseTo(start - from, 6);
    }
    const { start, end } = option.window;
    const fade = expect.closeTo(end - start, 6);
    expect(endOf(editor.content.getState(), 'sounds', sounds[0])).toBeCloseTo(end, 6);
    expect(sounds).toMatchObject([
      { fadeOut: fade },
      { start: expect.closeTo(start, 6), fadeIn: fade },
    ]);
  }
});
