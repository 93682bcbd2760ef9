import { Clapperboard, Music, Plus } from 'lucide-react';
import type { JSX } from 'react';
import { addToLane, removeFromProject, replaceWithFile } from '../actions/library';
import { duration } from './ClipRow';
import { FileRow } from './FileRow';
import styles from './Library.module.css';
import type { LibraryItem } from './rows';

/** A sound or a camera motion. */
export function MediaRow(props: {
  row: LibraryItem & { kind: 'media' };
  tabIndex: number;
}): JSX.Element {
  const { lane, path, seconds } = props.row;
  const add = addToLane(lane, path);
  return (
    <FileRow
      tabIndex={props.tabIndex}
      path={path}
      icon={lane === 'sounds' ? Music : Clapperboard}
      primary={[add, Plus]}
      menu={[add, 'separator', replaceWithFile(path), removeFromProject(path)]}
    >
      <span className={styles.figure}>{duration(seconds)}</span>
    </FileRow>
  );
}
