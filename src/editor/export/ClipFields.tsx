import type { JSX } from 'react';
import { bakesPhysics, EXPORT_FORMATS, type ExportFormat } from '../../bake/formats';
import { FieldGroup } from '../fields/FieldGroup';
import { NumberField } from '../fields/NumberField';
import { RootFields } from '../fields/RootFields';
import { SelectField } from '../fields/SelectField';
import { SwitchField } from '../fields/SwitchField';
import { t } from '../locale/language';
import { CreditFields } from './CreditFields';
import { ExtentField } from './ExtentField';
import { FileFields, FrameRateField } from './FileFields';
import type { ExportFieldsProps } from './target';

type Props = ExportFieldsProps & { format: ExportFormat };

/** The settings of a motion or a pose. Each format shows only those that it supports. */
export function ClipFields(props: Props): JSX.Element {
  return (
    <>
      <FormatFields {...props} />
      <MotionFields {...props} />
      <CreditFields carried={EXPORT_FORMATS[props.format].credits ?? false} />
    </>
  );
}

function FormatFields({ format, settings, onChange }: Props): JSX.Element {
  const { options, reduces, pose, fps } = EXPORT_FORMATS[format];
  return (
    <FileFields {...{ settings, onChange }}>
      {options.includes('animationOnly') && (
        <SelectField
          label={t`Contents`}
          value={settings.animationOnly ? 'animation' : 'character'}
          options={[
            { value: 'character', label: t`Character and animation` },
            { value: 'animation', label: t`Animation only` },
          ]}
          onCommit={(contents) => onChange({ animationOnly: contents === 'animation' })}
        />
      )}
      {options.includes('clipFiles') && (
        <SwitchField
          label={t`A file for each clip`}
          hint={t`The character goes in one file, and each clip in another that is named after both.`}
          value={settings.clipFiles}
          onCommit={(clipFiles) => onChange({ clipFiles })}
        />
      )}
      {!pose && <FrameRateField {...{ settings, onChange }} fixed={fps} />}
      {reduces && (
        <NumberField
          label={t`Tolerance`}
          unit={t`mm`}
          placeholder={t`Every frame is a key`}
          hint={t`Drops keys for a smaller file, while no joint strays further than this.`}
          value={settings.toleranceMm || undefined}
          min={0}
          max={100}
          step={0.1}
          onCommit={(toleranceMm) => onChange({ toleranceMm })}
          onClear={() => onChange({ toleranceMm: 0 })}
        />
      )}
      {options.includes('compress') && (
        <SwitchField
          label={t`Compress`}
          note={settings.compress && t`The importer must support meshopt compression.`}
          value={settings.compress}
          onCommit={(compress) => onChange({ compress })}
        />
      )}
      {options.includes('parts') && (
        <SwitchField
          label={t`Split into parts`}
          hint={t`Writes numbered files if there are more keys than MMD loads.`}
          value={settings.parts}
          onCommit={(parts) => onChange({ parts })}
        />
      )}
    </FileFields>
  );
}

function MotionFields({ format, settings, onChange }: Props): JSX.Element {
  const { options, pose, rootNode = false, face, physics } = EXPORT_FORMATS[format];
  const isSet = !pose && settings.extent === 'clips';
  const isNamed = !pose && !['timeline', 'played', 'clips'].includes(settings.extent);
  const setNote = isSet
    ? t`Each starts at the origin facing +Z, and loops if it is a cycle.`
    : undefined;
  return (
    <FieldGroup title={pose ? t`Pose` : t`Motion`}>
      {!pose && (
        <ExtentField
          settings={settings}
          onChange={onChange}
          note={isNamed ? rangeNote(settings) : setNote}
        />
      )}
      {!pose && !isNamed && (
        <RootFields
          settings={settings}
          offersNode={rootNode}
          onChange={(changes) => onChange(changes)}
        />
      )}
      {isSet && (
        <>
          <SwitchField
            label={t`Travel from feet`}
            hint={t`Gives root motion to the cycles that play in place.`}
            value={settings.travel}
            onCommit={(travel) => onChange({ travel })}
          />
          <SwitchField
            label={t`Plant feet`}
            value={settings.plantFeet}
            onCommit={(plantFeet) => onChange({ plantFeet })}
          />
        </>
      )}
      {!pose && !isNamed && !isSet && (
        <SwitchField
          label={t`Loop`}
          hint={t`Makes the last pose lead into the first.`}
          value={settings.loop}
          onCommit={(loop) => onChange({ loop })}
        />
      )}
      {!isNamed && !isSet && (
        <SwitchField
          label={t`Recentre`}
          hint={t`Starts the character over the origin.`}
          value={settings.recentre}
          onCommit={(recentre) => onChange({ recentre })}
        />
      )}
      {options.includes('legs') && (
        <SelectField
          label={t`Legs`}
          hint={t`Foot IK fits models of other proportions. Rotations are exact on this one.`}
          value={settings.legs}
          options={[
            { value: 'ik', label: t`Foot IK` },
            { value: 'rotations', label: t`Rotations, with IK off` },
          ]}
          onCommit={(legs) => onChange({ legs })}
        />
      )}
      {physics !== 'never' && (
        <SwitchField
          label={t`Physics`}
          hint={t`Bakes hair and cloth into keys. Leave it off if the player simulates its own.`}
          value={bakesPhysics(format, settings.physics)}
          onCommit={(on) => onChange({ physics: on })}
        />
      )}
      {face && (
        <SwitchField
          label={t`Face`}
          hint={t`Morphs, expressions and gaze.`}
          value={settings.face}
          onCommit={(on) => onChange({ face: on })}
        />
      )}
    </FieldGroup>
  );
}

function rangeNote({ preset }: Props['settings']): string {
  return preset
    ? t`A named range has its own settings, but the preset puts its travel on a root node.`
    : t`A named range has its own loop and root settings.`;
}
