import { describe, expect, it } from 'vitest';
import { addLayer } from '../../../project/edits/layers';
import { updateStrips } from '../../../project/edits/strips';
import type { Strip } from '../../../project/schema';
import { buildClipLibrary } from '../../../testing/clip-library';
import {
  type FileContents,
  type HeadlessEditor,
  openHeadless,
  sampleBytes,
} from '../../../testing/editor';
import { buildMixamo, MIXAMO_ROWS } from '../../../testing/mixamo';
import { buildVmd } from '../../../testing/mmd-vmd';
import { addClip } from '../../state/edits/add-clip';
import { PLACEHOLDER_MODEL } from '../../state/edits/files';
import type { Notice } from '../../state/notices';

const HERO = sampleBytes('mannequin.vrm');
/** It walks 1.2 m. */
const TRAVELLER = buildMixamo({ skin: false });
const DANCE = buildVmd({
  bones: [{ name: 'センター' }, { name: 'センター', frame: 60, position: [20, 0, 0] }],
});

/** A BVH at 10 fps whose first frame is all zeros, and whose limbs then keep far from that. */
function capture(): string {
  const joint = ([name, parent, place]: (typeof MIXAMO_ROWS)[number]): string => {
    const from = MIXAMO_ROWS.find(([other]) => other === parent)?.[2] ?? place;
    const children = MIXAMO_ROWS.filter((row) => row[1] === name).map(joint);
    return `${parent ? 'JOINT' : 'ROOT'} ${name}\n{\nOFFSET ${place.map((v, k) => v - from[k]).join(' ')}
      CHANNELS ${parent ? '3' : '6 Xposition Yposition Zposition'} Zrotation Xrotation Yrotation
      ${children.join('\n') || 'End Site\n{\nOFFSET 0 1 0\n}'}\n}`;
  };
  const frames = [0, 40, 41, 42, 43, 44, 45, 46, 47, 48].map(
    (degrees) => `0 100 0 0 0 0${` ${degrees} 0 0`.repeat(MIXAMO_ROWS.length - 1)}`,
  );
  return `HIERARCHY\n${joint(MIXAMO_ROWS[0])}\nMOTION\nFrames: 10\nFrame Time: 0.1\n${frames.join('\n')}`;
}

async function dropped(files: FileContents): Promise<HeadlessEditor> {
  const editor = await openHeadless();
  await editor.drop(files);
  return editor;
}

function strips(editor: HeadlessEditor, layer = 0): Strip[] {
  return editor.project().characters[0].layers[layer].strips;
}

/** Adds a file's first clip to a layer, which is made if need be. */
function add(editor: HeadlessEditor, file: string, layer: number, start?: number): void {
  if (!editor.project().characters[0].layers[layer]) {
    editor.document.getState().reset(addLayer(editor.project(), 0, {}).project);
  }
  const [{ name: clip }] = editor.content.getState().files[file].clips;
  addClip(
    editor,
    { file, clip },
    { layer: editor.project().characters[0].layers[layer].id, start },
  );
}

describe("the editor's defaults", () => {
  it('starts a new project with a drop on the untouched sample', async () => {
    const editor = await dropped({ 'hero.vrm': HERO });
    expect(editor.project()).toMatchObject({ name: 'hero', characters: [{ model: 'hero.vrm' }] });
    expect(Object.keys(editor.project().files)).toEqual(['hero.vrm']);
  });

  it('lends that project the sample character if no model came', async () => {
    const editor = await dropped({ 'go.fbx': TRAVELLER });
    expect(Object.keys(editor.content.getState().files)).toEqual([PLACEHOLDER_MODEL, 'go.fbx']);
  });

  it('adds to a sample that has been edited', async () => {
    const editor = await openHeadless();
    await editor.settle();
    add(editor, 'bow.vrma', 0);
    const before = editor.project();
    await editor.drop({ 'go.fbx': TRAVELLER });
    expect(editor.project().characters).toEqual(before.characters);
    expect(editor.project().files).toHaveProperty(['go.fbx']);
  });

  it('adds the clips of a later file with a mesh, and offers it as the character', async () => {
    const editor = await dropped({ 'hero.vrm': HERO });
    await editor.drop({ 'both.fbx': buildMixamo({ skin: true }) });
    expect(editor.project().characters[0].model).toBe('hero.vrm');
    expect(editor.content.getState().files['both.fbx'].clips).toHaveLength(1);
    for (const { offer } of editor.notices.getState().notices) offer?.run();
    expect(editor.project().characters[0].model).toBe('both.fbx');
  });

  it('clamps the last strip of the first layer and one before a gap, and no other', async () => {
    const editor = await dropped({ 'go.fbx': TRAVELLER });
    add(editor, 'go.fbx', 0, 20);
    add(editor, 'go.fbx', 0, 10);
    add(editor, 'go.fbx', 0, 19.5);
    add(editor, 'go.fbx', 1, 0);
    const clamps = Object.fromEntries(strips(editor).map(({ start, clamp }) => [start, clamp]));
    expect(clamps).toEqual({ 0: true, 10: true, 19.5: false, 20: true });
    expect(strips(editor, 1)).toMatchObject([{ clamp: false }]);
  });

  it('holds a pose on a later layer, and a clip of a few frames too', async () => {
    const blink = buildVmd({
      bones: [{ name: 'センター' }, { name: 'センター', frame: 4, position: [1, 0, 0] }],
    });
    const pose = buildVmd({ bones: [{ name: 'センター', position: [1, 0, 0] }] });
    const editor = await dropped({ 'dance.vmd': DANCE, 'few.vmd': blink, 'pose.vmd': pose });
    add(editor, 'few.vmd', 1);
    add(editor, 'pose.vmd', 2);
    expect([...strips(editor, 1), ...strips(editor, 2)]).toMatchObject([
      { clamp: true },
      { clamp: true },
    ]);
  });

  it('replaces the clip that a library opened with by the first that is chosen', async () => {
    const editor = await dropped({ 'moves.gltf': buildClipLibrary(['Crouch', 'Jog', 'Roll']) });
    const choose = (clip: string): unknown => addClip(editor, { file: 'moves.gltf', clip });
    expect(strips(editor)).toMatchObject([{ clip: 'Crouch' }]);
    choose('Jog');
    expect(strips(editor)).toMatchObject([{ clip: 'Jog', start: 0 }]);
    choose('Roll');
    expect(strips(editor)).toMatchObject([{ clip: 'Jog' }, { clip: 'Roll' }]);
  });

  it('keeps that clip once it has been edited', async () => {
    const editor = await dropped({ 'moves.gltf': buildClipLibrary(['Crouch', 'Jog']) });
    const looped = updateStrips(editor.project(), [strips(editor)[0].id], { loop: 2 });
    editor.document.getState().reset(looped);
    addClip(editor, { file: 'moves.gltf', clip: 'Jog' });
    expect(strips(editor)).toMatchObject([{ clip: 'Crouch' }, { clip: 'Jog' }]);
  });

  it('offers a mask for the first clip of a later layer, until the next edit', async () => {
    const editor = await dropped({ 'go.fbx': TRAVELLER });
    const offered = (): Notice['offer'] => editor.notices.getState().notices.at(-1)?.offer;
    add(editor, 'go.fbx', 1);
    await editor.settle();
    offered()?.run();
    expect(editor.project().characters[0].layers[1].mask).toEqual({ list: ['spine'] });
    expect(offered()).toBeUndefined();
  });

  it('starts capture past its calibration pose, which the file keeps', async () => {
    const editor = await dropped({ 'take.bvh': capture() });
    expect(strips(editor)).toMatchObject([{ in: expect.closeTo(0.1) }]);
    const [clip] = editor.content.getState().files['take.bvh'].clips;
    expect(clip.durationSeconds).toBeCloseTo(0.9);
  });

  it('leaves a VMD dance where it was authored', async () => {
    const editor = await dropped({ 'dance.vmd': DANCE });
    expect(strips(editor)).toMatchObject([{ root: 'authored', matchHeading: false }]);
  });

  it('matches the heading of another clip only if it travels', async () => {
    const editor = await dropped({ 'go.fbx': TRAVELLER, 'bow.vrma': sampleBytes('bow.vrma') });
    add(editor, 'bow.vrma', 0);
    expect(strips(editor)).toMatchObject([
      { root: 'follow', matchHeading: true },
      { root: 'follow', matchHeading: false },
    ]);
  });

  it('skips the resting tracks of a VMD only on a later layer', async () => {
    const editor = await dropped({ 'dance.vmd': DANCE, 'go.fbx': TRAVELLER });
    add(editor, 'dance.vmd', 1);
    add(editor, 'go.fbx', 1);
    expect(strips(editor)).toMatchObject([{ skipRest: false }]);
    expect(strips(editor, 1)).toMatchObject([{ skipRest: true }, { skipRest: false }]);
  });
});
