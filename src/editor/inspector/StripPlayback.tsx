import type { ReactNode } from 'react';
import { text } from '../../base/text';
import { FASTEST, SLOWEST, setSpeed } from '../../project/edits/trim';
import { meanSpeed } from '../../project/edits/warp-keys';
import type { Strip } from '../../project/schema';
import { fitToBeatAction, pinFrame, removeTimePins } from '../actions/warp';
import { FieldGroup } from '../fields/FieldGroup';
import { NumberField } from '../fields/NumberField';
import { SwitchField } from '../fields/SwitchField';
import { t } from '../locale/language';
import { useEditor } from '../state/editor';
import { setEndless, setReversed } from '../state/edits/retime';
import { ActionButtons } from '../ui/ActionTextButton';
import styles from './Inspector.module.css';
import { setLoop, shared, useRetiming, useStripSetting } from './strip-settings';

const MOST_PASSES = 10_000;

/** How fast, how often and which way strips play their clips. */
export function StripPlayback({ strips }: { strips: readonly Strip[] }): ReactNode {
  const editor = useEditor();
  const setting = useStripSetting(strips);
  const retime = useRetiming(strips);
  const ids = strips.map(({ id }) => id);
  const endless = shared(strips, (strip) => strip.loop < 0);
  const isWarped = strips.some(({ warp }) => warp);
  const [speed, repeat] = [text`Speed`, text`Repeat`];
  return (
    <FieldGroup title={t`Playback`}>
      <NumberField
        {...setting('speed', speed)}
        {...retime(text`Change ${speed}`, setSpeed)}
        value={shared(strips, meanSpeed)}
        note={isWarped && t`This is the mean. Changing it moves the time pins.`}
        min={SLOWEST}
        max={FASTEST}
        step={0.01}
        unit="×"
      />
      <NumberField
        {...setting('loop', repeat)}
        {...retime(text`Change ${repeat}`, setLoop)}
        {...(endless && { value: undefined, placeholder: '∞' })}
        hint={t`How many times it plays. Fractions count.`}
        min={0.01}
        max={MOST_PASSES}
        step={0.1}
        unit={t`times`}
      />
      <SwitchField
        label={t`Endless`}
        hint={t`Loops until the next strip has faded in.`}
        value={endless}
        onCommit={(on) => setEndless(editor, ids, on)}
      />
      <SwitchField
        {...setting('clamp', text`Hold last pose`)}
        hint={t`Keeps the last pose after the end, instead of showing the layers beneath.`}
      />
      <SwitchField
        {...setting('reverse', text`Reverse`)}
        onCommit={(on) => setReversed(editor, ids, on)}
      />
      <SwitchField {...setting('mirror', text`Mirror`)} hint={t`Swaps left and right.`} />
      {!('event' in strips[0]) && (
        <ActionButtons
          className={styles.buttons}
          actions={[pinFrame, fitToBeatAction, ...(isWarped ? [removeTimePins] : [])]}
        />
      )}
    </FieldGroup>
  );
}
