import { defaultRangeExtractor, useVirtualizer } from '@tanstack/react-virtual';
import { Film, FolderPlus, Plus, SearchX } from 'lucide-react';
import { type JSX, type KeyboardEvent, useCallback, useMemo, useRef, useState } from 'react';
import { pickAndAddFiles, pickAndAddFolder } from '../actions/file';
import { matchesShortcut } from '../actions/keys';
import { runAction } from '../actions/status';
import { t } from '../locale/language';
import { useContent, useDocument, useEditor } from '../state/editor';
import { selectClips, selectClipsTo } from '../state/library-selection';
import type { ClipName } from '../state/view';
import { ActionButton } from '../ui/ActionButton';
import { Button } from '../ui/Button';
import { EmptyState } from '../ui/EmptyState';
import { Panel } from '../ui/Panel';
import { SearchField } from '../ui/SearchField';
import { CastList } from './CastList';
import { useClipPreview } from './clip-preview';
import { ImportNotes } from './ImportNotes';
import styles from './Library.module.css';
import { LibraryRow } from './LibraryRow';
import { type LibraryItem, libraryRows } from './rows';
import { useRowKeys } from './use-row-keys';

const ROW_PIXELS = 28;

export function Library(): JSX.Element {
  const editor = useEditor();
  const project = useDocument(({ committed }) => committed);
  const files = useContent((content) => content.files);
  const sounds = useContent((content) => content.sounds);
  const problems = useContent((content) => content.problems);
  const [query, setQuery] = useState('');
  const [closed, setClosed] = useState<ReadonlySet<string>>(new Set());
  const rows = useMemo(
    () => libraryRows(project, { files, sounds, problems }, { query, closed }),
    [project, files, sounds, problems, query, closed],
  );
  const keys = useRowKeys(rows);
  const onHover = useClipPreview(rows);
  const listed = useMemo(
    () =>
      rows.flatMap((row) =>
        row.kind === 'clip' ? { file: row.file.path, clip: row.clip.name } : [],
      ),
    [rows],
  );
  const onSelectTo = useCallback(
    (name: ClipName) => selectClipsTo(editor, listed, name),
    [editor, listed],
  );
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_PIXELS,
    overscan: 12,
    rangeExtractor: (range) =>
      [...new Set([...defaultRangeExtractor(range), Math.max(0, keys.current)])].sort(
        (a, b) => a - b,
      ),
  });

  const toggle = useCallback(
    (path: string): void => {
      const next = new Set(closed);
      if (!next.delete(path)) next.add(path);
      setClosed(next);
    },
    [closed],
  );
  const onKeyDown = (event: KeyboardEvent): void => {
    keys.onKeyDown(event, list);
    if (!(event.target instanceof HTMLButtonElement && matchesShortcut('Mod+A', event.nativeEvent)))
      return;
    event.preventDefault();
    selectClips(editor, listed);
  };
  const tools = (
    <>
      <ActionButton action={pickAndAddFolder} icon={FolderPlus} />
      <Button onClick={() => runAction(editor, pickAndAddFiles)}>
        <Plus size={14} aria-hidden />
        {t`Add files`}
      </Button>
    </>
  );
  return (
    <Panel title={t`Library`} tools={tools}>
      <CastList />
      <div className={styles.search}>
        <SearchField label={t`Search clips`} value={query} onChange={setQuery} />
      </div>
      <div ref={scroller} className={styles.scroller}>
        <ul
          className={styles.list}
          style={{ height: list.getTotalSize() }}
          onFocus={keys.onFocus}
          onKeyDown={onKeyDown}
        >
          {list.getVirtualItems().map(({ index, start }) => (
            <li key={rows[index].key} data-index={index} style={{ top: start, height: ROW_PIXELS }}>
              <LibraryRow
                row={rows[index]}
                tabIndex={index === keys.current ? 0 : -1}
                onToggle={toggle}
                onHover={onHover}
                onSelectTo={onSelectTo}
              />
            </li>
          ))}
        </ul>
        {query !== '' && rows.length === 0 && (
          <EmptyState icon={SearchX}>{t`Nothing matches "${query}".`}</EmptyState>
        )}
        {query === '' && <Advice rows={rows} />}
      </div>
      <ImportNotes />
    </Panel>
  );
}

/** What to do next. */
function Advice({ rows }: { rows: readonly LibraryItem[] }): JSX.Element | null {
  const settled = useContent((content) => content.settled);
  const has = (...kinds: LibraryItem['kind'][]): boolean =>
    rows.some(({ kind }) => kinds.includes(kind));
  if (has('absent')) {
    return (
      <p className={styles.hint}>
        {t`Drop the missing files anywhere on the page. Their strips are kept meanwhile.`}
      </p>
    );
  }
  if (has('clip', 'group')) {
    return (
      <p className={styles.hint}>
        {t`Point at a clip to preview it, and drag it to the timeline. Drop your own files anywhere.`}
      </p>
    );
  }
  if (!settled) return null;
  return (
    <EmptyState icon={Film} title={t`No clips yet`}>
      {t`Drop a character and motions anywhere on the page. Folders and zips work too.`}
    </EmptyState>
  );
}
