import type { JSX } from 'react';
import { type Text, text } from '../../../base/text';
import type { Assumption } from '../../../bind/humanoid/interpret';
import type { RestPose } from '../../../bind/humanoid/rest-pose';
import type { FileSettings } from '../../../rig/settings';
import type { FileSummary } from '../../../runtime/summary';
import { FieldGroup } from '../../fields/FieldGroup';
import { NumberField } from '../../fields/NumberField';
import { type Option, SelectField } from '../../fields/SelectField';
import { useEdit } from '../../fields/use-edit';
import { say, t } from '../../locale/language';
import { updateFile, useFileSettings } from '../../state/edits/file-settings';

const AUTOMATIC = 'automatic';
const OTHER = 'other';

const UNITS = new Map([
  [1, text`Metres`],
  [0.1, text`Decimetres`],
  [0.01, text`Centimetres`],
  [0.001, text`Millimetres`],
  [0.0254, text`Inches`],
  [0.3048, text`Feet`],
  [0.08, text`MMD units`],
]);

const POSES: Record<RestPose, Text> = {
  tPose: text`T-pose`,
  aPose: text`A-pose`,
  armsDown: text`Arms down`,
  posed: text`Mid-motion`,
  none: text`None`,
};

/** The unit, up axis and rest pose that a file was read with, each of which can be overridden. */
export function Assumed({ file }: { file: FileSummary }): JSX.Element {
  const { metresPerUnit: unit, up, rest } = file.assumptions;
  const settings = useFileSettings(file.path);
  const edit = useEdit()(text`Change import settings`, (project, changes: FileSettings) =>
    updateFile(project, file.path, changes),
  );
  const chosenUnit = settings.metresPerUnit;
  const units = [...UNITS].map(([size, name]) => ({ value: String(size), label: say(name) }));
  const legMetres = file.rig.stance?.legMetres;
  return (
    <FieldGroup
      title={t`Assumed`}
      aside={legMetres !== undefined && t`Legs are ${legMetres.toFixed(2)} m long`}
    >
      <SelectField
        label={t`Unit`}
        value={chosenUnit === undefined ? AUTOMATIC : String(chosenUnit)}
        placeholder={t`Other`}
        options={[
          automatic(unit, unitName(unit.value)),
          ...units,
          { value: OTHER, label: t`Other` },
        ]}
        onCommit={(value) => {
          const size = value === OTHER ? unit.value : Number(value);
          edit.onCommit({ metresPerUnit: value === AUTOMATIC ? undefined : size });
        }}
      />
      {chosenUnit !== undefined && (
        <NumberField
          label={t`One unit is`}
          value={chosenUnit}
          min={1e-6}
          max={1000}
          step={10 ** (Math.floor(Math.log10(chosenUnit)) - 1)}
          digits={6}
          unit="m"
          onCommit={(metresPerUnit) => edit.onCommit({ metresPerUnit })}
          onClear={() => edit.onCommit({ metresPerUnit: undefined })}
        />
      )}
      <SelectField
        label={t`Up axis`}
        value={settings.up ?? AUTOMATIC}
        options={[
          automatic(up, up.value.toUpperCase()),
          ...(['x', 'y', 'z'] as const).map((value) => ({
            value,
            label: `+${value.toUpperCase()}`,
          })),
        ]}
        onCommit={(value) => edit.onCommit({ up: value === AUTOMATIC ? undefined : value })}
      />
      <SelectField<NonNullable<FileSettings['rest']> | typeof AUTOMATIC>
        label={t`Rest pose`}
        hint={t`The pose that motion is measured from when it crosses to another skeleton.`}
        value={settings.rest ?? AUTOMATIC}
        options={[
          automatic(rest, say(POSES[rest.value])),
          { value: 'file', label: t`As the file has it` },
          ...(file.clips.length > 0
            ? [{ value: 'firstFrame' as const, label: t`First frame` }]
            : []),
        ]}
        onCommit={(value) => edit.onCommit({ rest: value === AUTOMATIC ? undefined : value })}
      />
    </FieldGroup>
  );
}

/** The Automatic option. Its value is known only while it is not overridden. */
function automatic({ basis }: Assumption<unknown>, value: string): Option<typeof AUTOMATIC> {
  const labels = { stated: t`${value} (stated)`, guessed: t`${value} (guessed)` };
  return { value: AUTOMATIC, label: basis === 'overridden' ? t`Automatic` : labels[basis] };
}

function unitName(metres: number): string {
  const rounded = Number(metres.toPrecision(4));
  return say(UNITS.get(rounded) ?? text`${rounded} m`);
}
