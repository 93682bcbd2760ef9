import { Switch } from 'radix-ui';
import { type ReactNode, useId } from 'react';
import { Field, type FieldProps } from './Field';
import styles from './fields.module.css';

interface Props extends FieldProps {
  /** Undefined where it differs among a selection. */
  value: boolean | undefined;
  onCommit(value: boolean): void;
}

export function SwitchField(props: Props): ReactNode {
  const id = useId();
  return (
    <Field {...props} id={id}>
      <Switch.Root
        id={id}
        className={styles.switch}
        checked={props.value ?? false}
        data-mixed={props.value === undefined || undefined}
        disabled={props.disabled}
        onCheckedChange={props.onCommit}
      >
        <Switch.Thumb className={styles.thumb} />
      </Switch.Root>
    </Field>
  );
}
