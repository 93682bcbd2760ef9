import { ChevronDown } from 'lucide-react';
import { type ReactNode, useId } from 'react';
import { Field, type FieldProps } from './Field';
import styles from './fields.module.css';
import { openPicker } from './open-picker';

export interface Option<T extends string> {
  value: T;
  label: string;
}

interface Props<T extends string> extends FieldProps {
  /** A value that is not among the options shows the placeholder. */
  value: T | undefined;
  options: readonly Option<T>[];
  placeholder?: string;
  onCommit(value: T): void;
}

export function SelectField<T extends string>(props: Props<T>): ReactNode {
  const { value, options } = props;
  const id = useId();
  const known = options.some((option) => option.value === value);
  return (
    <Field {...props} id={id}>
      <span className={styles.select}>
        <select
          id={id}
          value={known ? value : ''}
          disabled={props.disabled}
          onKeyDown={known ? undefined : openPicker}
          onChange={(event) => props.onCommit(event.target.value as T)}
        >
          {!known && (
            <option value="" disabled hidden>
              {props.placeholder}
            </option>
          )}
          {options.map((option) => (
            <option key={option.value} value={option.value}>
              {option.label}
            </option>
          ))}
        </select>
        <ChevronDown size={13} aria-hidden />
      </span>
    </Field>
  );
}
