import { Diamond, X } from 'lucide-react';
import { memo, type ReactNode, useId } from 'react';
import { text } from '../../../base/text';
import { weightAt, weightKeyAt, withKey, withoutKey } from '../../../project/edits/weight-keys';
import type { Project } from '../../../project/schema';
import type { MorphCurve } from '../../../rig/face/curves';
import { Slider } from '../../fields/Slider';
import { useEdit } from '../../fields/use-edit';
import { t } from '../../locale/language';
import { IconButton } from '../../ui/IconButton';
import styles from './Face.module.css';

/** Changes a morph. `change` is given the playhead as a key's time. */
export type EditMorph = (
  project: Project,
  name: string,
  change: (curve: MorphCurve, seconds: number) => MorphCurve | undefined,
) => Project;

interface Props {
  label: string;
  name: string;
  /** Undefined if the strip leaves the morph alone. */
  curve: MorphCurve | undefined;
  /** The playhead as a key's time. Undefined if the strip has none, as a cue does not. */
  seconds: number | undefined;
  editMorph: EditMorph;
}

/** One morph's weight. Once it has keys, a change keys it at the playhead. */
export const MorphSlider = memo(function MorphSlider(props: Props): ReactNode {
  const { label, name, curve, seconds, editMorph } = props;
  const id = useId();
  const edit = useEdit();
  const weight = weightAt(curve ?? 0, seconds ?? 0);
  const slide = edit(text`Change face`, (project, to: number) =>
    editMorph(project, name, (now, at) => (typeof now === 'number' ? to : withKey(now, at, to))),
  );
  const toggleKey = edit(text`Key face`, (project) =>
    editMorph(project, name, (now, at) => {
      const index = weightKeyAt(now, at);
      return index < 0 ? withKey(now, at) : withoutKey(now, index);
    }),
  );
  const letGo = edit(text`Change face`, (project) => editMorph(project, name, () => undefined));
  return (
    <div
      className={styles.morph}
      data-set={curve !== undefined || undefined}
      data-keyed={Array.isArray(curve) || undefined}
    >
      <label htmlFor={id} title={label}>
        {label}
      </label>
      <Slider id={id} className={styles.slider} value={weight} {...slide} />
      <span aria-hidden>{Math.round(100 * weight)}</span>
      {seconds !== undefined && (
        <IconButton
          icon={Diamond}
          className={styles.key}
          label={t`Key ${label} at the playhead`}
          pressed={weightKeyAt(curve ?? 0, seconds) >= 0}
          onClick={() => toggleKey.onCommit(undefined)}
        />
      )}
      {curve !== undefined && (
        <IconButton
          icon={X}
          label={t`Let go of ${label}`}
          onClick={() => letGo.onCommit(undefined)}
        />
      )}
    </div>
  );
});
