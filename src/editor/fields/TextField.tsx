import { type ReactNode, useId } from 'react';
import { Field, type FieldProps, problemId } from './Field';
import styles from './fields.module.css';
import { useDraft } from './use-draft';

interface Props extends FieldProps {
  value: string;
  placeholder?: string;
  /** Called on Enter or a loss of focus, if anything was typed. */
  onCommit(value: string): void;
}

export function TextField(props: Props): ReactNode {
  const id = useId();
  const draft = useDraft(props.value, props.onCommit);
  return (
    <Field {...props} id={id}>
      <input
        {...draft}
        id={id}
        className={styles.text}
        aria-invalid={Boolean(props.problem)}
        aria-describedby={props.problem ? problemId(id) : undefined}
        autoComplete="off"
        spellCheck={false}
        placeholder={props.placeholder}
        disabled={props.disabled}
      />
    </Field>
  );
}
