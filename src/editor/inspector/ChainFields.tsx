import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { text } from '../../base/text';
import { removeSpring, type SpringSettings, updateSpring } from '../../project/edits/springs';
import { FieldGroup } from '../fields/FieldGroup';
import { NumberField } from '../fields/NumberField';
import { SwitchField } from '../fields/SwitchField';
import { type EditHandlers, useEdit } from '../fields/use-edit';
import { boneName } from '../locale/bone-names';
import { t } from '../locale/language';
import { useCharacter, useCharacterIndex } from '../state/selection';
import { IconButton } from '../ui/IconButton';

/** The settings of one of the selected character's springy chains. */
export function ChainFields({ index }: { index: number }): ReactNode {
  const edit = useEdit();
  const character = useCharacterIndex();
  const spring = useCharacter().springs[index];
  const name = boneName(spring.bone);
  const setting = <K extends keyof SpringSettings>(
    key: K,
  ): EditHandlers<SpringSettings[K]> & { value: SpringSettings[K] } => ({
    value: spring[key],
    ...edit(text`Change springy chain`, (project, value: SpringSettings[K]) =>
      updateSpring(project, character, index, { [key]: value }),
    ),
  });
  const { onCommit: remove } = edit(text`Remove springy chain`, (project, at: number) =>
    removeSpring(project, character, at),
  );
  return (
    <FieldGroup
      title={t`Springy: ${name}`}
      aside={
        <IconButton
          icon={Trash2}
          label={t`Remove the chain ${name}`}
          onClick={() => remove(index)}
        />
      }
    >
      <NumberField
        {...setting('stiffness')}
        label={t`Stiffness`}
        hint={t`How hard it pulls back to its animated shape. Hair is about 1, and a skirt 2.`}
        min={0}
        max={100}
        step={0.05}
      />
      <NumberField
        {...setting('drag')}
        label={t`Drag`}
        hint={t`How soon a swing dies away.`}
        min={0}
        max={1}
        step={0.01}
        gauge
      />
      <NumberField
        {...setting('gravity')}
        label={t`Gravity`}
        hint={t`How hard it is pulled down, on the same scale as stiffness.`}
        min={0}
        max={100}
        step={0.05}
      />
      <SwitchField
        {...setting('collide')}
        label={t`Avoid the body`}
        hint={t`Keeps it out of a humanoid's head, torso and legs.`}
      />
    </FieldGroup>
  );
}
