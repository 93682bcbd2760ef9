import { text } from '../base/text';
import { runAction } from '../editor/actions/status';
import { ACTIONS } from '../editor/actions/table';
import type { Project, ProjectFile, Strip } from '../project/schema';
import { type HeadlessEditor, openHeadless, sampleBytes } from './editor';
import { buildCameraVmd, buildDance, buildTone } from './media';

/** A project of two dance numbers, each with a linked motion, face, camera and song. */

export const MODEL = 'model.vrm';

/** In number `a`, the song lasts 5 s and the rest 4 s. Number `b` has a second of song before its 3 s. */
const MEDLEY: ProjectFile = {
  kasane: 2,
  characters: [
    {
      model: MODEL,
      layers: [
        {
          name: 'Base',
          strips: [
            { file: 'a.vmd', root: 'authored', link: 1 },
            { file: 'b.vmd', root: 'authored', start: 6, link: 2 },
          ],
        },
        {
          name: 'Face',
          mask: { list: ['head'] },
          strips: [
            { file: 'a-face.vmd', link: 1 },
            { file: 'b-face.vmd', start: 6.5, link: 2 },
          ],
        },
      ],
    },
  ],
  cameras: [
    { file: 'a-camera.vmd', link: 1 },
    { file: 'b-camera.vmd', start: 6, link: 2 },
  ],
  sounds: [
    { file: 'a.wav', link: 1 },
    { file: 'b.wav', start: 5, link: 2 },
  ],
  markers: [{ time: 0.25, bpm: 120, link: 1 }],
};

export async function openMedley(changes: Partial<ProjectFile> = {}): Promise<HeadlessEditor> {
  const editor = await openHeadless();
  const camera = (seconds: number): Uint8Array =>
    buildCameraVmd([{ frame: 0 }, { frame: 30 * seconds, fov: 40 }]);
  await editor.drop({
    'medley.kasane.json': JSON.stringify({ ...MEDLEY, ...changes }),
    [MODEL]: sampleBytes(editor.project().characters[0].model),
    'a.vmd': buildDance(4),
    'a-face.vmd': buildDance(4),
    'a-camera.vmd': camera(4),
    'a.wav': buildTone(5, (time) => time / 10),
    'b.vmd': buildDance(3),
    'b-face.vmd': buildDance(2),
    'b-camera.vmd': camera(3),
    'b.wav': buildTone(4, (time) => time / 10),
  });
  editor.transport.setState({ playing: false });
  return editor;
}

/** Runs an action by its id, with the playhead at `time`. */
export function act(editor: HeadlessEditor, id: string, time?: number): void {
  if (time !== undefined) editor.transport.setState({ time });
  const action = ACTIONS.find((each) => each.id === id);
  if (!action) throw new Error(`There is no action "${id}".`);
  runAction(editor, action);
}

export function change(editor: HeadlessEditor, edit: (project: Project) => Project): void {
  editor.document.getState().commit(text`Link`, edit(editor.project()));
}

export function allStrips({ characters }: Project): Strip[] {
  return characters.flatMap(({ layers }) => layers.flatMap(({ strips }) => strips));
}
