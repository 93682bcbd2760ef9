import {
  Bone,
  Boxes,
  Columns3,
  Focus,
  Footprints,
  Layers2,
  Move3d,
  PersonStanding,
  Pin,
  Rotate3d,
  Shirt,
  Spline,
  Video,
} from 'lucide-react';
import type { JSX } from 'react';
import type { Action } from '../actions/action';
import { shortcutOf } from '../actions/keys';
import { showPhysics } from '../actions/physics';
import { runAction } from '../actions/status';
import {
  compareBeside,
  followCharacter,
  frameCharacter,
  frontView,
  moveTool,
  onionSkins,
  pathTool,
  pinTool,
  poseTool,
  showShape,
  showSkeleton,
  showTrail,
  sideView,
  topView,
  turnTool,
} from '../actions/viewport';
import { say, t } from '../locale/language';
import { useEditor } from '../state/editor';
import { ActionButton } from '../ui/ActionButton';
import { Button } from '../ui/Button';
import { Tip } from '../ui/Tip';
import styles from './Viewport.module.css';

export function Toolbar(): JSX.Element {
  return (
    <div className={styles.toolbar}>
      <ViewButton action={frontView} caption={t`Front`} />
      <ViewButton action={sideView} caption={t`Side`} />
      <ViewButton action={topView} caption={t`Top`} />
      <span className={styles.divider} />
      <ActionButton action={frameCharacter} icon={Focus} />
      <ActionButton action={followCharacter} icon={Video} />
      <ActionButton action={showSkeleton} icon={Bone} />
      <ActionButton action={showShape} icon={Shirt} />
      <ActionButton action={showPhysics} icon={Boxes} />
      <span className={styles.divider} />
      <ActionButton action={compareBeside} icon={Columns3} />
      <ActionButton action={onionSkins} icon={Layers2} />
      <ActionButton action={showTrail} icon={Footprints} />
    </div>
  );
}

export function Tools(): JSX.Element {
  return (
    <div className={styles.tools}>
      <ActionButton action={moveTool} icon={Move3d} />
      <ActionButton action={turnTool} icon={Rotate3d} />
      <ActionButton action={poseTool} icon={PersonStanding} />
      <ActionButton action={pinTool} icon={Pin} />
      <ActionButton action={pathTool} icon={Spline} />
    </div>
  );
}

function ViewButton({ action, caption }: { action: Action; caption: string }): JSX.Element {
  const editor = useEditor();
  const label = say(action.label);
  return (
    <Tip label={label} hint={shortcutOf(action)}>
      <Button variant="ghost" aria-label={label} onClick={() => runAction(editor, action)}>
        {caption}
      </Button>
    </Tip>
  );
}
