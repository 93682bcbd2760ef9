import { describe, expect, it } from 'vitest';
import { projectJson } from '../../../project/save';
import {
  type FileContents,
  type HeadlessEditor,
  openHeadless,
  sampleBytes,
} from '../../../testing/editor';
import { buildCameraVmd } from '../../../testing/media';
import { MIXAMO_PNG } from '../../../testing/mixamo';
import { buildStagePmx } from '../../../testing/scenery';
import { buildWand } from '../../../testing/wand';
import { neededFiles } from '../../session/files';
import { PLACEHOLDER_MODEL } from '../../state/edits/files';
import { removeFromProject } from '../library';

async function dropped(files: FileContents): Promise<HeadlessEditor> {
  const editor = await openHeadless();
  await editor.drop(files);
  return editor;
}

const sceneryOf = (editor: HeadlessEditor): string[] =>
  editor.project().stage.scenery.map(({ model }) => model);

describe('a dropped model that is no character', () => {
  it('becomes scenery in one undo step, and leaves with its file', async () => {
    const editor = await dropped({ 'hall.pmx': buildStagePmx() });
    expect(editor.project().characters[0].model).toBe(PLACEHOLDER_MODEL);
    expect(editor.content.getState().scenery).toMatchObject([{ path: 'hall.pmx' }]);
    expect(editor.said()).toContain(': On the stage: hall.pmx.');
    editor.document.getState().undo();
    expect(sceneryOf(editor)).toEqual([]);
    editor.document.getState().redo();
    removeFromProject('hall.pmx').run(editor);
    expect(projectJson(editor.project())).not.toContain('hall.pmx');
  });

  it('is one of its folder, and is not an accessory in the folder of a character', async () => {
    const editor = await dropped({
      'set/dancer/dancer.vrm': sampleBytes('mannequin.vrm'),
      'set/dancer/extras/wand.gltf': buildWand(),
      'set/hall/a variant.pmx': buildStagePmx(),
      'set/hall/hall.pmx': Uint8Array.of(...buildStagePmx(60), 0, 0, 0, 0),
    });
    expect(editor.project().characters[0].model).toBe('set/dancer/dancer.vrm');
    expect(sceneryOf(editor)).toEqual(['set/hall/hall.pmx']);
  });

  it('leaves the stage when it is held as a prop', async () => {
    const editor = await dropped({ 'wand.gltf': buildWand() });
    expect(sceneryOf(editor)).toEqual(['wand.gltf']);
    editor.notices
      .getState()
      .notices.find(({ offer }) => offer)
      ?.offer?.run();
    expect(sceneryOf(editor)).toEqual([]);
    expect(editor.project().characters[0].props).toMatchObject([{ model: 'wand.gltf' }]);
  });
});

it('gives the light a dropped VMD of light keys', async () => {
  const editor = await dropped({ 'light.vmd': buildCameraVmd([], [[0, [1, 0, 0], [0, -1, 0]]]) });
  expect(editor.project().stage.light.file).toBe('light.vmd');
  expect(editor.said()).toEqual([': On the stage: light.vmd.']);
});

it("asks for a project's missing background, takes it from a later drop, and saves it", async () => {
  const project = {
    kasane: 2,
    characters: [{ model: 'a.vrm' }],
    stage: { background: { image: 'art/sky.png' } },
  };
  const editor = await dropped({
    'a.kasane.json': JSON.stringify(project),
    'a.vrm': sampleBytes('mannequin.vrm'),
  });
  expect(editor.said()).toContain(': Drop the files that this project needs: sky.png.');
  await editor.drop({ 'sky.png': MIXAMO_PNG });
  expect(editor.content.getState().problems).toEqual({});
  expect([...neededFiles(editor).keys()].sort()).toEqual(['a.vrm', 'art/sky.png']);
});
