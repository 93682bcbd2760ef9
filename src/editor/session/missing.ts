import { baseName } from '../../base/paths';
import { listNames, type Text, text } from '../../base/text';
import { pathsOf } from '../state/clips';
import type { Editor } from '../state/editor';
import { dismiss, notify } from '../state/notices';
import { pickFiles } from './pick-files';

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
