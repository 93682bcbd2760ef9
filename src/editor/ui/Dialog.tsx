import { X } from 'lucide-react';
import { Dialog as Radix } from 'radix-ui';
import type { JSX, MouseEvent, ReactNode } from 'react';
import { isComposing } from '../actions/keys';
import { t } from '../locale/language';
import { Button } from './Button';
import styles from './Dialog.module.css';
import { commitTyping, isMidEdit } from './typing';
import { useFocusReturn } from './use-focus-return';

export interface DialogProps {
  title: string;
  onClose(): void;
  /** Closing it would stop some work, so a stray click beside it does not. */
  isWorking?: boolean;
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
  const close = (): void => {
    commitTyping();
    onClose();
  };
  // Radix goes by pointer events, which cannot tell the second click of a double click.
  const onBackdrop = (event: MouseEvent): void => {
    if (event.target !== event.currentTarget) return;
    event.preventDefault();
    if (!props.isWorking) close();
  };
  const onEscapeKeyDown = (event: KeyboardEvent): void => {
    // A key that is held down must not leave a field and then the dialog too.
    if (isMidEdit(event) || isComposing(event) || event.repeat) event.preventDefault();
  };
  return (
    <Radix.Root open onOpenChange={close}>
      <Radix.Portal>
        {/* Radix's overlay would restyle the whole page to lock a scrollbar that it does not have. */}
        {/* biome-ignore lint/a11y/noStaticElementInteractions: Escape closes it from the keyboard. */}
        <div className={styles.overlay} onMouseDown={onBackdrop}>
          <Radix.Content
            className={styles.dialog}
            style={{ width }}
            aria-describedby={undefined}
            onCloseAutoFocus={returnFocus}
            onEscapeKeyDown={onEscapeKeyDown}
            onInteractOutside={(event) => event.preventDefault()}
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
