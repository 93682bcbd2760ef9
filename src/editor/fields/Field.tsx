import type { ReactNode } from 'react';
import styles from './fields.module.css';

/** What every kind of field takes. */
export interface FieldProps {
  label: string;
  /** Explains the setting when the pointer rests on it. */
  hint?: string;
  /** A remark shown under the control. */
  note?: ReactNode;
  /** Leaves out the row, for a toolbar or a table. The label is still read out. */
  bare?: boolean;
  disabled?: boolean;
}

interface Props extends FieldProps {
  /** The id of the control that the label names. */
  id: string;
  children: ReactNode;
}

/** A row of a form: a label and its control. */
export function Field({ id, label, hint, note, bare, children }: Props): ReactNode {
  return (
    <div className={bare ? styles.bare : styles.row} title={hint}>
      <label htmlFor={id} className={bare ? styles.unseen : styles.label}>
        {label}
      </label>
      {children}
      {note && <div className={styles.note}>{note}</div>}
    </div>
  );
}
