import { ChevronRight } from 'lucide-react';
import { type JSX, useMemo, useState } from 'react';
import { showPages } from '../actions/library';
import { runAction } from '../actions/status';
import { say, t } from '../locale/language';
import { useContent, useEditor, useFileLabel } from '../state/editor';
import styles from './ImportNotes.module.css';

/** What the readers assumed, repaired or left out, file by file. */
export function ImportNotes(): JSX.Element | null {
  const editor = useEditor();
  const files = useContent((content) => content.files);
  const problems = useContent((content) => content.problems);
  const fileLabel = useFileLabel();
  const [open, setOpen] = useState(false);
  const notes = useMemo(
    () => [
      ...Object.entries(problems).map(([path, problem]) => ({ path, warnings: [problem] })),
      ...Object.values(files)
        // The library lists such a file as a camera, so this warning adds nothing.
        .map(({ path, warnings }) => ({
          path,
          warnings: warnings.filter(({ code }) => code !== 'camera-only'),
        }))
        .filter(({ warnings }) => warnings.length > 0),
    ],
    [files, problems],
  );
  if (notes.length === 0) return null;
  return (
    <details className={styles.notes} open={open} onToggle={(e) => setOpen(e.currentTarget.open)}>
      <summary>
        <ChevronRight size={14} aria-hidden />
        {t`Import notes`}
        <span>{notes.reduce((count, { warnings }) => count + warnings.length, 0)}</span>
      </summary>
      {open && (
        <dl>
          {notes.map(({ path, warnings }) => (
            <div key={path}>
              <dt>
                <button
                  type="button"
                  title={path}
                  onClick={() => runAction(editor, showPages(path)[0])}
                >
                  {fileLabel(path)}
                </button>
              </dt>
              {[...new Set(warnings.map(({ text }) => say(text)))].map((message) => (
                <dd key={message}>{message}</dd>
              ))}
            </div>
          ))}
        </dl>
      )}
    </details>
  );
}
