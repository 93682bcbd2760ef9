import type { LucideIcon } from 'lucide-react';
import type { JSX } from 'react';
import { Button, type ButtonProps } from './Button';
import styles from './Button.module.css';
import { classes } from './classes';
import { Tip } from './Tip';

export interface IconButtonProps extends Omit<ButtonProps, 'children'> {
  icon: LucideIcon;
  /** Its accessible name and its tooltip. */
  label: string;
  hint?: string;
  pressed?: boolean;
}

export function IconButton(props: IconButtonProps): JSX.Element {
  const { icon: Icon, label, hint, pressed, className, ...rest } = props;
  return (
    <Tip label={label} hint={hint}>
      <Button
        variant="ghost"
        className={classes(styles.icon, className)}
        aria-label={label}
        aria-pressed={pressed}
        {...rest}
      >
        <Icon size={15} aria-hidden />
      </Button>
    </Tip>
  );
}
