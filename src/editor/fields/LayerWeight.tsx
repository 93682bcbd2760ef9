import { Diamond } from 'lucide-react';
import type { ReactNode } from 'react';
import { text } from '../../base/text';
import { updateLayer } from '../../project/edits/layers';
import { setWeightKey, type WeightKey, weightAt } from '../../project/edits/weight-keys';
import type { Layer } from '../../project/schema';
import { keyUnderPlayhead, toggleWeightKey } from '../actions/layers';
import { useDocument, useEditor } from '../state/editor';
import { playheadFrame } from '../state/playhead';
import { usePausedTime } from '../state/time-unit';
import { IconButton } from '../ui/IconButton';
import type { FieldProps } from './Field';
import styles from './LayerWeight.module.css';
import { PercentField } from './PercentField';
import { useEdit } from './use-edit';

interface Props extends FieldProps {
  layer: Layer;
  keyLabel: string;
}

/** A layer's weight and its key button. Once it has keys, a change keys it at the playhead. */
export function LayerWeight({ layer, keyLabel, ...field }: Props): ReactNode {
  const editor = useEditor();
  const edit = useEdit();
  const { id, weight } = layer;
  const isKeyed = typeof weight !== 'number';
  const time = usePausedTime(isKeyed);
  const fps = useDocument(({ project }) => project.fps);
  const key: WeightKey | undefined =
    isKeyed && time !== null ? weight[keyUnderPlayhead(weight, time, fps)] : undefined;
  return (
    <div
      className={styles.weight}
      data-row={!field.bare || undefined}
      data-keyed={isKeyed || undefined}
    >
      <PercentField
        {...field}
        value={isKeyed && time === null ? undefined : weightAt(weight, time ?? 0)}
        placeholder="–"
        digits={field.bare ? 0 : 1}
        {...edit(text`Change layer weight`, (project, to: number) =>
          isKeyed
            ? setWeightKey(project, id, key?.[0] ?? playheadFrame(editor), to)
            : updateLayer(project, id, { weight: to }),
        )}
      />
      <IconButton
        icon={Diamond}
        label={keyLabel}
        hint="K"
        pressed={key !== undefined}
        onClick={() => toggleWeightKey(editor, layer)}
      />
    </div>
  );
}
