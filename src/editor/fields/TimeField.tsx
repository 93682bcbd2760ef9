import type { ReactNode } from 'react';
import { LIMITS } from '../../base/limits';
import { tidy } from '../../project/edits/patch';
import { useTimeUnit } from '../state/time-unit';
import { NumberField, type NumberFieldProps } from './NumberField';

interface Props extends Omit<NumberFieldProps, 'step' | 'digits' | 'unit'> {
  /** The rate of a source clip. Without it, frames are the timeline's. */
  fps?: number;
}

/** A time, which its caller has in seconds and the user sees in frames or seconds. */
export function TimeField({
  value,
  min = 0,
  max = LIMITS.seconds,
  fps,
  ...props
}: Props): ReactNode {
  const { perSecond, step, digits, symbol } = useTimeUnit(fps);
  return (
    <NumberField
      {...props}
      {...{ step, digits }}
      value={value === undefined ? undefined : value * perSecond}
      min={min * perSecond}
      max={max * perSecond}
      unit={symbol}
      onCommit={(shown) => props.onCommit(tidy(shown / perSecond))}
      onPreview={props.onPreview && ((shown) => props.onPreview?.(tidy(shown / perSecond)))}
    />
  );
}
