import { type ReactNode, useEffect, useId, useRef } from 'react';
import { Field, type FieldProps } from './Field';
import styles from './fields.module.css';
import type { EditHandlers } from './use-edit';

interface Props extends FieldProps, Required<EditHandlers<string>> {
  /** As `#rrggbb`. */
  value: string;
}

/** The browser's colour picker. Choosing previews, and closing it commits. */
export function ColorField(props: Props): ReactNode {
  const { onCommit } = props;
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  // React's `onChange` is the `input` event, and it has no name for the one that ends a choice.
  useEffect(() => {
    const element = input.current;
    const commit = (): void => onCommit(element?.value ?? '');
    element?.addEventListener('change', commit);
    return () => element?.removeEventListener('change', commit);
  }, [onCommit]);
  return (
    <Field {...props} id={id}>
      <input
        ref={input}
        id={id}
        type="color"
        className={styles.color}
        value={props.value}
        disabled={props.disabled}
        onChange={({ nativeEvent, target }) =>
          nativeEvent.type === 'input' && props.onPreview(target.value)
        }
      />
    </Field>
  );
}
