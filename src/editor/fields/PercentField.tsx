import type { ReactNode } from 'react';
import { NumberField, type NumberFieldProps } from './NumberField';

/** A weight from 0 to 1, shown as a percentage. */
export function PercentField({ value, onCommit, onPreview, ...rest }: NumberFieldProps): ReactNode {
  return (
    <NumberField
      {...{ min: 0, max: 100, digits: 1, unit: '%', gauge: true }}
      {...rest}
      value={value === undefined ? undefined : value * 100}
      onCommit={(percent) => onCommit(percent / 100)}
      onPreview={onPreview && ((percent) => onPreview(percent / 100))}
    />
  );
}
