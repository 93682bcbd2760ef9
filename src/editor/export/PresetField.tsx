import type { JSX } from 'react';
import { PRESET_NAMES, PRESETS, type PresetName } from '../../bake/presets';
import { FieldGroup } from '../fields/FieldGroup';
import { SelectField } from '../fields/SelectField';
import { t } from '../locale/language';

interface Props {
  /** The id of the chosen target. Nothing is shown unless an engine takes its format. */
  target: string;
  value: PresetName | undefined;
  onCommit(preset: PresetName | undefined): void;
}

export function PresetField({ target, value, onCommit }: Props): JSX.Element | null {
  if (!PRESET_NAMES.some((name) => PRESETS[name].format === target)) return null;
  return (
    <FieldGroup title={t`Game engine`}>
      <SelectField<PresetName | 'none'>
        label={t`Preset`}
        hint={t`Sets the format, root motion and names that the engine expects.`}
        value={value ?? 'none'}
        options={[
          { value: 'none', label: t`None` },
          ...PRESET_NAMES.map((name) => ({ value: name, label: PRESETS[name].label })),
        ]}
        onCommit={(preset) => onCommit(preset === 'none' ? undefined : preset)}
      />
    </FieldGroup>
  );
}
