import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { text } from '../../base/text';
import { moveWeightKey, removeWeightKey, type WeightKey } from '../../project/edits/weight-keys';
import type { Id } from '../../project/schema';
import { PercentField } from '../fields/PercentField';
import { TimeField } from '../fields/TimeField';
import { useEdit } from '../fields/use-edit';
import { t } from '../locale/language';
import { IconButton } from '../ui/IconButton';
import styles from './Inspector.module.css';

/** A layer's weight keys as a table of times and weights. */
export function WeightKeys({ layer, keys }: { layer: Id; keys: readonly WeightKey[] }): ReactNode {
  const edit = useEdit();
  const { onCommit: remove } = edit(text`Remove weight key`, (project, index: number) =>
    removeWeightKey(project, layer, index),
  );
  return [...keys.entries()].map(([index, [time, weight]]) => (
    <div key={index} className={styles.keyRow}>
      <span>{t`Key ${index + 1}`}</span>
      <TimeField
        bare
        label={t`Time of key ${index + 1}`}
        value={time}
        {...edit(text`Move weight key`, (project, to: number) =>
          moveWeightKey(project, layer, index, [to, weight]),
        )}
      />
      <PercentField
        bare
        label={t`Weight of key ${index + 1}`}
        value={weight}
        {...edit(text`Move weight key`, (project, to: number) =>
          moveWeightKey(project, layer, index, [time, to]),
        )}
      />
      {/* The next key moves up into this row, and must not get the rest of a double click. */}
      <IconButton
        key={keys.length}
        icon={X}
        label={t`Remove key ${index + 1}`}
        onClick={() => remove(index)}
      />
    </div>
  ));
}
