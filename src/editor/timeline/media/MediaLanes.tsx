import { Clapperboard } from 'lucide-react';
import type { ReactNode } from 'react';
import type { StripLane } from '../../../project/media';
import { lookThroughCameras } from '../../actions/media';
import { t } from '../../locale/language';
import { useDocument, useEditor } from '../../state/editor';
import { select } from '../../state/selection';
import { ActionButton } from '../../ui/ActionButton';
import { ContextMenu } from '../../ui/ContextMenu';
import { classes } from '../../ui/classes';
import { BeatGrid, Markers } from './Markers';
import styles from './Media.module.css';
import { MediaStripView } from './MediaStripView';
import { MEDIA_MENUS } from './menus';

/** Cameras and sounds, each in a lane that shows only if it has some. Markers sit on the ruler. */
export default function MediaLanes(): ReactNode {
  return (
    <>
      <BeatGrid />
      <Markers />
      <Lane lane="cameras" title={t`Camera`}>
        <ActionButton action={lookThroughCameras} icon={Clapperboard} />
      </Lane>
      <Lane lane="sounds" title={t`Sound`} />
    </>
  );
}

function Lane(props: { lane: StripLane; title: string; children?: ReactNode }): ReactNode {
  const { lane, title, children } = props;
  const editor = useEditor();
  const strips = useDocument(({ project }) => project[lane]);
  if (strips.length === 0) return null;
  const inTimeOrder = [...strips.keys()].sort((a, b) => strips[a].start - strips[b].start);
  return (
    <div className={classes(styles.lane, styles[lane])}>
      <div className={styles.head}>
        <h2>{title}</h2>
        {children}
      </div>
      <ContextMenu actions={MEDIA_MENUS[lane]}>
        <div className={styles.track} onPointerDown={() => select(editor, { kind: 'none' })}>
          {inTimeOrder.map((index) => (
            <MediaStripView key={index} strip={strips[index]} {...{ lane, index }} />
          ))}
        </div>
      </ContextMenu>
    </div>
  );
}
