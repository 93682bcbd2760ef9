import type { JSX, ReactNode } from 'react';
import styles from './Panel.module.css';

export interface PanelProps {
  title: string;
  /** What it is showing, to head it in place of its title. */
  subject?: string;
  /** Controls at the end of the header. */
  tools?: ReactNode;
  children: ReactNode;
}

/** A titled region that fills its parent. Its body is a column, and scrolls if it must. */
export function Panel({ title, subject, tools, children }: PanelProps): JSX.Element {
  return (
    <section className={styles.panel} aria-label={title}>
      <header className={styles.header}>
        <h2 className={styles.title}>{subject ?? title}</h2>
        {tools}
      </header>
      <div className={styles.body}>{children}</div>
    </section>
  );
}
