import { baseName } from '../../../base/paths';
import { listNames, type Text, text } from '../../../base/text';
import { replaceMediaFile } from '../../../project/edits/media';
import { soundPaths } from '../../../project/media';
import type { FileSummary } from '../../../runtime/summary';
import type { DroppedFile } from '../../../workers/unpack';
import { askForMissing } from '../../session/missing';
import type { Editor } from '../../state/editor';
import { addFiles, removeFile } from '../../state/edits/files';
import { offerPresets } from '../../state/edits/presets';
import { replaceFile } from '../../state/edits/replace-file';
import { notify, notifyProblem } from '../../state/notices';
import { runImport } from './job';
import { newTo, type ReadDrop, readDrop } from './read-drop';
import { reportFileWarnings } from './report';

/** What the project uses a file for. Its replacement must serve the same purpose. */
type Purpose = 'sound' | 'camera' | 'light' | 'scenery' | 'model' | 'motion';

const NOTHING_USABLE: Record<Purpose, Text> = {
  sound: text`It holds no sound.`,
  light: text`The file has no light keys.`,
  scenery: text`It has no mesh.`,
  camera: text`It has no camera keys.`,
  model: text`It holds no model.`,
  motion: text`It holds no motion.`,
};

/** Puts a picked file, with its textures if they came too, in the place of one of the project's. */
export function importInPlaceOf(
  editor: Editor,
  path: string,
  picked: DroppedFile[],
): Promise<void> {
  return runImport(editor, async (engine, report) => {
    const unpacked = await engine.unpack(picked);
    const { files } = editor.session.getState();
    const project = editor.document.getState().committed;
    const drop = await readDrop(engine, report, { project, files, known: [] }, unpacked.files);
    // Another project has been opened meanwhile.
    if (editor.session.getState().files !== files) return;
    const failures = [...unpacked.problems, ...drop.problems];
    for (const problem of failures) notifyProblem(editor, problem);

    const purpose = purposeOf(editor, path);
    const next = replacementOf(drop, path, purpose);
    if (next === undefined) {
      const file = picked.at(0)?.path;
      if (failures.length === 0) notify(editor, NOTHING_USABLE[purpose], { tone: 'error', file });
      return;
    }
    editor.session.setState({ files: drop.files });
    const arrived = drop.arrivals.find(({ summary }) => summary.path === next)?.summary;
    if (next !== path) {
      if (arrived) replaceAsset(editor, path, arrived);
      else replaceSound(editor, path, next);
      editor.view.setState({ selection: { kind: 'file', path: next }, selectedNode: null });
    } else if (files.has(path)) {
      notify(editor, text`The file has not changed.`, { file: baseName(path) });
    }
    reportLeftOver(editor, drop);
    askForMissing(editor);
    reportFileWarnings(editor, drop, [next]);
  });
}

function purposeOf({ document, content }: Editor, path: string): Purpose {
  const project = document.getState().committed;
  if (soundPaths(project).includes(path)) return 'sound';
  const old: FileSummary | undefined = content.getState().files[path];
  const isOnlyCamera = old?.camera && old.clips.length === 0;
  if (isOnlyCamera || project.cameras.some(({ file }) => file === path)) return 'camera';
  if (project.stage.scenery.some(({ model }) => model === path)) return 'scenery';
  if (project.stage.light.file === path && !old?.clips.length) return 'light';
  const shown = project.characters.flatMap((character) => [character, ...character.props]);
  return shown.some(({ model }) => model === path) ? 'model' : 'motion';
}

/** Prefers the same path, then a file that does not supply some other missing path. */
function replacementOf(drop: ReadDrop, path: string, purpose: Purpose): string | undefined {
  const usable = candidates(drop, purpose);
  if (usable.includes(path)) return path;
  return usable.find((other) => !drop.supplied.includes(other)) ?? usable.at(0);
}

/** The paths of the files that could serve, the likeliest first. */
function candidates({ arrivals, sounds }: ReadDrop, purpose: Purpose): string[] {
  if (purpose === 'sound') return Object.keys(sounds);
  const serves = ({ camera, light, rig, clips, hasMesh }: FileSummary): boolean => {
    if (purpose === 'camera') return camera !== undefined;
    if (purpose === 'light') return light !== undefined;
    if (purpose === 'scenery') return hasMesh;
    return purpose === 'model' ? rig.kind === 'skeleton' : clips.length > 0 || hasMesh;
  };
  const rank = (hasBody: boolean): number => Number(hasBody !== (purpose === 'model'));
  return arrivals
    .filter(({ summary }) => serves(summary))
    .sort((a, b) => rank(a.hasBody) - rank(b.hasBody))
    .map(({ summary }) => summary.path);
}

function replaceSound({ document }: Editor, path: string, next: string): void {
  const { committed, commit } = document.getState();
  const moved = addFiles(replaceMediaFile(committed, path, next), [next]);
  commit(text`Replace file`, removeFile(moved, path));
}

function replaceAsset(editor: Editor, path: string, arrived: FileSummary): void {
  const { committed, commit } = editor.document.getState();
  const { files } = editor.content.getState();
  // If the project had this file already, its clips may have been renamed.
  const next = files[arrived.path] ?? arrived;
  const { project, lost } = replaceFile(committed, path, files[path], next);
  commit(text`Replace file`, project);
  if (lost.length > 0) {
    const what = text`It has no clips named ${listNames(lost)}. Their strips are kept, and play nothing until they are given another clip.`;
    notify(editor, what, { tone: 'warning', file: baseName(next.path) });
  }
  offerPresets(editor, [next]);
}

function reportLeftOver(editor: Editor, drop: ReadDrop): void {
  const names = newTo(editor.document.getState().committed, drop).map(baseName);
  if (names.length === 0) return;
  const what = text`Only one file can take its place. These were not added: ${listNames(names, 3)}.`;
  notify(editor, what, { tone: 'warning' });
}
