import { Film, type LucideIcon, PersonStanding, Play, Plus, Smile } from 'lucide-react';
import type { DragEvent, JSX, MouseEvent } from 'react';
import { baseName, stem } from '../../base/paths';
import { text } from '../../base/text';
import type { ClipSummary, FileSummary } from '../../runtime/summary';
import { addToTimeline } from '../actions/library';
import { RenameField } from '../fields/RenameField';
import { t } from '../locale/language';
import { useEditor, useView } from '../state/editor';
import { renameClip } from '../state/edits/files';
import { toggleClip } from '../state/library-selection';
import type { ClipName } from '../state/view';
import { FileRow, Format } from './FileRow';
import styles from './Library.module.css';
import type { LibraryItem } from './rows';

export interface ClipRowProps {
  row: LibraryItem & { kind: 'clip' };
  tabIndex: number;
  /** The pointer or the keyboard has come to this clip, or has left it. */
  onHover(name: ClipName, isHere: boolean): void;
  /** Selects the listed clips from the last one clicked as far as this. */
  onSelectTo(name: ClipName): void;
}

export function ClipRow({ row, tabIndex, onHover, onSelectTo }: ClipRowProps): JSX.Element {
  const { file, clip, label, uses, grouped } = row;
  const editor = useEditor();
  const { view } = editor;
  const name = { file: file.path, clip: clip.name };
  const isThis = (other: ClipName | null): boolean =>
    other?.file === name.file && other.clip === name.clip;
  const isShown = useView(({ clipPreview }) => isThis(clipPreview));
  const isRenaming = useView(({ renamingClip }) => isThis(renamingClip));
  if (isRenaming) return <NameField file={file} clip={clip} label={label} />;

  const leave = (): void => onHover(name, false);
  const onDragStart = ({ dataTransfer }: DragEvent): void => {
    dataTransfer.effectAllowed = 'copy';
    dataTransfer.setData('application/x-kasane-clip', clip.name);
    leave();
    view.setState({ draggedClip: name });
  };
  const onClick = (event: MouseEvent): void => {
    if (event.shiftKey) onSelectTo(name);
    else if (event.ctrlKey || event.metaKey) toggleClip(editor, name);
    else return;
    event.preventDefault();
  };
  return (
    <FileRow
      path={file.path}
      clip={clip.name}
      label={label}
      icon={isShown ? Play : iconOf(clip)}
      grouped={grouped}
      tabIndex={tabIndex}
      className={isShown ? styles.inUse : undefined}
      primary={[addToTimeline(file.path, clip.name), Plus]}
      outer={{
        draggable: true,
        onDragStart,
        onDragEnd: () => view.setState({ draggedClip: null }),
        onPointerEnter: ({ buttons }) => buttons === 0 && onHover(name, true),
        onPointerLeave: leave,
      }}
      onFocus={({ target }) => target.matches(':focus-visible') && onHover(name, true)}
      onBlur={leave}
      onClick={onClick}
    >
      {uses > 0 && (
        <span className={styles.uses} title={t`Strips that play it: ${uses}`}>
          ×{uses}
        </span>
      )}
      {!grouped && <Source file={file} label={label} />}
      <span className={styles.figure}>
        {clip.isPose ? t`pose` : duration(clip.durationSeconds)}
      </span>
    </FileRow>
  );
}

function NameField({
  file,
  clip,
  label,
}: Pick<ClipRowProps['row'], 'file' | 'clip' | 'label'>): JSX.Element {
  const { document, view } = useEditor();
  const rename = (typed: string): void => {
    const { committed, commit } = document.getState();
    commit(text`Rename clip`, renameClip(committed, file, clip, typed));
    view.setState({ selection: { kind: 'file', path: file.path } });
  };
  return (
    <RenameField
      name={label}
      label={t`Clip name`}
      className={styles.rename}
      onRename={rename}
      onDone={() => view.setState({ renamingClip: null })}
    />
  );
}

/** Shows the clip's file, or only its format if the label already names the file. */
function Source({ file, label }: { file: FileSummary; label: string }): JSX.Element {
  const isNamed = label.toLowerCase().includes(stem(file.path).toLowerCase());
  if (isNamed) return <Format file={file} />;
  return <span className={styles.source}>{baseName(file.path)}</span>;
}

function iconOf({ isPose, movesBody }: ClipSummary): LucideIcon {
  if (!movesBody) return Smile;
  return isPose ? PersonStanding : Film;
}

export function duration(seconds: number): string {
  if (seconds < 60) return t`${seconds.toFixed(1)} s`;
  const whole = Math.round(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, '0')}`;
}
