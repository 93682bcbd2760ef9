import { baseName, shortPath } from '../../base/paths';
import { listNames, type Text, text } from '../../base/text';
import { pathsOf } from '../session/files';
import type { Editor } from '../state/editor';
import { dismiss, notify } from '../state/notices';
import { pickFiles } from './FilePickers';
import type { ReadDrop } from './read-drop';
import { joinLines } from './report';

/** The readers' warnings that part of a file is lost. Their other notes wait in the library. */
const DAMAGE = ['ends-early', 'frame-count', 'frame-held', 'bad-number'];

const request = (names: string[]): Text =>
  text`Drop the files that this project needs: ${listNames(names)}.`;

/** Asks by name for the files that the project lacks, in place of the last such request. */
export function askForMissing(editor: Editor): void {
  const { notices } = editor.notices.getState();
  for (const { id, text: said } of notices) if (said.key === request([]).key) dismiss(editor, id);
  const { files } = editor.session.getState();
  const missing = pathsOf(editor.document.getState().committed).filter((path) => !files.has(path));
  if (missing.length === 0) return;
  const offer = { label: text`Add files…`, run: () => pickFiles('files') };
  notify(editor, request(missing.map(baseName)), { tone: 'warning', offer });
}

/** Asks for the textures that these files of a drop lack, and says which are damaged. */
export function tellFlaws(editor: Editor, drop: ReadDrop, paths: readonly string[]): void {
  const wanted = new Set(paths);
  const warn = (path: string, what: Text): void => {
    if (wanted.has(path)) notify(editor, what, { tone: 'warning', file: shortPath(path, paths) });
  };
  for (const [path, { warnings }] of Object.entries(drop.sounds)) {
    for (const each of warnings) warn(path, each.text);
  }
  for (const { path, missing, warnings } of drop.arrivals.map(({ summary }) => summary)) {
    const damage = warnings.filter(({ code }) => DAMAGE.includes(code)).map((each) => each.text);
    if (damage.length > 0) warn(path, joinLines(damage));
    if (missing.length === 0) continue;
    const names = listNames(missing.map(baseName), 3);
    warn(
      path,
      text`It refers to files that did not come with it: ${names}. Drop them here at any time.`,
    );
  }
}
