import {
  ArrowLeftRight,
  ChevronDown,
  ChevronRight,
  File,
  FileWarning,
  Film,
  type LucideIcon,
  PersonStanding,
  Plus,
  Smile,
  UserRound,
} from 'lucide-react';
import type { ComponentProps, DragEvent, JSX, ReactNode } from 'react';
import { baseName, stem } from '../../core/paths';
import type { ClipSummary, FileSummary } from '../../runtime/summary';
import type { Action } from '../actions/action';
import { addFiles } from '../actions/file';
import { runAction } from '../actions/status';
import { say, t } from '../language';
import { useEditor, useView } from '../state/editor';
import { ActionButton } from '../ui/ActionButton';
import { ContextMenu } from '../ui/ContextMenu';
import { classes } from '../ui/classes';
import { addToTimeline, makeCharacter, removeFromProject } from './actions';
import styles from './Library.module.css';
import type { Row } from './rows';

export interface LibraryRowProps {
  row: Row;
  onToggle(path: string): void;
}

export function LibraryRow({ row, onToggle }: LibraryRowProps): JSX.Element {
  switch (row.kind) {
    case 'heading':
      return (
        <h3 className={styles.heading}>
          {say(row.label)} <span>{row.count}</span>
        </h3>
      );
    case 'model':
      return (
        <FileRow
          path={row.file.path}
          icon={UserRound}
          className={classes(row.inUse && styles.inUse)}
          aria-current={row.inUse}
          primary={row.inUse ? undefined : [makeCharacter(row.file.path), ArrowLeftRight]}
        >
          <Format file={row.file} />
        </FileRow>
      );
    case 'group':
      return (
        <FileRow
          path={row.file.path}
          icon={row.open ? ChevronDown : ChevronRight}
          aria-expanded={row.open}
          onClick={() => onToggle(row.file.path)}
        >
          <span className={styles.figure}>{row.file.clips.length}</span>
        </FileRow>
      );
    case 'clip':
      return <ClipRow {...row} key={row.key} />;
    case 'bare':
      return (
        <FileRow path={row.file.path} icon={File}>
          <span className={styles.figure}>{t`no clips`}</span>
        </FileRow>
      );
    case 'absent':
      return (
        <FileRow
          path={row.path}
          icon={FileWarning}
          className={styles.absent}
          title={`${row.path}\n${say(row.problem.text)}`}
          primary={[addFiles, Plus]}
        />
      );
  }
}

function ClipRow({ file, clip, uses, grouped }: Row & { kind: 'clip' }): JSX.Element {
  const { view } = useEditor();
  const onDragStart = ({ dataTransfer }: DragEvent): void => {
    dataTransfer.effectAllowed = 'copy';
    dataTransfer.setData('application/x-kasane-clip', clip.name);
    view.setState({ draggedClip: { file: file.path, clip: clip.name } });
  };
  return (
    <FileRow
      path={file.path}
      name={clip.name}
      icon={iconOf(clip)}
      grouped={grouped}
      primary={[addToTimeline(file.path, clip.name), Plus]}
      drag={{ draggable: true, onDragStart, onDragEnd: () => view.setState({ draggedClip: null }) }}
    >
      {uses > 0 && (
        <span className={styles.uses} title={t`Strips that play it: ${uses}`}>
          ×{uses}
        </span>
      )}
      {!grouped && <Source file={file} clip={clip} />}
      <span className={styles.figure}>
        {clip.isPose ? t`pose` : duration(clip.durationSeconds)}
      </span>
    </FileRow>
  );
}

interface FileRowProps extends ComponentProps<'button'> {
  path: string;
  name?: string;
  icon: LucideIcon;
  grouped?: boolean;
  /** What a double click does, and the icon of the button that does the same. */
  primary?: [Action, LucideIcon];
  drag?: ComponentProps<'div'>;
  children?: ReactNode;
}

/** A click selects the row's file. */
function FileRow(props: FileRowProps): JSX.Element {
  const { path, name, icon: Icon, grouped, primary, drag, className, children, ...rest } = props;
  const editor = useEditor();
  const selected = useView(({ selection }) => selection.kind === 'file' && selection.path === path);
  const actions = [makeCharacter(path), removeFromProject(path)];
  if (primary && primary[0].id !== actions[0].id) actions.unshift(primary[0]);
  return (
    <ContextMenu actions={actions}>
      <div
        className={classes(styles.row, grouped && styles.grouped, className)}
        data-selected={selected && !grouped}
        {...drag}
      >
        <button
          type="button"
          className={styles.main}
          title={name === undefined ? path : `${name}\n${path}`}
          {...rest}
          onClick={(event) => {
            editor.view.setState({ selection: { kind: 'file', path } });
            rest.onClick?.(event);
          }}
          onDoubleClick={() => primary && runAction(editor, primary[0])}
        >
          <Icon size={14} aria-hidden />
          <span className={styles.name}>{name ?? baseName(path)}</span>
          {children}
        </button>
        {primary && <ActionButton className={styles.tool} action={primary[0]} icon={primary[1]} />}
      </div>
    </ContextMenu>
  );
}

function Format({ file }: { file: FileSummary }): JSX.Element {
  return <span className={styles.format}>{file.format}</span>;
}

/** A clip that is named after its file needs only the format to place it. */
function Source({ file, clip }: { file: FileSummary; clip: ClipSummary }): JSX.Element {
  if (stem(file.path).toLowerCase() === clip.name.toLowerCase()) return <Format file={file} />;
  return <span className={styles.source}>{baseName(file.path)}</span>;
}

function iconOf({ isPose, movesBody }: ClipSummary): LucideIcon {
  if (!movesBody) return Smile;
  return isPose ? PersonStanding : Film;
}

function duration(seconds: number): string {
  if (seconds < 60) return t`${seconds.toFixed(1)} s`;
  const whole = Math.round(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, '0')}`;
}
