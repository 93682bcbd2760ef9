import type { ReactNode } from 'react';
import { text } from '../../base/text';
import { updateLayer } from '../../project/edits/layers';
import type { Layer } from '../../project/schema';
import { FieldGroup } from '../fields/FieldGroup';
import { LayerWeight } from '../fields/LayerWeight';
import { SelectField } from '../fields/SelectField';
import { SwitchField } from '../fields/SwitchField';
import { TextField } from '../fields/TextField';
import { useSettings } from '../fields/use-edit';
import { say, t } from '../locale/language';
import { useContent, useEditor } from '../state/editor';
import { KEEP_IN_STEP, keepInStep, problemInStep } from '../state/edits/keep-in-step';
import { describeMask, MASK_PRESETS, presetOf } from '../state/mask-presets';
import { useCharacterIndex } from '../state/selection';
import { Problems } from '../ui/Problems';
import { WeightKeys } from './WeightKeys';

export function LayerInspector({ layer, name }: { layer: Layer; name: string }): ReactNode {
  const setting = useSettings(layer, (project, changes) => updateLayer(project, layer.id, changes));
  const mask = setting('mask', text`Mask`);
  const sync = setting('sync', KEEP_IN_STEP);
  const editor = useEditor();
  const index = useCharacterIndex();
  const compiled = useContent(({ cast }) => cast[index]?.evaluator.compiled);
  const problem = compiled && problemInStep(compiled, layer);
  return (
    <>
      <FieldGroup title={t`Layer`}>
        <TextField {...setting('name', text`Name`)} placeholder={name} />
        <SelectField
          label={mask.label}
          hint={t`The Mask tab sets it bone by bone.`}
          value={presetOf(layer.mask)?.label.key}
          placeholder={say(describeMask(layer.mask))}
          options={MASK_PRESETS.map(({ label }) => ({ value: label.key, label: say(label) }))}
          onCommit={(key) =>
            mask.onCommit(MASK_PRESETS.find(({ label }) => label.key === key)?.mask)
          }
        />
        <SelectField
          {...setting('mode', text`Mode`)}
          options={[
            { value: 'override', label: t`Override` },
            { value: 'additive', label: t`Additive` },
          ]}
          note={
            layer.mode === 'additive'
              ? t`Adds each clip's change since its first frame.`
              : t`Replaces the layers beneath.`
          }
        />
        <SelectField
          {...setting('space', text`Space`)}
          options={[
            { value: 'local', label: t`Local` },
            { value: 'model', label: t`Model` },
          ]}
          note={
            layer.space === 'model'
              ? t`Keeps its aim however the hips sway.`
              : t`Sways with its parent bones.`
          }
        />
        <SwitchField
          {...sync}
          hint={t`Its cycle steps with the cycle beneath. Where it moves the legs, its weight mixes their paces.`}
          onCommit={(on) => (on ? keepInStep(editor, layer) : sync.onCommit(false))}
        />
        <Problems sentences={problem ? [problem] : []} />
        <SwitchField {...setting('mute', text`Mute`)} />
        <SwitchField
          {...setting('solo', text`Solo`)}
          hint={t`While any layer is soloed, only soloed layers play.`}
        />
      </FieldGroup>
      <FieldGroup title={t`Influence`}>
        <LayerWeight layer={layer} label={t`Weight`} keyLabel={t`Key the weight at the playhead`} />
        {typeof layer.weight !== 'number' && <WeightKeys layer={layer.id} keys={layer.weight} />}
      </FieldGroup>
    </>
  );
}
