import { Tooltip } from 'radix-ui';
import type { CSSProperties, JSX } from 'react';
import type { TipProps } from './Tip';
import styles from './Tip.module.css';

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
    </Tooltip.Root>
  );
}
