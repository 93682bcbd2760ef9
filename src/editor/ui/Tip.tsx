import { Tooltip } from 'radix-ui';
import type { CSSProperties, JSX, ReactElement } from 'react';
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
      <Bubble label={label} hint={hint} />
    </Tooltip.Root>
  );
}

export interface SharedTipProps extends Omit<TipProps, 'children'> {
  /** The box to point at, in the nearest positioned ancestor. */
  at: CSSProperties;
  onClose(): void;
}

/** One open tooltip for whichever of many small things is pointed at. A `Tip` on each is slow. */
export function SharedTip({ label, hint, at, onClose }: SharedTipProps): JSX.Element {
  return (
    <Tooltip.Root open disableHoverableContent>
      <Tooltip.Trigger asChild>
        <span className={styles.anchor} style={at} />
      </Tooltip.Trigger>
      <Bubble label={label} hint={hint} onClose={onClose} />
    </Tooltip.Root>
  );
}

function Bubble({ label, hint, onClose }: Partial<SharedTipProps>): JSX.Element {
  return (
    <Tooltip.Portal>
      <Tooltip.Content
        className={styles.tip}
        sideOffset={6}
        collisionPadding={8}
        onEscapeKeyDown={onClose}
      >
        {label}
        {hint && <span className={styles.hint}>{hint}</span>}
      </Tooltip.Content>
    </Tooltip.Portal>
  );
}
