import type { ComponentProps, JSX } from 'react';
import styles from './Button.module.css';
import { classes } from './classes';

export interface ButtonProps extends ComponentProps<'button'> {
  variant?: 'primary' | 'plain' | 'ghost';
}

export function Button({ variant = 'plain', className, ...rest }: ButtonProps): JSX.Element {
  return (
    <button
      type="button"
      className={classes(styles.button, styles[variant], className)}
      {...rest}
    />
  );
}
