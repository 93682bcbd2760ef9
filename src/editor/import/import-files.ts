import type { Remote } from 'comlink';
import { baseName, stem } from '../../core/paths';
import { listNames, text } from '../../core/text';
import type { Preset } from '../../project/preset';
import type { Character } from '../../project/schema';
import type { FileSummary } from '../../runtime/summary';
import type { JobProgress } from '../../workers/client';
import type { Engine } from '../../workers/engine';
import type { DroppedFile, Unpacked } from '../../workers/unpack';
import { rigsOf } from '../cast/actions';
import { looksLikeProp, offerBoth, offerProp } from '../cast/offers';
import { makeCharacter } from '../library/actions';
import { addFiles } from '../library/edits';
import { keepPreset, offerPresets } from '../mapping/preset-offers';
import { welcomeCamera } from '../media/add';
import { pathsOf } from '../session/files';
import { switchProject } from '../session/open';
import { loadBlank } from '../session/sample';
import type { Editor } from '../state/editor';
import { notify, notifyProblem } from '../state/notices';
import { arrange } from './arrange';
import { runImport } from './job';
import { askForMissing, tellFlaws } from './missing';
import { newTo, pathsIn, type ReadDrop, readDrop } from './read-drop';

/** Takes in dropped or picked files as one undo step, and says what became of them. */
export function importFiles(
  editor: Editor,
  dropped: DroppedFile[] | Promise<DroppedFile[]>,
): Promise<void> {
  // Walking a large folder is part of the job, so that it shows. A failure is reported from there.
  Promise.resolve(dropped).catch(() => undefined);
  return runImport(editor, async (engine, report) => {
    const unpacked = await engine.unpack(await dropped);
    while (!(await takeIn(editor, engine, report, unpacked)));
  });
}

/** Returns false, having changed nothing, if the user opened another project meanwhile. */
async function takeIn(
  editor: Editor,
  engine: Remote<Engine>,
  report: (progress: JobProgress) => void,
  { opened, files: incoming, presets, problems }: Unpacked,
): Promise<boolean> {
  const { files, sample } = editor.session.getState();
  const project = editor.document.getState().committed;
  const fresh = opened ?? (project === sample ? await loadBlank() : undefined);
  const known = fresh ? [] : Object.values(editor.content.getState().files);
  const drop = await readDrop(engine, report, { project, files, ...fresh, known }, incoming);
  if (editor.session.getState().files !== files) return false;

  const isUseful = opened !== undefined || pathsIn(drop).length + drop.supplied.length > 0;
  if (isUseful) {
    if (fresh) switchProject(editor, { ...fresh, files: drop.files }, { save: 'saving' });
    else editor.session.setState({ files: drop.files });
    if (!opened) acknowledge(editor, drop);
    if (opened || drop.supplied.length > 0) askForMissing(editor);
    if (opened) listExtras(editor, drop);
    else addArrivals(editor, drop);
    tellFlaws(editor, drop, pathsIn(drop));
  }
  const failures = [...problems, ...drop.problems];
  for (const problem of failures) notifyProblem(editor, problem);
  if (!isUseful && failures.length + presets.length === 0) {
    const file = incoming.at(0)?.path.split('/')[0];
    notify(editor, text`No new model or motion was found.`, { tone: 'error', file });
  }
  keepPresets(editor, presets, drop);
  return true;
}

function keepPresets(editor: Editor, presets: readonly Preset[], { arrivals }: ReadDrop): void {
  for (const preset of presets) keepPreset(editor, preset);
  // The files that came with them are not in `content` yet.
  const { files } = editor.content.getState();
  const fresh = arrivals.map(({ summary }) => summary).filter(({ path }) => !files[path]);
  offerPresets(editor, [...Object.values(files), ...fresh], presets);
}

/** A project opens as it was saved, whatever else lies in its folder. That only joins the library. */
function listExtras(editor: Editor, drop: ReadDrop): void {
  const { committed, commit } = editor.document.getState();
  const extras = newTo(committed, drop);
  if (extras.length === 0) return;
  commit(text`Add files`, addFiles(committed, extras));
  notify(editor, text`Added to the library: ${listNames(extras.map(baseName), 3)}.`);
}

function addArrivals(editor: Editor, drop: ReadDrop): void {
  const { committed, commit } = editor.document.getState();
  const newPaths = newTo(committed, drop);
  if (newPaths.length === 0) return;
  const unlisted = new Set(newPaths);
  const arrivals = drop.arrivals.filter(({ summary }) => unlisted.has(summary.path));

  const { character } = editor.view.getState();
  const newSounds = newPaths.filter((path) => drop.sounds[path]);
  const around = { ...editor.content.getState(), newSounds };
  const arranged = arrange(committed, character, arrivals, rigsOf(editor), around);
  const { project, offered, started, media } = arranged;
  const { model } = project.characters[character];
  const isRecast = model !== committed.characters[character].model;
  const name = project.name || stem(isRecast ? model : newPaths[0]);
  if (!commit(text`Add files`, { ...project, name })) return;
  if (isRecast) editor.view.setState({ selectedNode: null });

  const files = arrivals.map(({ summary }) => summary);
  const clips = files.flatMap((file) => file.clips.map((clip) => clip.name));
  if (media.cameras !== undefined) {
    welcomeCamera(editor, Object.fromEntries(files.map((file) => [file.path, file])));
  }
  if (started) editor.transport.setState({ time: 0, playing: true });
  else if (clips.length > 0) notify(editor, text`Added to the library: ${listNames(clips, 3)}.`);
  if (offered !== undefined) {
    const action = makeCharacter(offered);
    const offer = { label: action.label, run: () => action.run(editor) };
    notify(editor, text`This file has a model too.`, { file: baseName(offered), offer });
  }
  if (started) noteOpener(editor, project.characters[character], files);
  if (isRecast) offerBoth(editor, character, committed.characters[character].model, model);
  const prop = files.find((file) => file.path !== model && looksLikeProp(file));
  if (prop) offerProp(editor, prop);
  offerPresets(editor, files);
}

/** A clip that was picked from a file of several only shows that the file works. */
function noteOpener(editor: Editor, { model, layers }: Character, files: FileSummary[]): void {
  const { strips } = layers[0];
  const source = files.find(({ path }) => path === (strips[0].file ?? model));
  if (source && source.clips.length > 1) editor.timeline.setState({ opener: strips });
}

/** Answers for the files that make no change to the document. */
function acknowledge(editor: Editor, drop: ReadDrop): void {
  const { supplied } = drop;
  const listed = new Set(pathsOf(editor.document.getState().committed));
  const repeated = pathsIn(drop).filter((path) => listed.has(path) && !supplied.includes(path));
  if (supplied.length > 0) {
    notify(editor, text`Found what was missing: ${listNames(supplied.map(baseName), 3)}.`);
  }
  if (repeated.length > 0) {
    notify(editor, text`Already in the project: ${listNames(repeated.map(baseName), 3)}.`);
  }
}
