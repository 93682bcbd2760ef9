import { type ReactNode, useId } from 'react';
import styles from './fields.module.css';

interface Props {
  title: string;
  /** Shown at the end of the heading, such as the unit that the group's fields share. */
  aside?: ReactNode;
  children: ReactNode;
}

export function FieldGroup({ title, aside, children }: Props): ReactNode {
  const id = useId();
  return (
    <fieldset className={styles.group} aria-labelledby={id}>
      <div className={styles.heading}>
        <h3 id={id}>{title}</h3>
        {aside}
      </div>
      {children}
    </fieldset>
  );
}
