import { type ReactNode, useEffect, useRef } from 'react';
import { classes } from '../ui/classes';
import styles from './fields.module.css';

/** What every kind of field takes. */
export interface FieldProps {
  label: string;
  /** Explains the setting when the pointer rests on it. */
  hint?: string;
  /** A remark shown under the control. */
  note?: ReactNode;
  /** What is wrong with the value, shown under the control. */
  problem?: string;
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
export function Field({ id, label, hint, note, problem, bare, children }: Props): ReactNode {
  const shown = useRef<HTMLDivElement>(null);
  const before = useRef(problem);
  useEffect(() => {
    // At the bottom of a panel, a new problem would be out of view.
    if (problem !== before.current) shown.current?.scrollIntoView({ block: 'nearest' });
    before.current = problem;
  }, [problem]);
  return (
    <div className={bare ? styles.bare : styles.row} title={hint}>
      <label htmlFor={id} className={bare ? styles.unseen : styles.label}>
        {label}
      </label>
      {children}
      {problem && (
        <div
          ref={shown}
          id={problemId(id)}
          role="alert"
          className={classes(styles.note, styles.problem)}
        >
          {problem}
        </div>
      )}
      {note && <div className={styles.note}>{note}</div>}
    </div>
  );
}

/** The id of the problem shown under the control with the id `id`. */
export function problemId(id: string): string {
  return `${id}problem`;
}
