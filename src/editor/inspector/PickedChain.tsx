import type { ReactNode } from 'react';
import { findBone } from '../../rig/mask';
import type { Rig } from '../../rig/rig';
import { makeSpringy } from '../actions/physics';
import { runAction, useActionStatus } from '../actions/status';
import { t } from '../locale/language';
import { useEditor, useView } from '../state/editor';
import { useCharacter } from '../state/selection';
import { Button } from '../ui/Button';
import { ChainFields } from './ChainFields';
import styles from './Inspector.module.css';

/** Goes under the bone tree: the chain that the picked bone starts, or the offer to make one. */
export function PickedChain({ rig }: { rig: Rig }): ReactNode {
  const editor = useEditor();
  const node = useView((view) => view.selectedNode);
  const { whyDisabled } = useActionStatus(makeSpringy);
  const index = useCharacter().springs.findIndex(({ bone }) => findBone(rig, bone) === node);
  if (index >= 0) {
    return (
      <div className={styles.chain}>
        <ChainFields index={index} />
      </div>
    );
  }
  if (whyDisabled) return null;
  return (
    <div className={styles.offer}>
      <Button
        title={t`The bone, and all that hang from it, will swing like hair.`}
        onClick={() => runAction(editor, makeSpringy)}
      >
        {t`Make springy`}
      </Button>
    </div>
  );
}
