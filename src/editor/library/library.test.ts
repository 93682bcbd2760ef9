import { describe, expect, it, vi } from 'vitest';
import { text } from '../../base/text';
import { readProject } from '../../project/restore';
import { projectJson } from '../../project/save';
import type { Project } from '../../project/schema';
import { createPose } from '../../rig/pose';
import { createWorld, worldPosition } from '../../rig/world';
import type { ClipSummary, FileSummary } from '../../runtime/summary';
import { buildRig, humanoidRows } from '../../testing/build';
import { asDropped, openHeadless, sampleBytes } from '../../testing/editor';
import { buildMixamo } from '../../testing/mixamo';
import { importInPlaceOf } from '../actions/import/replace';
import { removeFile, renameClip } from '../state/edits/files';
import { replaceFile } from '../state/edits/replace-file';
import { startClipPreview } from './clip-preview';
import { libraryRows } from './rows';

function file(path: string, clips: Record<string, number>, rows = humanoidRows()): FileSummary {
  const clip = ([name, durationSeconds]: [string, number]): Partial<ClipSummary> => ({
    name,
    fileName: name,
    durationSeconds,
    startSeconds: 0,
    calibrationSeconds: 0,
  });
  return { path, rig: buildRig(rows), clips: Object.entries(clips).map(clip) } as FileSummary;
}

function read(json: string): Project {
  return readProject(new TextEncoder().encode(json), 'test');
}

function project(layer: object, files: object = { m: {}, a: { up: 'z' }, z: {} }): Project {
  return read(JSON.stringify({ kasane: 2, files, characters: [{ model: 'm', layers: [layer] }] }));
}

const layerOf = ({ characters }: Project): object => characters[0].layers[0];
const MOVES = file('a', { Walk: 4, Run: 4 });

describe('replaceFile', () => {
  const strips = [
    { file: 'a', clip: 'Run', start: 2, in: 1, out: 3, speed: 2 },
    { file: 'a', start: 5, in: 3 },
  ];

  it('keeps strips on the clips of the same names, and the file in its place', () => {
    const replaced = replaceFile(project({ strips }), 'a', MOVES, file('b', { Run: 5, Walk: 5 }));
    expect(layerOf(replaced.project)).toMatchObject({
      strips: [
        { ...strips[0], file: 'b' },
        { ...strips[1], file: 'b', clip: 'Walk' },
      ],
    });
    expect(Object.entries(replaced.project.files)).toEqual([
      ['m', {}],
      ['b', { up: 'z' }],
      ['z', {}],
    ]);
  });

  it('drops trims past a shorter clip, and corrections to another skeleton', () => {
    const next = file('b', { Hop: 2 }, [['root', null, [0, 0, 0]]]);
    const { project: after } = replaceFile(project({ strips }), 'a', MOVES, next);
    const trims = after.characters[0].layers[0].strips.map((s) => [s.clip, s.in, s.out]);
    expect(trims).toEqual([
      ['Hop', 1, undefined],
      ['Hop', undefined, undefined],
    ]);
    expect(after.files.b).toEqual({});
  });

  it('keeps and names the strips whose clip is gone', () => {
    const replaced = replaceFile(project({ strips }), 'a', MOVES, file('b', { Walk: 5, Sit: 1 }));
    expect(replaced.lost).toEqual(['Run']);
    expect(layerOf(replaced.project)).toMatchObject({ strips: [{ clip: 'Run' }, {}] });
  });
});

describe('the library', () => {
  it('removes a file with its cues and their events', () => {
    const cues = [
      { event: 1, file: 'a' },
      { event: 2, file: 'z', next: 1 },
    ];
    const events = [1, 2, 0].map((event) => ({ time: 1, event }));
    const after = removeFile(project({ strips: [{ file: 'a' }], cues, events }), 'a');
    expect(JSON.parse(projectJson(after)).characters[0].layers[0]).toEqual({
      strips: [],
      cues: [{ event: 2, file: 'z' }],
      events: events.slice(1),
    });
  });

  it('counts uses, and searches 1,000 clips by words in any width and case', () => {
    const takes = file(
      'a',
      Object.fromEntries(Array.from({ length: 1000 }, (_, i) => [`Take ${i}`, 1])),
    );
    const used = project({
      strips: [0, 1].map((start) => ({ file: 'a', clip: 'Take 999', start })),
    });
    const filter = { query: '９９９ TAKE', closed: new Set(['a']) };
    expect(
      libraryRows(used, { files: { a: takes }, sounds: {}, problems: {} }, filter),
    ).toMatchObject([
      { kind: 'heading', count: 1 },
      { kind: 'group' },
      { clip: { name: 'Take 999' }, uses: 2 },
    ]);
  });

  it('numbers a new name that another clip of the file has', () => {
    const after = renameClip(project({}), MOVES, MOVES.clips[0], 'Run');
    expect(after.files.a.clipNames).toEqual({ Walk: 'Run (2)' });
  });

  it('goes on playing a clip through renames, a save and a replacement', async () => {
    const editor = await openHeadless();
    await editor.drop({ 'go.fbx': buildMixamo({ skin: false }) });
    const { durationSeconds } = editor.content.getState();
    for (const [typed, clip, clipNames] of [
      ['Amble', 'Amble', { go: 'Amble' }],
      [' Stroll ', 'Stroll', { go: 'Stroll' }],
      ['', 'go', undefined],
    ] as const) {
      const summary = editor.content.getState().files['go.fbx'];
      const renamed = renameClip(editor.project(), summary, summary.clips[0], typed);
      editor.document.getState().commit(text`Rename clip`, read(projectJson(renamed)));
      await editor.settle();
      expect(editor.project().files['go.fbx'].clipNames).toEqual(clipNames);
      expect(layerOf(editor.project())).toMatchObject({ strips: [{ clip }] });
      expect(editor.content.getState().durationSeconds).toBe(durationSeconds);
    }

    const before = editor.project();
    await importInPlaceOf(editor, 'go.fbx', asDropped({ 'go.fbx': 'broken' }));
    expect(editor.project()).toBe(before);
    await importInPlaceOf(editor, 'go.fbx', asDropped({ 'go.fbx': sampleBytes('bow.vrma') }));
    await editor.settle();
    const [bow] = editor.content.getState().files['go (2).fbx'].clips;
    expect(editor.content.getState().durationSeconds).toBeCloseTo(bow.durationSeconds);
    editor.document.getState().undo();
    await editor.settle();
    expect(editor.content.getState().durationSeconds).toBe(durationSeconds);
  });

  it('previews a clip where the character stands, and leaves the document alone', async () => {
    const editor = await openHeadless();
    await editor.drop({
      'go.fbx': buildMixamo({ skin: false }),
      'b.vrma': sampleBytes('bow.vrma'),
    });
    let tick: FrameRequestCallback | undefined;
    vi.stubGlobal('requestAnimationFrame', (callback: FrameRequestCallback) => {
      tick = callback;
      return 1;
    });
    vi.stubGlobal('cancelAnimationFrame', () => {});
    const state = editor.document.getState();
    const { cast, files } = editor.content.getState();
    const [bow] = files['b.vrma'].clips;
    startClipPreview(editor, { file: 'b.vrma', clip: bow.name });
    await vi.waitUntil(() => tick, { timeout: 60_000 });
    tick?.(0);
    tick?.(500 * bow.durationSeconds);

    if (!cast[0]) throw new Error('The character has not loaded.');
    const { rig, poseAt, durationSeconds } = cast[0].evaluator;
    const pose = createPose(rig);
    const place = (node = -1) => worldPosition(createWorld(rig, pose), node);
    poseAt(pose, durationSeconds);
    const [hips, head] = [place(rig.roles.hips), place(rig.roles.head)];
    editor.view.getState().clipPreview?.pose(pose);
    expect(hips.z).toBeGreaterThan(0.8);
    expect(place(rig.roles.hips).distanceTo(hips)).toBeLessThan(0.2);
    expect(place(rig.roles.head).z - head.z).toBeGreaterThan(0.1);
    expect(editor.document.getState()).toBe(state);

    editor.document.getState().undo();
    expect(editor.view.getState().clipPreview).toBeNull();
  });
});
