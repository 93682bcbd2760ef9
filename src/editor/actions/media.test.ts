import { describe, expect, test } from 'vitest';
import type { Stereo } from '../../media/sound/mix';
import { beatsBetween } from '../../project/beats';
import { moveStrips } from '../../project/edits/strips';
import { bytesOf } from '../../project/file-table';
import { packArchive } from '../../project/pack-archive';
import { restoreProject } from '../../project/restore';
import { projectJson, saveProject } from '../../project/save';
import { markerSchema } from '../../project/schema';
import {
  asDropped,
  type FileContents,
  type HeadlessEditor,
  openHeadless,
  sampleBytes,
} from '../../testing/editor';
import { buildCameraVmd, buildDance, buildTone } from '../../testing/media';
import { neededFiles } from '../session/files';
import { addClip } from '../state/edits/add-clip';
import { selectMedia, selectStrips } from '../state/selection';
import { createEdgeSnap } from '../timeline/gestures/snap';
import { startSound } from '../transport/sound';
import { importInPlaceOf } from './import/replace';
import { removeFromProject } from './library';
import { runAction } from './status';
import { ACTIONS } from './table';

/** A dance, its camera and its song, whose level tells its time. */
function number(name: string, seconds: number): FileContents {
  return {
    [`${name}.vmd`]: buildDance(seconds),
    [`${name}-camera.vmd`]: buildCameraVmd([{ frame: 0 }, { frame: 30 * seconds, fov: 40 }]),
    [`${name}.wav`]: buildTone(seconds, (time) => time / 10),
  };
}

async function openDance(): Promise<HeadlessEditor> {
  const editor = await openHeadless();
  await editor.drop(number('a', 4));
  editor.transport.setState({ playing: false });
  return editor;
}

function run(editor: HeadlessEditor, id: string, time?: number): void {
  if (time !== undefined) editor.transport.setState({ time });
  for (const action of ACTIONS) if (action.id === id) runAction(editor, action);
}

const stripsOf = (editor: HeadlessEditor) => editor.project().characters[0].layers[0].strips;

/** The starts of the dances, the cameras and the sounds. */
function starts(editor: HeadlessEditor): number[][] {
  const { cameras, sounds } = editor.project();
  return [stripsOf(editor), cameras, sounds].map((strips) => strips.map(({ start }) => start));
}

const thrice = (...times: number[]): number[][] => [times, times, times];

describe('a medley', { timeout: 60_000 }, () => {
  test('is made by dropping each dance set, whose parts then move as one', async () => {
    const editor = await openDance();
    await editor.drop(number('b', 3));
    expect(starts(editor)).toEqual(thrice(0, 3.7));
    expect(editor.content.getState().durationSeconds).toBeCloseTo(6.7);

    const { commit } = editor.document.getState();
    commit(ACTIONS[0].label, moveStrips(editor.project(), [stripsOf(editor)[1].id], 1.3));
    expect(starts(editor)).toEqual(thrice(0, 5));
    selectMedia(editor, { lane: 'sounds', index: 1 });
    for (let i = 0; i < 3; i++) run(editor, 'strip.earlier');
    expect(starts(editor)).toEqual(thrice(0, expect.closeTo(4.9)));

    run(editor, 'link.remove');
    run(editor, 'strip.trimStart', 5.4);
    expect(editor.project().sounds[1]).toMatchObject({ start: 5.4, in: expect.closeTo(0.5) });
    run(editor, 'link.add');
    selectStrips(editor, [stripsOf(editor)[0].id]);
    editor.timeline.setState({ ripple: true });
    run(editor, 'link.delete');
    expect(starts(editor)).toEqual([0.9, 0.9, 1.4].map((time) => [expect.closeTo(time)]));
  });

  test('is cut down by splitting, which parts the link, and deleting a half', async () => {
    const editor = await openDance();
    const before = editor.project();
    selectMedia(editor, { lane: 'sounds', index: 0 });
    run(editor, 'strip.split', 1.5);
    expect(starts(editor)).toEqual(thrice(0, 1.5));
    run(editor, 'link.delete');
    expect(starts(editor)).toEqual(thrice(0));
    expect(editor.project().cameras[0].out).toBe(1.5);
    expect(editor.content.getState().durationSeconds).toBe(1.5);
    for (const _ of [1, 2]) editor.document.getState().undo();
    expect(editor.project()).toBe(before);
  });

  test('keeps any strip under a camera where it was authored', async () => {
    const editor = await openDance();
    await editor.drop({ 'walk.vrma': sampleBytes('walk.vrma') });
    const layer = editor.project().characters[0].layers[0].id;
    const clip = {
      file: 'walk.vrma',
      clip: editor.content.getState().files['walk.vrma'].clips[0].name,
    };
    for (const start of [1, 10]) addClip(editor, clip, { layer, start });
    expect(stripsOf(editor).map(({ root }) => root)).toEqual(['authored', 'authored', 'follow']);
  });

  test('is saved with its files, and opens again', async () => {
    const editor = await openDance();
    run(editor, 'marker.tempo', 1);
    const saved = editor.project();
    const files = new Map<string, Uint8Array>();
    for (const [path, { blob }] of neededFiles(editor)) files.set(path, await bytesOf(blob));
    await editor.drop({ 'show.kasane': packArchive(projectJson(saved), files) });
    expect(editor.project()).not.toBe(saved);
    expect(saveProject(editor.project())).toEqual(saveProject(saved));
    expect(Object.keys(editor.content.getState().sounds)).toEqual(['a.wav']);
    expect(editor.content.getState().problems).toEqual({});
  });

  test('has its files replaced, removed and asked for like any others', async () => {
    const editor = await openDance();
    const { 'b.wav': song, 'b-camera.vmd': camera, 'b.vmd': dance } = number('b', 2);
    await importInPlaceOf(editor, 'a.wav', asDropped({ 'b.wav': song }));
    await importInPlaceOf(editor, 'a-camera.vmd', asDropped({ 'b.vmd': dance }));
    expect(editor.said()).toContain('b.vmd: It has no camera keys.');
    await importInPlaceOf(editor, 'a-camera.vmd', asDropped({ 'b-camera.vmd': camera }));
    await editor.settle();
    const { sounds, cameras, files } = editor.project();
    expect([...sounds, ...cameras].map(({ file }) => file)).toEqual(['b.wav', 'b-camera.vmd']);
    expect(files['a.wav']).toBeUndefined();

    const json = projectJson(editor.project());
    runAction(editor, removeFromProject('b.wav'));
    expect(editor.project().sounds).toEqual([]);
    await editor.drop({ 'show.kasane.json': json });
    expect(editor.content.getState().problems['b.wav'].code).toBe('not-found');
    await editor.drop({ 'b.wav': song });
    expect(editor.content.getState().sounds['b.wav']).toBeDefined();
    expect(editor.project().sounds).toHaveLength(1);
  });

  test('names a sound that cannot be read, and takes one with the wrong name', async () => {
    const editor = await openDance();
    const tone = buildTone(1, () => 0);
    await editor.drop({ 'cut.wav': tone.subarray(0, 30), 'empty.ogg': '', download: tone });
    expect(editor.said().slice(-3)).toEqual([
      ': On the timeline: download.wav.',
      'cut.wav: The WAV file is cut short or damaged.',
      'empty.ogg: The file is empty.',
    ]);
    expect(editor.project().sounds[1]).toMatchObject({ file: 'download.wav', start: 4 });
  });

  test('refuses a strip that ends before it starts', () => {
    const sounds = [{ file: 'a.wav', in: 2, out: 1 }];
    expect(() => restoreProject({ kasane: 1, characters: [{ model: 'a' }], sounds })).toThrow(
      /sounds\[0\]\.out.*after "in"/,
    );
  });
});

describe('beats', { timeout: 60_000 }, () => {
  const markers = [{ time: 3, bpm: 60, beatsPerBar: 3 }, { time: 2 }, { time: 0.25, bpm: 120 }].map(
    (marker) => markerSchema.parse(marker),
  );

  test('count from each tempo until the next, and thin to bars', () => {
    const beats = beatsBetween(markers, { start: 2, end: 6 });
    expect(beats.map(({ time }) => time)).toEqual([2.25, 2.75, 3, 4, 5, 6]);
    expect(beats.filter(({ startsBar }) => startsBar).map(({ time }) => time)).toEqual([
      2.25, 3, 6,
    ]);
    const thinned = beatsBetween(markers, { start: 0, end: 5 }, 0.8);
    expect(thinned.map(({ time }) => time)).toEqual([0.25, 2.25, 3, 4, 5]);
  });

  test('and markers catch a drag', async () => {
    const editor = await openDance();
    editor.document.getState().commit(ACTIONS[0].label, { ...editor.project(), markers });
    const snap = createEdgeSnap(editor);
    const pointer = {
      clientX: 0,
      clientY: 0,
      ctrlKey: false,
      metaKey: false,
      shiftKey: false,
      altKey: false,
    };
    expect([1.3, 1.95, 1.5].map((time) => snap([time], pointer).edge)).toEqual([
      1.25,
      2,
      undefined,
    ]);
  });
});

describe('playback', { timeout: 60_000 }, () => {
  /** A tick is a tenth of a second. It moves the playhead, and gives the song's time that is heard. */
  async function listen(): Promise<{
    editor: HeadlessEditor;
    tick(playhead: number): number | undefined;
    restarts(): number;
  }> {
    const editor = await openDance();
    let [clock, restarts] = [0, 0];
    let queued: { block: Stereo; at: number }[] = [];
    startSound(editor, () => ({
      samplesPerSecond: 8000,
      now: () => ({ heard: clock, earliest: clock }),
      queue: (block, at) => queued.push({ block, at }),
      silence() {
        queued = [];
        restarts++;
      },
    }));
    const tick = (time: number): number | undefined => {
      clock += 0.1;
      editor.transport.setState({ time });
      const levels = queued.map(({ block, at }) => block[0][Math.round((clock - at) * 8000)]);
      const level = levels.find((each) => each !== undefined);
      return level && Number((10 * level).toFixed(2));
    };
    return { editor, tick, restarts: () => restarts };
  }

  test('follows the speed and a seek, and stops with the playhead', async () => {
    const { editor, tick, restarts } = await listen();
    editor.transport.setState({ playing: true, time: 1, speed: 2 });
    expect([1.2, 1.4, 1.6, 1.8].map(tick)).toEqual([1.2, 1.4, 1.6, 1.8]);
    expect(restarts()).toBe(1);
    expect([0.5, 0.7].map(tick)).toEqual([0.5, 0.7]);
    editor.transport.setState({ playing: false });
    expect(tick(0.7)).toBeUndefined();
  });

  test('rides out a late frame, and mends a drift that lasts', async () => {
    const { editor, tick } = await listen();
    editor.transport.setState({ playing: true, time: 1 });
    expect([1.1, 1.11, 1.3].map(tick)).toEqual([1.1, 1.2, 1.3]);
    const behind = Array.from({ length: 12 }, (_, n) => 1.3 + n / 10);
    expect(behind.map(tick).at(-1)).toBe(2.4);
  });

  test('goes round a loop without starting again', async () => {
    const { editor, tick, restarts } = await listen();
    editor.transport.setState({ playing: true, time: 2.25, range: { start: 2, end: 2.4 } });
    const times = [2.35, 2.05, 2.15, 2.25, 2.35, 2.05];
    expect(times.map(tick)).toEqual(times);
    expect(restarts()).toBe(1);
  });
});
