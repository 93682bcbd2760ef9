import { type KeyboardEvent, type PointerEvent, type ReactNode, useId, useState } from 'react';
import { clamp } from '../../rig/math';
import { isComposing } from '../actions/keys';
import { formatNumber, parseNumber } from '../locale/numbers';
import { followDrag } from './drag';
import { Field, type FieldProps } from './Field';
import styles from './fields.module.css';
import { useDraft } from './use-draft';
import type { EditHandlers } from './use-edit';

export interface NumberFieldProps extends FieldProps, EditHandlers<number> {
  /** Undefined shows the placeholder: the setting is automatic, or differs among a selection. */
  value: number | undefined;
  placeholder?: string;
  min?: number;
  max?: number;
  /** One press of an arrow key, or a few pixels of dragging. Shift makes it ten. */
  step?: number;
  /** The most decimals to show. */
  digits?: number;
  unit?: string;
  /** Fills the field in proportion to the value, between `min` and `max`. */
  gauge?: boolean;
  /** Called when the field is emptied. Without it, the value stays. */
  onClear?(): void;
}

/** The most that the project file takes for a position, an angle or a scale. */
const LARGEST = 1e9;
const PIXELS_PER_STEP = 3;
const ARROWS: Partial<Record<string, number>> = { ArrowUp: 1, ArrowDown: -1 };

/** A number to type, step with the arrow keys, or drag sideways. */
export function NumberField(props: NumberFieldProps): ReactNode {
  const { min = -LARGEST, max = LARGEST, step = 1, digits = 3, onCommit } = props;
  const id = useId();
  const [dragged, setDragged] = useState<number>();
  const value = props.onPreview ? props.value : (dragged ?? props.value);
  const shown = value === undefined ? '' : formatNumber(value, digits);
  const draft = useDraft(shown, (typed) => {
    const number = parseNumber(typed, props.unit);
    if (number !== null) onCommit(clamp(number, min, max));
    else if (typed.trim() === '') props.onClear?.();
  });

  function stepped(steps: number): number {
    const from = value ?? parseNumber(props.placeholder ?? '') ?? 0;
    return clamp(Number(((Math.round(from / step) + steps) * step).toFixed(9)), min, max);
  }

  function onKeyDown(event: KeyboardEvent<HTMLInputElement>): void {
    const direction = ARROWS[event.key];
    if (direction && draft.value === shown && !isComposing(event.nativeEvent)) {
      event.preventDefault();
      onCommit(stepped(direction * (event.shiftKey ? 10 : 1)));
    } else draft.onKeyDown(event);
  }

  function onPointerDown(press: PointerEvent<HTMLInputElement>): void {
    const input = press.currentTarget;
    const { activeElement } = document;
    if (press.button !== 0 || props.disabled || activeElement === input) return;
    press.preventDefault();
    if (activeElement instanceof HTMLElement) activeElement.blur();
    let lastX = press.clientX;
    let steps = 0;
    followDrag(press, {
      cursor: 'ew-resize',
      move({ clientX, shiftKey }) {
        steps += ((clientX - lastX) / (props.gauge ? 1 : PIXELS_PER_STEP)) * (shiftKey ? 10 : 1);
        lastX = clientX;
        (props.onPreview ?? setDragged)(stepped(Math.round(steps)));
      },
      finish: () => onCommit(stepped(Math.round(steps))),
      cancel: props.onCancel,
      click: () => input.focus(),
      end: () => setDragged(undefined),
    });
  }

  return (
    <Field {...props} id={id}>
      <span className={styles.number}>
        {props.gauge && value !== undefined && (
          <span className={styles.gauge} style={{ scale: `${(value - min) / (max - min)} 1` }} />
        )}
        <input
          {...draft}
          id={id}
          role="spinbutton"
          aria-valuenow={value === undefined ? undefined : Number(shown)}
          aria-valuemin={props.min}
          aria-valuemax={props.max}
          inputMode="decimal"
          autoComplete="off"
          placeholder={props.placeholder}
          disabled={props.disabled}
          onFocus={(event) => event.target.select()}
          onKeyDown={onKeyDown}
          onPointerDown={onPointerDown}
        />
        {props.unit && <span className={styles.unit}>{props.unit}</span>}
      </span>
    </Field>
  );
}
