import { ScanFace } from 'lucide-react';
import type { ReactNode } from 'react';
import { text } from '../../../base/text';
import { keyTimeAt } from '../../../project/edits/morphs';
import { weightAt } from '../../../project/edits/weight-keys';
import type { Action } from '../../actions/action';
import { toggleBlink } from '../../actions/face';
import { lookActions } from '../../actions/looks';
import { runAction, useActionStatus } from '../../actions/status';
import { frameFace } from '../../actions/viewport';
import { FieldGroup } from '../../fields/FieldGroup';
import { SwitchField } from '../../fields/SwitchField';
import { t } from '../../locale/language';
import { useEditor } from '../../state/editor';
import { addFaceAtPlayhead, openFaceSpan } from '../../state/edits/face';
import { playheadFrame } from '../../state/playhead';
import { contextOf, select, useCharacter } from '../../state/selection';
import { ActionButton } from '../../ui/ActionButton';
import { ActionButtons } from '../../ui/ActionTextButton';
import { Panel } from '../../ui/Panel';
import styles from '../Inspector.module.css';
import { AllMorphs } from './MorphList';

/** Starts the next face as a copy of the one at the playhead. */
const nextFace: Action = {
  id: 'face.next',
  label: text`New face from here`,
  run(editor) {
    const { project } = contextOf(editor);
    const span = openFaceSpan(editor, project);
    const seconds = span ? keyTimeAt(span, playheadFrame(editor)) : 0;
    const held = Object.entries(span?.strip.morphs ?? {}).map(([name, curve]) => [
      name,
      weightAt(curve, seconds),
    ]);
    const added = addFaceAtPlayhead(editor, project, Object.fromEntries(held));
    if (editor.document.getState().commit(nextFace.label, added.project))
      select(editor, { kind: 'face', id: added.id });
  },
};

/** The selected character's blinks, and a slider for each of its morphs. */
export default function FacePanel(): ReactNode {
  const editor = useEditor();
  const { blink } = useCharacter();
  const { whyDisabled } = useActionStatus(toggleBlink);
  return (
    <Panel
      title={t`Inspector`}
      subject={t`Face`}
      tools={<ActionButton action={frameFace} icon={ScanFace} />}
    >
      <FieldGroup title={t`Face and looks`}>
        <SwitchField
          label={t`Blink`}
          hint={t`Blinks by itself wherever no clip does.`}
          note={whyDisabled}
          disabled={whyDisabled !== undefined}
          value={blink}
          onCommit={() => runAction(editor, toggleBlink)}
        />
        <ActionButtons
          className={styles.buttons}
          actions={[nextFace, ...lookActions.slice(0, 2)]}
        />
      </FieldGroup>
      <AllMorphs />
    </Panel>
  );
}
