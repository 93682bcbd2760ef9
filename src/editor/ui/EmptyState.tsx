import type { LucideIcon } from 'lucide-react';
import type { JSX, ReactNode } from 'react';
import styles from './EmptyState.module.css';

export interface EmptyStateProps {
  icon?: LucideIcon;
  title?: string;
  /** What to do next. */
  children?: ReactNode;
  /** A button that does it. */
  action?: ReactNode;
}

export function EmptyState({ icon: Icon, title, children, action }: EmptyStateProps): JSX.Element {
  return (
    <div className={styles.empty}>
      {Icon && <Icon size={22} className={styles.icon} aria-hidden />}
      {title && <p className={styles.title}>{title}</p>}
      {children && <div className={styles.advice}>{children}</div>}
      {action && <div className={styles.action}>{action}</div>}
    </div>
  );
}
