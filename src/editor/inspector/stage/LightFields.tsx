import type { ReactNode } from 'react';
import { type Text, text } from '../../../base/text';
import { updateLight } from '../../../project/edits/stage';
import { LIGHT_PRESETS, type LightPresetName, presetOf } from '../../../project/light-presets';
import type { LightSettings } from '../../../project/schema';
import { ColorField } from '../../fields/ColorField';
import { FieldGroup } from '../../fields/FieldGroup';
import { NumberField } from '../../fields/NumberField';
import { PercentField } from '../../fields/PercentField';
import { SelectField } from '../../fields/SelectField';
import { SwitchField } from '../../fields/SwitchField';
import { TimeField } from '../../fields/TimeField';
import { useEdit, useSettings } from '../../fields/use-edit';
import { say, t } from '../../locale/language';
import { useContent, useDocument, useFileLabel } from '../../state/editor';

const PRESET_LABELS: Record<LightPresetName, Text> = {
  studio: text`Studio`,
  soft: text`Soft, from the front`,
  noon: text`Noon`,
  sunset: text`Sunset`,
  night: text`Night`,
};

export function LightFields({ light }: { light: LightSettings }): ReactNode {
  const setting = useSettings(light, updateLight);
  const change = useEdit()(text`Change light`, updateLight).onCommit;
  const files = useContent((content) => content.files);
  const cameras = useDocument(({ project }) => project.cameras);
  const fileLabel = useFileLabel();
  const keyed = Object.values(files).filter((file) => file.light);
  const hasCameraKeys = cameras.some(({ file }) => files[file]?.light);
  const followsCameras = light.fromCameras && hasCameraKeys;
  const hasOwnKeys = light.file !== undefined;
  // Where only some camera strips have keys, the settings light the rest.
  const disabled =
    hasOwnKeys || (followsCameras && cameras.every(({ file }) => files[file]?.light));
  const angle = { unit: '°', digits: 1, gauge: true, disabled };
  return (
    <FieldGroup title={t`Light`}>
      <SelectField
        label={t`Preset`}
        value={presetOf(light)}
        placeholder={t`Custom`}
        options={Object.entries(PRESET_LABELS).map(([name, label]) => ({
          value: name as LightPresetName,
          label: say(label),
        }))}
        onCommit={(name) => change(LIGHT_PRESETS[name])}
      />
      {(keyed.length > 0 || hasOwnKeys) && (
        <SelectField
          label={t`Light keys`}
          note={(hasOwnKeys || followsCameras) && t`The keys give the direction and the colour.`}
          value={hasOwnKeys ? `/${light.file}` : followsCameras ? 'cameras' : 'none'}
          placeholder={light.file}
          options={[
            { value: 'none', label: t`None` },
            ...(hasCameraKeys ? [{ value: 'cameras', label: t`Camera strips` }] : []),
            ...keyed.map(({ path }) => ({ value: `/${path}`, label: fileLabel(path) })),
          ]}
          onCommit={(source) =>
            change({
              fromCameras: source !== 'none',
              file: source.startsWith('/') ? source.slice(1) : undefined,
            })
          }
        />
      )}
      {hasOwnKeys && <TimeField {...setting('start', text`Start`)} />}
      <NumberField
        {...angle}
        {...setting('azimuth', text`Direction`)}
        min={-180}
        max={180}
        hint={t`0° is from the front, and 90° from the right of the front view.`}
      />
      <NumberField {...angle} {...setting('elevation', text`Elevation`)} min={-90} max={90} />
      <ColorField {...setting('color', text`Light colour`)} disabled={disabled} />
      <PercentField {...setting('strength', text`Strength`)} max={200} />
      <ColorField
        {...setting('ambient', text`Ambient colour`)}
        hint={t`The light that reaches the shaded sides.`}
      />
      <SwitchField
        {...setting('selfShadow', text`Self-shadow`)}
        hint={t`Characters throw shadows on themselves and on each other.`}
      />
    </FieldGroup>
  );
}
