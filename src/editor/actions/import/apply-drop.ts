import type { Remote } from 'comlink';
import { baseName, stem } from '../../../base/paths';
import { text } from '../../../base/text';
import type { Preset } from '../../../project/preset';
import type { Character } from '../../../project/schema';
import type { FileSummary } from '../../../runtime/summary';
import { yieldToPage } from '../../../stage/yield';
import type { JobProgress } from '../../../workers/client';
import type { Engine } from '../../../workers/engine';
import type { Unpacked } from '../../../workers/unpack';
import { askForMissing } from '../../session/missing';
import { switchProject } from '../../session/open';
import { loadBlank } from '../../session/sample';
import type { Editor } from '../../state/editor';
import { activateCamera } from '../../state/edits/add-media';
import { changeModel } from '../../state/edits/cast';
import { addFiles } from '../../state/edits/files';
import { keepPreset, offerPresets } from '../../state/edits/presets';
import { notify, notifyProblem } from '../../state/notices';
import { select } from '../../state/selection';
import { arrange } from './arrange';
import { addToCastAs, type CastRole } from './arrange-cast';
import { looksLikeProp, offerBoth, offerProp, offerSceneryAsProp } from './cast-offers';
import { placeNumbers } from './place-numbers';
import { loadedFiles, newTo, pathsIn, type ReadDrop, readDrop, sizesIn } from './read-drop';
import { reportDrop, reportFileWarnings } from './report';
import { keepWaiting, stillWaiting } from './waiting';

/** Returns false, having changed nothing, if the user opened another project meanwhile. */
export async function applyDrop(
  editor: Editor,
  engine: Remote<Engine>,
  report: (progress: JobProgress) => void,
  { opened, files: incoming, presets, problems, skipped }: Unpacked,
  role: CastRole | undefined,
): Promise<boolean> {
  const { files, sample } = editor.session.getState();
  const project = editor.document.getState().committed;
  const fresh = opened ?? (project === sample && !role ? await loadBlank() : undefined);
  const known = fresh ? [] : Object.values(editor.content.getState().files);
  const earlier = stillWaiting(editor, incoming);
  const base = { project, files, ...fresh, known };
  const read = await readDrop(engine, report, base, [...incoming, ...earlier]);
  if (editor.session.getState().files !== files) return false;
  const drop = keepWaiting(editor, read, earlier);

  const isUseful = opened !== undefined || pathsIn(drop).length + drop.supplied.length > 0;
  if (isUseful && fresh) switchProject(editor, { ...fresh, files: drop.files }, { save: 'saving' });
  else if (isUseful) editor.session.setState({ files: drop.files });
  // Clearing the panels and filling them again would be too long for one task.
  if (isUseful && fresh) await yieldToPage();
  if (isUseful && editor.session.getState().files !== drop.files) return false;
  const before = editor.document.getState().committed;
  if (opened) listExtras(editor, drop);
  else if (role && isUseful) addToCastAs(editor, role, drop);
  else await addArrivals(editor, engine, drop);

  // When a project is opened, report only the files that it did not already list.
  const news = opened ? { paths: newTo(before, drop), supplied: [] } : { paths: pathsIn(drop) };
  reportDrop(editor, before, { ...drop, ...news, unknown: [...drop.unknown, ...skipped] });
  if (opened || drop.supplied.length > 0) askForMissing(editor);
  reportFileWarnings(editor, drop, pathsIn(drop));
  const failures = [...problems, ...drop.problems];
  for (const problem of failures) notifyProblem(editor, problem);
  if (!isUseful && failures.length + presets.length + drop.waiting.length === 0) {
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

/** Other files dropped with a project are added to its library, and not to its timeline. */
function listExtras(editor: Editor, drop: ReadDrop): void {
  const { committed, commit } = editor.document.getState();
  commit(text`Add files`, addFiles(committed, newTo(committed, drop)));
}

async function addArrivals(editor: Editor, engine: Remote<Engine>, drop: ReadDrop): Promise<void> {
  const { committed, commit } = editor.document.getState();
  const newPaths = newTo(committed, drop);
  if (newPaths.length === 0) return;
  const unlisted = new Set(newPaths);
  const arrivals = drop.arrivals.filter(({ summary }) => unlisted.has(summary.path));

  const { character } = editor.view.getState();
  const newSounds = newPaths.filter((path) => drop.sounds[path]);
  const context = { ...loadedFiles(editor, drop), newSounds, sizeOf: sizesIn(drop) };
  const { project: arranged, offered } = arrange(committed, character, arrivals, context);
  const project = await placeNumbers(engine, committed, arranged, character);
  // Arranging the files and showing them would be too long for one task.
  await yieldToPage();
  if (editor.session.getState().files !== drop.files) return;
  if (editor.document.getState().committed !== committed) return addArrivals(editor, engine, drop);
  const [was, is] = [committed, project].map(({ characters }) => characters[character]);
  const isNewModel = is.model !== was.model;
  const name = project.name || stem(isNewModel ? is.model : newPaths[0]);
  if (!commit(text`Add files`, { ...project, name })) return;
  if (isNewModel) editor.view.setState({ selectedNode: null });

  const files = arrivals.map(({ summary }) => summary);
  if (project.cameras.length > committed.cameras.length) activateCamera(editor, context.files);
  const firstFile = is.layers.flatMap(({ strips }) => strips).at(0)?.file;
  if (firstFile !== undefined && unlisted.has(firstFile)) {
    editor.transport.setState({ time: 0, playing: true });
    noteAutoPlaced(editor, is, files);
  }
  if (offered !== undefined) {
    const offer = { label: text`Use as the character`, run: () => changeModel(editor, offered) };
    notify(editor, text`This file has a model too.`, { file: baseName(offered), offer });
  }
  if (isNewModel) offerBoth(editor, character, was.model, is.model);
  const { length: firstPiece } = committed.stage.scenery;
  const prop = files.find((file) => file.path !== is.model && looksLikeProp(file));
  const piece = project.stage.scenery.at(firstPiece);
  if (piece) offerSceneryAsProp(editor, piece.model);
  else if (prop) offerProp(editor, prop);
  if (piece && is === was) select(editor, { kind: 'scenery', index: firstPiece });
  offerPresets(editor, files);
}

/** Marks a clip picked automatically from a file of several, for `addClip` to replace. */
function noteAutoPlaced(editor: Editor, { layers }: Character, files: FileSummary[]): void {
  const { strips } = layers[0];
  const source = files.find(({ path }) => path === strips.at(0)?.file);
  if (source && source.clips.length > 1) editor.timeline.setState({ autoPlaced: strips });
}
