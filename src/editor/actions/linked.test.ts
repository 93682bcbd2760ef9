import { describe, expect, test } from 'vitest';
import { sourceFrame } from '../../media/camera/sequence';
import { mixSounds } from '../../media/sound/mix';
import { updateStrips } from '../../project/edits/strips';
import { setEnd, setSpeed, slip, trimEnd } from '../../project/edits/trim';
import { endOf, placeCameras, placeSounds } from '../../project/media';
import { restoreProject } from '../../project/restore';
import { saveProject } from '../../project/save';
import { spanAlone } from '../../project/spans';
import type { HeadlessEditor } from '../../testing/editor';
import { act, allStrips, change, openMedley } from '../../testing/medley';
import { renameClip } from '../state/edits/files';
import { retimed, setEndless, setReversed } from '../state/edits/retime';
import { contextOf, select, selectMedia, selectStrips } from '../state/selection';

const stripsOf = (editor: HeadlessEditor, file: string) =>
  allStrips(editor.project()).filter((strip) => strip.file === file);

function pick(editor: HeadlessEditor, file: string, nth = 0): number[] {
  const ids = [stripsOf(editor, file)[nth].id];
  selectStrips(editor, ids);
  return ids;
}

/** For a dance set's dance, face, camera and song: each strip's start, end and `in`. */
function times(editor: HeadlessEditor, name: string): number[][] {
  const { project, clipSeconds } = contextOf(editor);
  const motions = [`${name}.vmd`, `${name}-face.vmd`].map((file) =>
    stripsOf(editor, file).flatMap((s) => [
      s.start,
      spanAlone(s, clipSeconds(s)).playEnd,
      s.in ?? 0,
    ]),
  );
  const media = (['cameras', 'sounds'] as const).map((lane) =>
    project[lane]
      .filter(({ file }) => file.startsWith(name))
      .flatMap((s) => [s.start, endOf(editor.content.getState(), lane, s), s.in]),
  );
  return [...motions, ...media].map((row) => row.map((time) => Number(time.toFixed(6))));
}

const all = (...row: number[]): number[][] => [row, row, row, row];

describe('a linked dance', { timeout: 60_000 }, () => {
  test('is trimmed with its face, camera and song, and lengthened with them again', async () => {
    const editor = await openMedley();
    pick(editor, 'a.vmd');
    act(editor, 'strip.trimEnd', 2.5);
    act(editor, 'strip.trimStart', 1);
    expect(times(editor, 'a')).toEqual(all(1, 2.5, 1));
    act(editor, 'strip.trimEnd', 3.5);
    expect(times(editor, 'a')).toEqual(all(1, 3.5, 1));
    change(editor, () => retimed(editor, pick(editor, 'a.vmd'), slip, 0.5));
    expect(times(editor, 'a')).toEqual(all(1, 3.5, 0.5));
  });

  test('is not cut short by a trim of its shorter face or its longer song', async () => {
    const editor = await openMedley();
    pick(editor, 'b-face.vmd');
    act(editor, 'strip.trimEnd', 8);
    selectMedia(editor, { lane: 'sounds', index: 1 });
    act(editor, 'strip.trimStart', 5.5);
    expect(times(editor, 'b')).toEqual([
      [6, 9, 0],
      [6.5, 8, 0],
      [6, 9, 0],
      [5.5, 9, 0.5],
    ]);
  });

  test('takes them along when In changes, and the beats stay on the song', async () => {
    const editor = await openMedley();
    change(editor, () =>
      retimed(
        editor,
        pick(editor, 'a.vmd'),
        (project, id, from) => updateStrips(project, [id], { in: from }),
        1,
      ),
    );
    expect(times(editor, 'a')).toEqual([
      [0, 3, 1],
      [0, 3, 1],
      [0, 3, 1],
      [0, 4, 1],
    ]);
    // The song's second bar began at 2.25 s.
    expect(editor.project().markers[0].time).toBe(1.25);
  });

  test('gives them its speed, which is heard, seen and saved', async () => {
    const editor = await openMedley();
    change(editor, () => retimed(editor, pick(editor, 'b.vmd'), setSpeed, 2));
    expect(times(editor, 'b')).toEqual([
      [6, 7.5, 0],
      [6.25, 7.25, 0],
      [6, 7.5, 0],
      [5.5, 7.5, 0],
    ]);
    const [project, content] = [
      restoreProject(saveProject(editor.project())),
      editor.content.getState(),
    ];
    expect(saveProject(project).sounds).toContainEqual(expect.objectContaining({ speed: 2 }));
    // At 7 s the dance is 2 s in, and the song, whose level is a tenth of its time, 3 s.
    expect(sourceFrame(placeCameras(project, content)[1], 7)).toBe(60);
    expect(mixSounds(placeSounds(project, content), 7, 1, 8000)[0][0]).toBeCloseTo(0.3, 3);

    change(editor, () => retimed(editor, pick(editor, 'a.vmd'), setSpeed, 0.5));
    expect(editor.project().markers[0]).toMatchObject({ time: 0.5, bpm: 60 });
  });

  test('is duplicated and pasted with them, under a link of their own', async () => {
    const editor = await openMedley();
    pick(editor, 'b.vmd');
    act(editor, 'strip.duplicate');
    act(editor, 'strip.copy');
    act(editor, 'strip.paste', 20);
    act(editor, 'strip.later');
    act(editor, 'strip.later');
    act(editor, 'strip.later');
    expect(times(editor, 'b')).toEqual([
      [6, 9, 0, 10, 13, 0, 20.1, 23.1, 0],
      [6.5, 8.5, 0, 10.5, 12.5, 0, 20.6, 22.6, 0],
      [6, 9, 0, 10, 13, 0, 20.1, 23.1, 0],
      [5, 9, 0, 9, 13, 0, 19.1, 23.1, 0],
    ]);
  });

  test('is duplicated before the next number, which makes room for its song', async () => {
    const editor = await openMedley();
    pick(editor, 'a.vmd');
    act(editor, 'strip.duplicate');
    expect(times(editor, 'a')[3]).toEqual([0, 5, 0, 5, 10, 0]);
    expect(times(editor, 'b')).toEqual([
      [11, 14, 0],
      [11.5, 13.5, 0],
      [11, 14, 0],
      [10, 14, 0],
    ]);
  });

  test('is cut with them, and leaves no song behind when its gap is closed', async () => {
    const editor = await openMedley();
    pick(editor, 'a.vmd');
    act(editor, 'strip.cut');
    expect(times(editor, 'a')).toEqual(all());
    act(editor, 'history.undo');
    pick(editor, 'a.vmd');
    act(editor, 'strip.rippleDelete');
    expect(times(editor, 'a')).toEqual(all());
    expect(times(editor, 'b')).toEqual([
      [2, 5, 0],
      [2.5, 4.5, 0],
      [2, 5, 0],
      [1, 5, 0],
    ]);
  });

  test('is split with all of them or with none', async () => {
    const editor = await openMedley();
    change(editor, (project) => updateStrips(project, pick(editor, 'a.vmd'), { fadeIn: 2 }));
    const before = editor.project();
    act(editor, 'strip.split', 1);
    expect(editor.project()).toBe(before);
    expect(editor.said().join()).toMatch(/cannot be split inside a fade/);
  });

  test('is reversed only once it is unlinked', async () => {
    const editor = await openMedley();
    setReversed(editor, pick(editor, 'a.vmd'), true);
    expect(stripsOf(editor, 'a.vmd')[0].reverse).toBe(false);
    expect(editor.said().join()).toMatch(/Unlink it first/);
    act(editor, 'link.remove');
    setReversed(editor, pick(editor, 'a.vmd'), true);
    expect(stripsOf(editor, 'a.vmd')[0].reverse).toBe(true);
  });
});

describe('a strip with no link', { timeout: 60_000 }, () => {
  async function open(file: string): Promise<HeadlessEditor> {
    const editor = await openMedley();
    pick(editor, file);
    act(editor, 'link.remove');
    return editor;
  }
  const layersOf = (editor: HeadlessEditor) => editor.project().characters[0].layers;

  test('is pasted on the layer that it was cut from, which is made again if it has gone', async () => {
    const editor = await open('a-face.vmd');
    act(editor, 'strip.cut');
    act(editor, 'strip.paste', 1);
    expect(layersOf(editor)[1].strips[1]).toMatchObject({ file: 'a-face.vmd', start: 1 });
    act(editor, 'layer.delete');
    act(editor, 'strip.paste', 2);
    expect(layersOf(editor)[1]).toMatchObject({ mask: { list: ['head'] }, strips: [{ start: 2 }] });
    select(editor, { kind: 'layer', id: layersOf(editor)[0].id });
    act(editor, 'strip.paste', 12);
    expect(layersOf(editor)[0].strips[2]).toMatchObject({ file: 'a-face.vmd', start: 12 });
  });

  test('is pasted under the name that its clip has by then', async () => {
    const editor = await open('a.vmd');
    const rename = async (name: string): Promise<void> => {
      const file = editor.content.getState().files['a.vmd'];
      change(editor, (project) => renameClip(project, file, file.clips[0], name));
      await editor.settle();
    };
    await rename('Verse');
    change(editor, (project) => updateStrips(project, pick(editor, 'a.vmd'), { clip: 'Verse' }));
    act(editor, 'strip.copy');
    await rename('Chorus');
    act(editor, 'strip.paste', 12);
    expect(stripsOf(editor, 'a.vmd').map(({ clip }) => clip)).toEqual(['Chorus', 'Chorus']);
  });

  test('holds its last pose over the gap that a trim opens after a split', async () => {
    const editor = await open('a.vmd');
    act(editor, 'strip.split', 2);
    change(editor, () => retimed(editor, pick(editor, 'a.vmd'), trimEnd, 1));
    expect(stripsOf(editor, 'a.vmd')[0]).toMatchObject({ out: 1, clamp: true });
  });

  test('is left alone by a bracket beyond its other end, as a song is', async () => {
    const editor = await open('b.vmd');
    const before = editor.project();
    for (const choose of [() => {}, () => selectMedia(editor, { lane: 'sounds', index: 1 })]) {
      choose();
      act(editor, 'strip.trimStart', 9);
      act(editor, 'strip.trimEnd', 2);
      act(editor, 'strip.stretch', 2);
    }
    expect(retimed(editor, pick(editor, 'b.vmd'), setEnd, 2)).toBe(before);
    expect(editor.project()).toBe(before);
    expect(editor.said()).toEqual(
      expect.arrayContaining([
        ': Put the playhead before the end of the strip.',
        ': Put the playhead after the start of the strip.',
      ]),
    );
  });

  test('has its Repeat back when Endless goes off', async () => {
    const editor = await open('b.vmd');
    const ids = pick(editor, 'b.vmd');
    change(editor, (project) => updateStrips(project, ids, { loop: 2.5 }));
    setEndless(editor, ids, true);
    act(editor, 'strip.later');
    setEndless(editor, ids, false);
    expect(stripsOf(editor, 'b.vmd')[0].loop).toBe(2.5);
  });
});
