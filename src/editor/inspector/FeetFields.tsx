import type { JSX } from 'react';
import { text } from '../../base/text';
import type { Strip } from '../../project/schema';
import type { Action } from '../actions/action';
import { resetFootMarks } from '../actions/contacts';
import { addTravel, makeLoopAction, plantFeet, smartJoinAction } from '../actions/join';
import { FieldGroup } from '../fields/FieldGroup';
import { NumberField } from '../fields/NumberField';
import { SwitchField } from '../fields/SwitchField';
import { t } from '../locale/language';
import { useEditor } from '../state/editor';
import { ActionButtons } from '../ui/ActionTextButton';
import styles from './Inspector.module.css';
import { useStripSetting } from './strip-settings';

/** Buttons for Smart join and Make loop, and the strip settings for feet and loops. */
export function FeetFields({ strips }: { strips: readonly Strip[] }): JSX.Element {
  const editor = useEditor();
  const setting = useStripSetting(strips);
  // Turning one on runs its action, which may refuse with a reason. Actions do not apply to cues.
  const switchOf = (
    key: 'plantFeet' | 'travel',
    action: Action,
  ): Parameters<typeof SwitchField>[0] => {
    const own = setting(key, action.label);
    const onCommit = (on: boolean): void =>
      on && !action.whyDisabled?.(editor) ? action.run(editor) : own.onCommit(on);
    return { ...own, onCommit };
  };
  return (
    <FieldGroup title={t`Feet and loops`}>
      <ActionButtons className={styles.helpers} actions={[smartJoinAction, makeLoopAction]} />
      <SwitchField
        {...switchOf('plantFeet', plantFeet)}
        hint={t`Pins each foot while its clip has it on the ground.`}
      />
      {strips.some(({ contacts }) => contacts) && (
        <ActionButtons className={styles.helpers} actions={[resetFootMarks]} />
      )}
      <SwitchField
        {...switchOf('travel', addTravel)}
        hint={t`Moves a cycle that stays in place across the floor, as fast as its feet imply.`}
      />
      <NumberField
        {...setting('seam', text`Loop seam`)}
        hint={t`The time on each side of the seam over which the ends of a loop are made to meet.`}
        min={0}
        max={5}
        step={0.01}
        unit={t`s`}
      />
    </FieldGroup>
  );
}

/** The Smart join button, and the step pace of a window's incoming strip. */
export function JoinFields({ strip }: { strip: Strip }): JSX.Element {
  const setting = useStripSetting([strip]);
  return (
    <>
      <NumberField
        {...setting('pace', text`Step pace`)}
        hint={t`How many steps B takes for each of A's. Both play at one shared pace through the window.`}
        min={0.25}
        max={4}
        step={0.01}
        unit="×"
      />
      <ActionButtons className={styles.helpers} actions={[smartJoinAction]} />
    </>
  );
}
