import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, JSX, KeyboardEvent, ReactNode } from 'react';
import type { FileSummary } from '../../runtime/summary';
import type { Action } from '../actions/action';
import { addToCast, holdAsProp } from '../actions/cast';
import {
  addToTimeline,
  exportAsSet,
  makeCharacter,
  removeFromProject,
  replaceWithFile,
  showPages,
  startRenaming,
} from '../actions/library';
import type { MenuEntry } from '../actions/menus';
import { makeScenery } from '../actions/stage';
import { runAction } from '../actions/status';
import { useEditor, useFileLabel, useView } from '../state/editor';
import { isSameClip, selectedClips } from '../state/library-selection';
import { ActionButton } from '../ui/ActionButton';
import { ContextMenu } from '../ui/ContextMenu';
import { classes } from '../ui/classes';
import styles from './Library.module.css';
import { ignoreRepeatedClick } from './single-click';

export interface FileRowProps extends ComponentProps<'button'> {
  path: string;
  clip?: string;
  /** In place of the file's name. */
  label?: string;
  icon: LucideIcon;
  grouped?: boolean;
  /** What Enter and a double click do, and the icon of the button that does the same. */
  primary?: [Action, LucideIcon];
  /** In place of the menu of a model or a motion. */
  menu?: MenuEntry[];
  outer?: ComponentProps<'div'>;
  children?: ReactNode;
}

/** A file or one of its clips. A click selects it, unless `onClick` prevents that. */
export function FileRow(props: FileRowProps): JSX.Element {
  const { path, clip, label, icon: Icon, grouped, primary, menu, outer, ...button } = props;
  const { className, children, ...rest } = button;
  const editor = useEditor();
  const fileLabel = useFileLabel();
  const selected = useView(({ selection: s }) =>
    clip === undefined
      ? s.kind === 'file' && s.path === path && s.clip === undefined
      : selectedClips(s).some((name) => isSameClip(name, { file: path, clip })),
  );
  const onKeyDown = (event: KeyboardEvent): void => {
    const keyed: Partial<Record<string, Action>> = {
      Enter: primary?.[0],
      F2: startRenaming(path, clip),
      // One clip of many cannot be removed alone, and Delete must not take the others with it.
      Delete: grouped ? undefined : removeFromProject(path),
    };
    const action = keyed[event.key];
    if (!action) return;
    event.preventDefault();
    runAction(editor, action);
  };
  return (
    <ContextMenu actions={menu ?? menuOf(path, clip)}>
      <div
        className={classes(styles.row, grouped && styles.grouped, className)}
        data-selected={selected}
        {...outer}
      >
        <button
          type="button"
          className={styles.main}
          title={clip === undefined ? path : `${clip}\n${path}`}
          {...rest}
          onClick={(event) => {
            rest.onClick?.(event);
            if (!event.defaultPrevented)
              editor.view.setState({ selection: { kind: 'file', path, clip } });
          }}
          onDoubleClick={({ ctrlKey, metaKey, shiftKey }) =>
            primary && !(ctrlKey || metaKey || shiftKey) && runAction(editor, primary[0])
          }
          onKeyDown={onKeyDown}
        >
          <Icon size={14} aria-hidden />
          <span className={styles.name}>{label ?? fileLabel(path)}</span>
          {children}
        </button>
        {primary && (
          <ActionButton
            className={styles.tool}
            action={primary[0]}
            icon={primary[1]}
            tabIndex={-1}
            onClickCapture={ignoreRepeatedClick}
          />
        )}
      </div>
    </ContextMenu>
  );
}

export function Format({ file }: { file: FileSummary }): JSX.Element {
  return <span className={styles.format}>{file.format}</span>;
}

function menuOf(path: string, clip: string | undefined): MenuEntry[] {
  return [
    ...(clip === undefined ? [] : [addToTimeline(path, clip), startRenaming(path, clip)]),
    exportAsSet(path, clip),
    makeCharacter(path),
    addToCast(path),
    holdAsProp(path),
    makeScenery(path),
    'separator',
    ...showPages(path),
    'separator',
    replaceWithFile(path),
    removeFromProject(path),
  ];
}
