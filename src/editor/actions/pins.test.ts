import { Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { text } from '../../base/text';
import { addCharacter } from '../../project/edits/cast';
import { updateCharacter } from '../../project/edits/settings';
import { updateTimed } from '../../project/edits/timed';
import { limbsOf } from '../../rig/limbs';
import { createPose } from '../../rig/pose';
import { createWorld, worldPosition } from '../../rig/world';
import { stageMatrix } from '../../runtime/targets';
import { type HeadlessEditor, openHeadless } from '../../testing/editor';
import { millimetresApart } from '../../testing/pins';
import { commitEdit } from '../state/editor';
import { limbFixer } from '../state/edits/limb-fix';
import { retargetPin } from '../state/edits/place-pin';
import { seek } from '../state/playhead';
import { copy, cut, pasteAtPlayhead } from './edit';
import { pinAction } from './pins';
import { ACTIONS } from './table';

const ref = { character: 0, lane: 'pins', index: 0 } as const;

function leftHandOf(editor: HeadlessEditor): Vector3 {
  const { rig, poseAt } = editor.content.getState().cast[0].evaluator;
  const pose = createPose(rig);
  poseAt(pose, editor.transport.getState().time);
  const toStage = stageMatrix(editor.project().characters[0]);
  return worldPosition(createWorld(rig, pose), rig.roles.leftHand).applyMatrix4(toStage);
}

async function edit(editor: HeadlessEditor, change: Parameters<typeof commitEdit>[2]) {
  commitEdit(editor, text`Pin`, change);
  await editor.settle();
}

async function openTurned(): Promise<HeadlessEditor> {
  const editor = await openHeadless();
  await edit(editor, (project) =>
    updateCharacter(project, 0, { position: [1, 0, 0], heading: 70 }),
  );
  seek(editor, 1);
  return editor;
}

describe('pins in the editor', { timeout: 60_000 }, () => {
  it("take a strip's keys, one undo step each", async () => {
    const editor = await openTurned();
    const run = (id: string): void => ACTIONS.find((action) => action.id === id).run(editor);
    const frames = () =>
      editor
        .project()
        .characters[0].pins.map(({ start, end }) =>
          [start, end].map((time) => Math.round(30 * time)),
        );
    const { layers } = editor.project().characters[0];
    run('pin.leftHand');
    run('strip.later');
    seek(editor, 1.8);
    run('strip.trimEnd');
    seek(editor, 1.5);
    run('strip.split');
    expect(frames()).toEqual([
      [31, 45],
      [45, 54],
    ]);
    run('strip.delete');
    expect(frames()).toEqual([[31, 45]]);
    editor.document.getState().undo();
    expect(frames()).toHaveLength(2);
    expect(editor.project().characters[0].layers).toBe(layers);
  });

  it('are cut, copied and pasted at the playhead, while what they follow is there', async () => {
    const editor = await openTurned();
    const pins = () => editor.project().characters[0].pins;
    pinAction('leftHand').run(editor);
    const steps = editor.document.getState().past.length;
    copy.run(editor);
    expect(editor.document.getState().past).toHaveLength(steps);
    seek(editor, 3);
    pasteAtPlayhead.run(editor);
    expect(pins()).toEqual([pins()[0], { ...pins()[0], start: 3, end: 4 }]);
    cut.run(editor);
    expect(pins()).toMatchObject([{ start: 1 }]);
    seek(editor, 0);
    pasteAtPlayhead.run(editor);
    expect(pins()).toMatchObject([{ start: 1 }, { start: 0, end: 1 }]);

    for (const to of [{ prop: 1 }, { character: 'Gone', bone: 'head' }]) {
      editor.timeline.setState({ clipboard: { lane: 'pins', item: { ...pins()[0], to } } });
      pasteAtPlayhead.run(editor);
      expect(pins()).toHaveLength(2);
    }
  });

  it('leave the hand where it is when they go over to another character, and then follow it', async () => {
    const editor = await openTurned();
    pinAction('leftHand').run(editor);
    const spot = leftHandOf(editor).add(new Vector3(0, 0.2, 0));
    await edit(editor, (project) =>
      addCharacter(
        updateTimed(project, ref, { position: spot.toArray() }),
        project.characters[0].model,
        '',
      ),
    );
    await edit(editor, (project) => retargetPin(editor, project, ref, 1, { bone: 'head' }));
    expect(millimetresApart(leftHandOf(editor), spot)).toBeLessThan(1);
    await edit(editor, (project) => updateCharacter(project, 1, { position: [2.2, 0.05, 0] }));
    expect(millimetresApart(leftHandOf(editor), [spot.x, spot.y + 0.05, spot.z])).toBeLessThan(1);
  });

  it('are not needed to drag a hand with a pose fix', async () => {
    const editor = await openTurned();
    const [arm] = limbsOf(editor.content.getState().cast[0].model.rig);
    // The second drag adds to the strip that the first one made.
    for (const offset of [new Vector3(0.2, 0.3, -0.1), new Vector3(0.1, 0.1, 0)]) {
      const wanted = leftHandOf(editor).add(offset);
      await edit(editor, () => limbFixer(editor, arm)(offset).project);
      expect(millimetresApart(leftHandOf(editor), wanted)).toBeLessThan(1);
    }
    expect(editor.project().characters[0].pins).toEqual([]);
  });
});
