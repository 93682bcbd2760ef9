import type { ReactNode } from 'react';
import type { Vec3 } from '../../rig/math';
import { NumberField } from './NumberField';
import type { EditHandlers } from './use-edit';
import styles from './VectorField.module.css';

interface Props extends Required<EditHandlers<Vec3>> {
  label: string;
  value: Vec3;
  /** Shown once, after the label. */
  unit: string;
  step?: number;
  digits?: number;
  /** A control at the end of the label's line. */
  tool?: ReactNode;
}

/** Three numbers side by side, edged in the colours of the gizmo's axes. */
export function VectorField(props: Props): ReactNode {
  const { label, value, unit, step, digits, tool } = props;
  return (
    <div className={styles.vector}>
      <div className={styles.label}>
        <span>
          {label} <small>{unit}</small>
        </span>
        {tool}
      </div>
      {['X', 'Y', 'Z'].map((axis, i) => {
        const withPart = (part: number): Vec3 => value.with(i, part) as Vec3;
        return (
          <div key={axis} className={styles.part} data-axis={axis}>
            <NumberField
              bare
              label={`${label} ${axis}`}
              value={value[i]}
              {...{ step, digits }}
              onCommit={(part) => props.onCommit(withPart(part))}
              onPreview={(part) => props.onPreview(withPart(part))}
              onCancel={props.onCancel}
            />
          </div>
        );
      })}
    </div>
  );
}
