import { Bone, Focus, Video } from 'lucide-react';
import type { JSX } from 'react';
import type { Action } from '../actions/action';
import { shortcutOf } from '../actions/keys';
import { runAction } from '../actions/status';
import { say, t } from '../language';
import { useEditor } from '../state/editor';
import { ActionButton } from '../ui/ActionButton';
import { Button } from '../ui/Button';
import { Tip } from '../ui/Tip';
import {
  followCharacter,
  frameCharacter,
  frontView,
  showSkeleton,
  sideView,
  topView,
} from './actions';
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
