import { Texture } from 'three';
import { checkLimit } from '../../../base/limits';
import { blaming } from '../../../base/problem';
import { text } from '../../../base/text';
import { changeBackground, updateStage } from '../../../project/edits/stage';
import { bytesOf, toContent } from '../../../project/file-table';
import { imageOf } from '../../../project/stage';
import { loadBackground } from '../../../stage/picture';
import { disposeTexture } from '../../../stage/tree';
import type { DroppedFile, IncomingFile } from '../../../workers/unpack';
import { askForMissing } from '../../session/missing';
import { commitEdit, type Editor } from '../../state/editor';
import { type Notice, notifyProblem, reportFailure } from '../../state/notices';
import { showStage } from '../stage';
import { placeFiles } from './place';

const PHOTO = /^[^/]+\.(png|jpe?g|webp|bmp)$/i;

/** Makes an image the background. One that cannot be shown is refused, and nothing changes. */
export async function importBackground(
  editor: Editor,
  { path: name, blob }: DroppedFile,
): Promise<void> {
  blaming(name, () => checkLimit('fileBytes', blob.size));
  const bytes = await bytesOf(blob);
  const trial = await loadBackground(name, bytes);
  if (!(trial instanceof Texture)) return void notifyProblem(editor, trial);
  disposeTexture(trial);

  const content = await toContent(bytes);
  const { files, waiting } = editor.session.getState();
  const [{ path: image }] = placeFiles(files, [], [{ path: name, content, isAsset: true }]);
  editor.session.setState({
    files: new Map([...files, [image, content]]),
    waiting: waiting.filter(({ path }) => path !== name),
  });
  commitEdit(editor, text`Change background`, (project) =>
    imageOf(project.stage) === undefined
      ? changeBackground(project, { image })
      : updateStage(project, { background: { image } }),
  );
  askForMissing(editor);
  showStage.run(editor);
}

/** An image that was dropped alone may be a texture that came before its model, so this only offers. */
export function backgroundOffer(editor: Editor, waiting: readonly IncomingFile[]): Notice['offer'] {
  if (waiting.length !== 1 || !PHOTO.test(waiting[0].path)) return undefined;
  const [{ path, content }] = waiting;
  return {
    label: text`Use as the background`,
    run: () =>
      importBackground(editor, { path, blob: content.blob }).catch((error) =>
        reportFailure(editor, error),
      ),
  };
}
