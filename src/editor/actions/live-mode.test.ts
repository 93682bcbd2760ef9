import { expect, test, vi } from 'vitest';
import { bake } from '../../bake/bake';
import { text } from '../../base/text';
import { removeCue, updateCue } from '../../project/edits/cues';
import { updateProject } from '../../project/edits/settings';
import { readProject } from '../../project/restore';
import { createPose } from '../../rig/pose';
import { compileCharacter } from '../../runtime/evaluator';
import { createLibrary, memoryHost } from '../../runtime/library';
import { loadCharacter } from '../../runtime/load';
import { sampleFiles } from '../../sample/sample';
import { degreesBetween } from '../../testing/build';
import { createEditor } from '../state/editor';
import { stopRecording } from '../state/edits/recording';
import { enterLive, fire, startRecording } from './live-mode';

vi.stubGlobal('window', new EventTarget());
vi.setConfig({ testTimeout: 60_000 });

const files = await sampleFiles();
const library = createLibrary(memoryHost(files));
const sample = readProject(files.get('live.kasane.json'), 'live');
const loaded = await loadCharacter(library, sample);
const { rig } = loaded.bound;
const [, moves, gestures] = sample.characters[0].layers;
const [WALK, RUN, BOW] = [1, 2, 3].map((event) => ({ layer: moves.id, event }));
const WAVE = { layer: gestures.id, event: 4 };

/** An editor whose content follows its document, with no worker and no clock. */
function open(project = sample) {
  const editor = createEditor(project);
  const clips = new Map(
    sample.characters[0].layers
      .flatMap(({ strips, cues }) => [...strips, ...cues])
      .map((strip) => [strip.id, loaded.bound.clipOf(strip)]),
  );
  const derive = ({ project: { characters, duration } }) => {
    const bound = { character: characters[0], rig, clipOf: ({ id }) => clips.get(id) };
    const evaluator = compileCharacter(bound.character, rig, bound.clipOf);
    const durationSeconds = duration ?? evaluator.durationSeconds;
    editor.content.setState({ cast: [{ bound, evaluator }], durationSeconds });
  };
  editor.document.subscribe(derive);
  derive(editor.document.getState());
  const shown = () => {
    const pose = createPose(rig);
    editor.view.getState().live.poseAt(pose, 0);
    return pose;
  };
  const play = (frames) =>
    Array.from({ length: frames }, () => {
      editor.transport.setState(({ time }) => ({ time: time + 1 / 60 }));
      return { time: editor.transport.getState().time, pose: shown() };
    });
  const replayed = (time) => {
    const pose = createPose(rig);
    editor.content.getState().cast[0].evaluator.poseAt(pose, time);
    return pose;
  };
  return { editor, shown, play, replayed };
}

const farthest = (a, b) => Math.max(...a.values.map((value, i) => Math.abs(value - b.values[i])));
const mostDegrees = (a, b) =>
  Math.max(
    ...rig.bones.map((node) =>
      degreesBetween(a.rotations.subarray(4 * node), b.rotations.subarray(4 * node)),
    ),
  );

test('a recording replays as it was seen, whatever was fired before it, and is one undo step', () => {
  const { editor, play, replayed } = open();
  editor.preferences.setState({ previewPhysics: false });
  enterLive(editor);
  fire(editor, [RUN]);
  play(30);
  startRecording(editor);
  const seen = [WALK, WAVE, RUN, BOW].flatMap((shot, i) => {
    fire(editor, [shot]);
    return play(7 + 20 * i);
  });
  stopRecording(editor);
  expect(Math.max(...seen.map(({ time, pose }) => farthest(pose, replayed(time))))).toBeLessThan(
    1e-6,
  );
  expect(editor.document.getState().past).toHaveLength(1);
});

test('a recording that ends in a cycle sets the duration that its export needs', async () => {
  const cycling = updateCue(sample, moves.cues[2].id, { next: BOW.event });
  const { editor } = open(cycling);
  startRecording(editor);
  fire(editor, [BOW]);
  editor.transport.setState({ time: 10 });
  stopRecording(editor);
  const { project } = editor.document.getState();
  expect(project.duration).toBe(10);
  const endless = updateProject(project, { duration: undefined });
  await expect(bake(library, endless, { format: 'glb', name: 'Take' })).rejects.toThrow(
    'Give the project a "duration"',
  );
});

test('a recording lasts until recording stopped, though its last cue is endless', async () => {
  const { editor } = open();
  startRecording(editor);
  editor.transport.setState({ time: 10 });
  fire(editor, [WALK]);
  editor.transport.setState({ time: 577 / 30 });
  stopRecording(editor);
  const { project, past } = editor.document.getState();
  expect(past).toHaveLength(1);
  const { files } = await bake(library, project, { format: 'bvh', name: 'Take', physics: false });
  expect(new TextDecoder().decode(files[0].bytes)).toContain('Frames: 578');
});

test('Undo during a recording stops the undone cue, and Redo brings it back', () => {
  const { editor, play, shown, replayed } = open();
  const now = () => replayed(editor.transport.getState().time);
  const playing = () => editor.view.getState().live.playing(0, moves.id);
  editor.preferences.setState({ previewPhysics: false });
  startRecording(editor);
  play(10);
  fire(editor, [WALK]);
  play(60);
  editor.document.getState().undo();
  expect(playing()).toBeUndefined();
  expect(farthest(shown(), now())).toBeLessThan(1e-6);

  editor.document.getState().redo();
  expect(playing()).toBe(moves.cues[0].id);
  expect(farthest(shown(), now())).toBeLessThan(1e-6);

  editor.document.getState().undo();
  editor.transport.setState({ time: 30 });
  stopRecording(editor);
  expect(editor.document.getState().project).toBe(sample);
});

test('a cue that is removed while it plays stops', () => {
  const { editor, play } = open();
  editor.preferences.setState({ previewPhysics: false });
  enterLive(editor);
  fire(editor, [WALK]);
  play(5);
  editor.document.getState().commit(text`Remove cue`, removeCue(sample, moves.cues[0].id));
  expect(editor.view.getState().live.playing(0, moves.id)).toBeUndefined();
});

test('a recording says that an event after two hours is not recorded', () => {
  const { editor } = open();
  editor.transport.setState({ time: 7201 });
  startRecording(editor);
  fire(editor, [BOW]);
  expect(editor.document.getState().past).toEqual([]);
  expect(editor.notices.getState().notices).toMatchObject([{ tone: 'error' }]);
});

test('hair swings on through an event, and a seek back forgets the event', async () => {
  const { editor, shown, play, replayed } = open();
  enterLive(editor);
  await vi.waitFor(
    () =>
      expect(
        mostDegrees(play(1)[0].pose, replayed(editor.transport.getState().time)),
      ).toBeGreaterThan(0),
    30_000,
  );
  fire(editor, [BOW]);
  play(70);
  const before = shown();
  editor.preferences.setState({ previewPhysics: false });
  expect(mostDegrees(before, shown())).toBeGreaterThan(10);
  editor.preferences.setState({ previewPhysics: true });
  fire(editor, [WAVE]);
  expect(mostDegrees(before, shown())).toBeLessThan(0.01);

  editor.preferences.setState({ previewPhysics: false });
  editor.transport.setState(({ time }) => ({ time: time - 0.5 }));
  expect(farthest(shown(), replayed(editor.transport.getState().time))).toBe(0);
});
