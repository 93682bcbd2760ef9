import { type ReactNode, useMemo } from 'react';
import { type Text, text } from '../../base/text';
import { updateProp } from '../../project/edits/props';
import type { Prop } from '../../project/schema';
import { degreesOf, quaternionOf } from '../../rig/body-axes';
import { FieldGroup } from '../fields/FieldGroup';
import { NumberField } from '../fields/NumberField';
import { SelectField } from '../fields/SelectField';
import { type EditHandlers, useEdit } from '../fields/use-edit';
import { VectorField } from '../fields/VectorField';
import { t } from '../locale/language';
import { useContent, useFileLabel } from '../state/editor';
import { useCharacterIndex } from '../state/selection';
import { propProblem } from '../state/strip-status';
import { Problems } from '../ui/Problems';
import { boneChoice } from './bone-options';

/** One prop of the selected character. */
export function PropFields({ prop, index }: { prop: Prop; index: number }): ReactNode {
  const edit = useEdit();
  const character = useCharacterIndex();
  const rig = useContent(({ cast }) => cast[character]?.model.rig);
  const files = useContent((content) => content.files);
  const problems = useContent((content) => content.problems);
  const fileLabel = useFileLabel();
  const bones = useMemo(() => rig && boneChoice(rig), [rig]);
  const setting = <K extends keyof Prop>(key: K, label: Text): Required<EditHandlers<Prop[K]>> =>
    edit(label, (project, value: Prop[K]) =>
      updateProp(project, character, index, { [key]: value }),
    );
  const problem = propProblem(prop, rig, { files, problems });
  const { rotation } = prop;
  return (
    <FieldGroup title={t`Prop`}>
      <SelectField
        label={t`Model`}
        value={prop.model}
        placeholder={fileLabel(prop.model)}
        options={Object.values(files)
          .filter(({ hasMesh }) => hasMesh)
          .map(({ path }) => ({ value: path, label: fileLabel(path) }))}
        onCommit={setting('model', text`Change prop`).onCommit}
      />
      <SelectField
        label={t`Bone`}
        value={bones?.optionOf(prop.bone)}
        placeholder={String(prop.bone)}
        options={bones?.options ?? []}
        onCommit={(option) =>
          bones && setting('bone', text`Move prop`).onCommit(bones.entryOf(option))
        }
      />
      <Problems sentences={problem ? [problem] : []} />
      <VectorField
        label={t`Position`}
        value={prop.position}
        step={0.005}
        unit={t`m`}
        {...setting('position', text`Move prop`)}
      />
      <VectorField
        label={t`Rotation`}
        value={rotation.length === 3 ? rotation : degreesOf(quaternionOf(rotation))}
        digits={1}
        unit="°"
        {...setting('rotation', text`Turn prop`)}
      />
      <NumberField
        label={t`Scale`}
        value={prop.scale}
        min={0.0001}
        step={0.01}
        digits={4}
        unit="×"
        {...setting('scale', text`Scale prop`)}
      />
    </FieldGroup>
  );
}
