import { Tooltip } from 'radix-ui';
import type { JSX, ReactElement } from 'react';
import styles from './Tip.module.css';

export interface TipProps {
  label: string;
  /** A quieter second part, such as a shortcut. */
  hint?: string;
  children: ReactElement;
}

/** A tooltip on its one child. */
export function Tip({ label, hint, children }: TipProps): JSX.Element {
  return (
    <Tooltip.Root>
      <Tooltip.Trigger asChild>{children}</Tooltip.Trigger>
      <Tooltip.Portal>
        <Tooltip.Content className={styles.tip} sideOffset={6} collisionPadding={8}>
          {label}
          {hint && <span className={styles.hint}>{hint}</span>}
        </Tooltip.Content>
      </Tooltip.Portal>
    </Tooltip.Root>
  );
}
