import { baseName } from '../../core/paths';
import { listNames, text } from '../../core/text';
import { replaceMediaFile } from '../../project/edits/media';
import { soundPaths } from '../../project/media';
import type { FileSummary } from '../../runtime/summary';
import type { Arrival } from '../../workers/engine';
import type { DroppedFile } from '../../workers/unpack';
import { addFiles, removeFile } from '../library/edits';
import { replaceFile } from '../library/replace-file';
import { offerPresets } from '../mapping/preset-offers';
import type { Editor } from '../state/editor';
import { notify, notifyProblem, reportFailure } from '../state/notices';
import { askForMissing, askForTextures } from './missing';
import { readDrop } from './read-drop';

/** Puts a picked file, with its textures if they came too, in the place of one of the project's. */
export async function importInPlaceOf(
  editor: Editor,
  path: string,
  dropped: DroppedFile[],
): Promise<void> {
  try {
    await editor.worker.run(text`Opening files…`, async (engine, report) => {
      const unpacked = await engine.unpack(dropped);
      const { files } = editor.session.getState();
      const project = editor.document.getState().committed;
      const drop = await readDrop(engine, report, { project, files, known: [] }, unpacked.files);
      if (editor.session.getState().files !== files) return;
      const failures = [...unpacked.problems, ...drop.problems];
      for (const problem of failures) notifyProblem(editor, problem);

      if (soundPaths(project).includes(path)) {
        const sound = Object.keys(drop.sounds).at(0);
        if (sound !== undefined) {
          editor.session.setState({ files: drop.files });
          succeedSound(editor, path, sound);
        } else if (failures.length === 0) {
          notify(editor, text`It holds no sound.`, { tone: 'error', file: dropped.at(0)?.path });
        }
        return;
      }
      const old: FileSummary | undefined = editor.content.getState().files[path];
      const isCamera =
        project.cameras.some(({ file }) => file === path) || (old?.camera && !old.clips.length);
      const isModel = project.characters.some(
        ({ model, props }) => model === path || props.some((prop) => prop.model === path),
      );
      const next = isCamera
        ? drop.arrivals.find(({ summary }) => summary.camera)?.summary
        : successor(drop.arrivals, isModel);
      if (next) {
        editor.session.setState({ files: drop.files });
        succeed(editor, path, next, files.has(path));
      } else if (failures.length === 0) {
        const lack = isCamera ? text`It has no camera keys.` : text`It holds no motion.`;
        const what = isModel ? text`It holds no model.` : lack;
        notify(editor, what, { tone: 'error', file: dropped.at(0)?.path });
      }
    });
  } catch (error) {
    reportFailure(editor, error);
  }
}

function successor(arrivals: readonly Arrival[], isModel: boolean): FileSummary | undefined {
  const best = arrivals.find(({ hasBody }) => hasBody === isModel) ?? arrivals.at(0);
  if (!best) return undefined;
  const { rig, clips, hasMesh } = best.summary;
  return (isModel ? rig.kind === 'skeleton' : clips.length > 0 || hasMesh)
    ? best.summary
    : undefined;
}

function succeedSound(editor: Editor, path: string, next: string): void {
  const { committed, commit } = editor.document.getState();
  if (next !== path) {
    const moved = addFiles(replaceMediaFile(committed, path, next), [next]);
    commit(text`Replace file`, removeFile(moved, path));
    editor.view.setState({ selection: { kind: 'file', path: next } });
  }
  askForMissing(editor);
}

function succeed(editor: Editor, path: string, arrived: FileSummary, wasPresent: boolean): void {
  const { committed, commit } = editor.document.getState();
  const { files } = editor.content.getState();
  // If the project had this file already, its clips may have been renamed.
  const next = files[arrived.path] ?? arrived;
  if (next.path !== path) {
    const { project, lost } = replaceFile(committed, path, files[path], next);
    commit(text`Replace file`, project);
    editor.view.setState({ selection: { kind: 'file', path: next.path }, selectedNode: null });
    if (lost.length > 0) {
      const what = text`It has no clips named ${listNames(lost)}. Their strips are kept, and play nothing until they are given another clip.`;
      notify(editor, what, { tone: 'warning', file: baseName(next.path) });
    }
    offerPresets(editor, [next]);
  } else if (wasPresent) {
    notify(editor, text`The file has not changed.`, { file: baseName(path) });
  }
  askForMissing(editor);
  askForTextures(editor, next);
}
