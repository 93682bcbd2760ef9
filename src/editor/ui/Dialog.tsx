import { X } from 'lucide-react';
import { Dialog as Radix } from 'radix-ui';
import type { JSX, ReactNode } from 'react';
import { t } from '../language';
import { Button } from './Button';
import styles from './Dialog.module.css';
import { useFocusReturn } from './use-focus-return';

export interface DialogProps {
  title: string;
  onClose(): void;
  /** In pixels. */
  width?: number;
  /** The buttons along the bottom. */
  footer?: ReactNode;
  children: ReactNode;
}

/** A modal dialog, open for as long as it is rendered. */
export function Dialog(props: DialogProps): JSX.Element {
  const { title, onClose, width = 440, footer, children } = props;
  const returnFocus = useFocusReturn();
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        {/* Radix's overlay would restyle the whole page to lock a scrollbar that it does not have. */}
        <div className={styles.overlay}>
          <Radix.Content
            className={styles.dialog}
            style={{ width }}
            aria-describedby={undefined}
            onCloseAutoFocus={returnFocus}
          >
            <Radix.Title className={styles.title}>{title}</Radix.Title>
            <div className={styles.body}>{children}</div>
            {footer && <div className={styles.footer}>{footer}</div>}
            <Radix.Close asChild>
              <Button variant="ghost" className={styles.close} aria-label={t`Close`}>
                <X size={15} aria-hidden />
              </Button>
            </Radix.Close>
          </Radix.Content>
        </div>
      </Radix.Portal>
    </Radix.Root>
  );
}
