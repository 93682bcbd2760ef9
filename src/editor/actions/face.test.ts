import { describe, expect, it } from 'vitest';
import { withKey } from '../../project/edits/weight-keys';
import { restoreProject } from '../../project/restore';
import { saveProject } from '../../project/save';
import { buildRig, humanoidRows } from '../../testing/build';
import { openHeadless, sampleBytes } from '../../testing/editor';
import { morphReader } from '../../testing/faces';
import { buildMixamo } from '../../testing/mixamo';
import { speak } from '../../testing/speech';
import { listMorphs, withNamesOf } from '../inspector/face/morph-rows';
import { commitEdit } from '../state/editor';
import { changeModel } from '../state/edits/cast';
import { addFaceAtPlayhead, editOpenFace } from '../state/edits/face';
import { seek } from '../state/playhead';
import { lipSyncSound, showFace, toggleBlink } from './face';

async function withIdle(more = {}) {
  const editor = await openHeadless();
  await editor.drop({
    'girl.vrm': sampleBytes('mannequin.vrm'),
    'idle.vrma': sampleBytes('idle.vrma'),
    ...more,
  });
  const change = async (time, edit) => {
    seek(editor, time);
    commitEdit(editor, showFace.label, edit);
    await editor.settle();
  };
  return {
    editor,
    change,
    set: (time, name, edit) => change(time, (project) => editOpenFace(editor, project, name, edit)),
    weight: (name, time) => morphReader(editor.content.getState().cast[0].evaluator)(name, time),
    top: () => editor.project().characters[0].layers.at(-1),
  };
}

describe('the face panel', () => {
  it('holds a face throughout, then keys it, without making the timeline longer', async () => {
    const { editor, set, weight, top } = await withIdle();
    showFace.run(editor);
    await set(5.5, 'happy', () => 0.5);
    expect([weight('happy', 0), weight('happy', 6)]).toEqual([0.5, 0.5]);
    await set(2, 'happy', (curve, at) => withKey(curve, at));
    await set(4, 'happy', (curve, at) => withKey(curve, at, 1));
    expect(top().strips).toMatchObject([
      {
        morphs: {
          happy: [
            [2, 0.5],
            [4, 1],
          ],
        },
      },
    ]);
    expect([1, 3, 6].map((time) => weight('happy', time))).toEqual([0.5, 0.75, 1]);
    expect(editor.content.getState().durationSeconds).toBe(6);
    expect(saveProject(restoreProject(saveProject(editor.project())))).toEqual(
      saveProject(editor.project()),
    );
  });

  it('fades to a later face, which shows in full at the playhead', async () => {
    const { editor, change, set, weight } = await withIdle();
    showFace.run(editor);
    await set(0, 'happy', () => 1);
    await change(3, (project) => addFaceAtPlayhead(editor, project).project);
    await set(3, 'sad', () => 1);
    expect([
      weight('happy', 2.8),
      weight('sad', 2.8),
      weight('happy', 3),
      weight('sad', 3),
    ]).toEqual([1, 0, 0, 1]);
    expect(weight('sad', 2.9)).toBeCloseTo(0.5);
  });

  it("groups a model's morphs, and offers the everyday shapes that it can mix", () => {
    const rig = buildRig(humanoidRows(), ['笑い', '困る', 'あ', '照れ', 'Key 7']);
    const rows = listMorphs({ rig, settings: { faces: { 'Key 7': 'blink' } } });
    expect(
      withNamesOf(rows, ['aa', 'tail']).map(
        ({ label, name, group }) => `${label} ${name} ${group}`,
      ),
    ).toEqual([
      'happy happy expressions',
      'sad sad expressions',
      'ee ee mouth',
      '笑い 笑い eyes',
      '困る 困る brows',
      'あ aa mouth',
      '照れ 照れ other',
      'Key 7 blink eyes',
      'tail tail other',
    ]);
  });
});

describe('blinking in the editor', () => {
  it('is on for a model with eyelids, unless it has been turned off', async () => {
    const { editor } = await withIdle();
    await editor.drop({ 'man.fbx': buildMixamo() });
    const blinksAs = (model) => {
      changeModel(editor, model);
      return editor.project().characters[0].blink;
    };
    expect([blinksAs('girl.vrm'), blinksAs('man.fbx'), blinksAs('girl.vrm')]).toEqual([
      true,
      false,
      true,
    ]);
    toggleBlink.run(editor);
    await editor.drop({ 'twin.vrm': sampleBytes('mannequin.vrm').slice() });
    expect(editor.project().characters[0].blink).toBe(false);
  });
});

describe('lip-sync in the editor', () => {
  it('makes one undo step: a strip that starts with the trimmed sound and is linked to it', async () => {
    const { editor, change, weight, top } = await withIdle({
      'voice.wav': speak('いー <break time="1s"/> あー', 'ja', 80),
    });
    await change(0, (project) => ({
      ...project,
      sounds: [{ ...project.sounds[0], start: 2, in: 1 }],
    }));
    const before = editor.project();
    await lipSyncSound.run(editor);
    await editor.settle();
    expect(top().strips).toMatchObject([{ start: 2, link: editor.project().sounds[0].link }]);
    const most = (name) =>
      Math.max(...Array.from({ length: 150 }, (_, frame) => weight(name, frame / 30)));
    expect([most('aa') > 0.8, most('ih') < 0.3, weight('aa', 2)]).toEqual([true, true, 0]);
    editor.document.getState().undo();
    expect(editor.project()).toBe(before);
  });
});
