import { baseName } from '../../../base/paths';
import type { Warning } from '../../../base/problem';
import { text } from '../../../base/text';
import { BODY_CHECK } from '../../../bind/humanoid/check-body';
import { playedFiles } from '../../../project/played-files';
import type { FileSummary } from '../../../runtime/summary';
import { showPages } from '../../actions/library';
import { runAction } from '../../actions/status';
import type { Editor } from '../../state/editor';
import { dismiss, notify } from '../../state/notices';

/** Without a limit, a folder of clips from one rig would cover the viewport with notices. */
const MOST_NOTICES = 3;

/** The warnings that a file's bone map looks wrong. */
export function bodyWarningsOf({ warnings }: FileSummary): Warning[] {
  return warnings.filter(({ code }) => code === BODY_CHECK);
}

/** Keeps a notice up for each file whose bone map looks wrong. Files in use come first. */
export function startBodyWarnings(editor: Editor): void {
  const posted = new Map<string, number>();
  editor.content.subscribe(({ files, settled }) => {
    if (!settled) return;
    const { committed } = editor.document.getState();
    const suspect = Object.values(files).filter((file) => bodyWarningsOf(file).length > 0);
    const isPlayed = ({ path }: FileSummary): boolean =>
      committed.characters.some((_, index) => playedFiles(committed, index).includes(path));
    const shown = [...new Set([...suspect.filter(isPlayed), ...suspect])].slice(0, MOST_NOTICES);
    const wanted = new Map(
      shown.map((file) => [file.path + bodyWarningsOf(file)[0].message, file]),
    );
    for (const [key, id] of posted) {
      if (wanted.has(key)) continue;
      dismiss(editor, id);
      posted.delete(key);
    }
    for (const [key, file] of wanted) if (!posted.has(key)) posted.set(key, post(editor, file));
  });
}

function post(editor: Editor, file: FileSummary): number {
  const [, boneMap] = showPages(file.path);
  const offer = { label: text`Open the bone map`, run: () => runAction(editor, boneMap) };
  return notify(editor, bodyWarningsOf(file)[0].text, {
    tone: 'warning',
    file: baseName(file.path),
    offer,
  });
}
