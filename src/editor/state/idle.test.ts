import { expect, test, vi } from 'vitest';
import { createPose } from '../../rig/pose';
import { openHeadless, sampleBytes } from '../../testing/editor';
import { enterLive, fire, startRecording } from '../actions/live-mode';
import { addClipAsCue } from '../live/add-cue';
import { openBlank } from '../session/open';
import { stopRecording } from './edits/recording';

/** A new project in live mode, whose first layer plays one of the sample's clips once. */
async function liveOn(file) {
  const editor = await openHeadless();
  vi.stubGlobal('window', new EventTarget());
  const layers = [{ strips: [{ file, clamp: true }] }];
  await editor.drop({
    'show.kasane.json': JSON.stringify({ kasane: 1, characters: [{ model: 'hero.vrm', layers }] }),
    'hero.vrm': sampleBytes('mannequin.vrm'),
    [file]: sampleBytes(file),
    'wave.vrma': sampleBytes('wave.vrma'),
  });
  editor.preferences.setState({ previewPhysics: false });
  enterLive(editor);
  const evaluator = () => editor.content.getState().cast[0].evaluator;
  const turns = (write) => {
    const pose = createPose(evaluator().compiled.rig);
    write(pose);
    return [...pose.rotations];
  };
  const shownAt = (time) => {
    editor.transport.setState({ time });
    return turns((pose) => editor.view.getState().live.poseAt(pose, 0));
  };
  const replayedAt = (time) => turns((pose) => evaluator().poseAt(pose, time));
  return { editor, shownAt, replayedAt, seconds: editor.content.getState().durationSeconds };
}

const farthest = (a, b) => Math.max(...a.map((value, i) => Math.abs(value - b[i])));

test.each(['idle.vrma', 'walk.vrma'])('%s goes round in live mode, with no edit', async (file) => {
  const { editor, shownAt, seconds } = await liveOn(file);
  const [first, last] = [shownAt(0.3 * seconds), shownAt(seconds)];
  expect(farthest(first, last)).toBeGreaterThan(1e-3);
  expect(farthest(shownAt(3.3 * seconds), first)).toBeLessThan(1e-5);
  expect(editor.project().characters[0].layers[0].strips[0].loop).toBe(1);
});

test('a bow is not repeated', async () => {
  const { shownAt, seconds } = await liveOn('bow.vrma');
  const last = shownAt(seconds);
  expect(farthest(shownAt(1.5 * seconds), last)).toBeLessThan(1e-6);
});

test('a recording replays the idle as it was seen, and one Undo takes all of it back', async () => {
  const { editor, shownAt, replayedAt } = await liveOn('idle.vrma');
  addClipAsCue(editor, { file: 'wave.vrma', clip: 'Wave' });
  await editor.settle();
  const before = editor.project();
  startRecording(editor);
  fire(editor, [{ layer: before.characters[0].layers[1].id, event: 1 }]);
  const seen = shownAt(17.3);
  editor.transport.setState({ time: 20 });
  stopRecording(editor);
  expect(editor.content.getState().durationSeconds).toBe(20);
  expect(farthest(replayedAt(17.3), seen)).toBeLessThan(1e-6);
  editor.document.getState().undo();
  expect(editor.project()).toBe(before);
});

test('opening another project ends a recording where it is', async () => {
  const { editor } = await liveOn('idle.vrma');
  addClipAsCue(editor, { file: 'wave.vrma', clip: 'Wave' });
  startRecording(editor);
  fire(editor, [{ layer: editor.project().characters[0].layers[1].id, event: 1 }]);
  editor.transport.setState({ time: 20 });
  const durations = [];
  editor.document.subscribe(({ committed }) => durations.push(committed.duration));
  await openBlank(editor);
  expect(durations).toEqual([20, undefined]);
});
