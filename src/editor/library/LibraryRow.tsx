import {
  ArrowLeftRight,
  Box,
  ChevronDown,
  ChevronRight,
  File,
  FileWarning,
  FolderSearch,
  type LucideIcon,
  PackagePlus,
  Plus,
  Sun,
  UserRound,
} from 'lucide-react';
import { type JSX, memo } from 'react';
import { text } from '../../base/text';
import type { FileSummary } from '../../runtime/summary';
import type { Action } from '../actions/action';
import { holdAsProp } from '../actions/cast';
import { makeCharacter, replaceWithFile } from '../actions/library';
import { playLightKeys } from '../actions/stage';
import { say, t } from '../locale/language';
import { classes } from '../ui/classes';
import { ClipRow, type ClipRowProps } from './ClipRow';
import { FileRow, Format } from './FileRow';
import styles from './Library.module.css';
import { MediaRow } from './MediaRow';
import type { LibraryItem } from './rows';

export interface LibraryRowProps extends Omit<ClipRowProps, 'row'> {
  row: LibraryItem;
  onToggle(path: string): void;
}

export const LibraryRow = memo(function LibraryRow(props: LibraryRowProps): JSX.Element {
  const { row, tabIndex, onToggle, onHover, onSelectTo } = props;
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
          tabIndex={tabIndex}
          path={row.file.path}
          icon={isProp(row.file) ? Box : UserRound}
          className={classes(row.inUse && styles.inUse)}
          aria-current={row.inUse}
          primary={row.inUse ? undefined : primaryUse(row.file)}
        >
          <Format file={row.file} />
        </FileRow>
      );
    case 'group':
      return (
        <FileRow
          tabIndex={tabIndex}
          path={row.file.path}
          icon={row.open ? ChevronDown : ChevronRight}
          aria-expanded={row.open}
          onClick={() => onToggle(row.file.path)}
        >
          <span className={styles.figure}>{row.file.clips.length}</span>
        </FileRow>
      );
    case 'clip':
      return <ClipRow row={row} tabIndex={tabIndex} onHover={onHover} onSelectTo={onSelectTo} />;
    case 'media':
      return <MediaRow row={row} tabIndex={tabIndex} />;
    case 'light':
      return (
        <FileRow
          tabIndex={tabIndex}
          path={row.file.path}
          icon={Sun}
          primary={[playLightKeys(row.file.path), Plus]}
        >
          <span className={styles.figure}>{t`light keys`}</span>
        </FileRow>
      );
    case 'bare':
      return (
        <FileRow tabIndex={tabIndex} path={row.file.path} icon={File}>
          <span className={styles.figure}>{t`no clips`}</span>
        </FileRow>
      );
    case 'absent':
      return (
        <FileRow
          tabIndex={tabIndex}
          path={row.path}
          icon={FileWarning}
          className={styles.absent}
          title={`${row.path}\n${say(row.problem.text)}`}
          primary={[{ ...replaceWithFile(row.path), label: text`Locate…` }, FolderSearch]}
        />
      );
  }
});

/** A mesh with one bone or none. */
function isProp({ rig }: FileSummary): boolean {
  return rig.bones.length < 2;
}

function primaryUse(file: FileSummary): [Action, LucideIcon] {
  return isProp(file)
    ? [holdAsProp(file.path, text`Put it in the hand`), PackagePlus]
    : [makeCharacter(file.path), ArrowLeftRight];
}
