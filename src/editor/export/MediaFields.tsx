import type { JSX } from 'react';
import { FRAME_PIXELS } from '../../base/limits';
import { text } from '../../base/text';
import { updateStage } from '../../project/edits/stage';
import type { StripLane } from '../../project/media';
import { backdropOf } from '../../project/stage';
import { FieldGroup } from '../fields/FieldGroup';
import { type FrameSize, FrameSizeField } from '../fields/FrameSizeField';
import { NumberField } from '../fields/NumberField';
import { SelectField } from '../fields/SelectField';
import { SwitchField } from '../fields/SwitchField';
import { useEdit } from '../fields/use-edit';
import { t } from '../locale/language';
import { useDocument } from '../state/editor';
import { ExtentField } from './ExtentField';
import { FileFields, FrameRateField } from './FileFields';
import { pictureSettings } from './picture-settings';
import type { ExportSettings } from './settings';
import type { ExportFieldsProps } from './target';

type Picture = ExportSettings['picture'];

export function VideoFields(props: ExportFieldsProps): JSX.Element {
  const { settings, onChange } = props;
  const project = useDocument(({ committed }) => committed);
  const { container, isTransparent } = pictureSettings(project, settings, 'video');
  const change = pictureChanger(props);
  return (
    <>
      <FileFields {...props}>
        <SelectField
          label={t`Container`}
          value={container}
          note={isTransparent && t`The background is transparent, which an MP4 cannot be.`}
          options={[
            ...(isTransparent ? [] : [{ value: 'mp4' as const, label: 'MP4' }]),
            { value: 'webm', label: 'WebM' },
            { value: 'png', label: t`PNG sequence, zipped` },
          ]}
          onCommit={(to) => change({ container: to })}
        />
        <FrameRateField {...props} />
        <ExtentField {...props} isSingle />
        {project.sounds.length > 0 && (
          <SwitchField
            label={t`Sound`}
            value={settings.sound}
            onCommit={(sound) => onChange({ sound })}
          />
        )}
      </FileFields>
      <PictureFields {...props} kind="video" />
    </>
  );
}

export function StillFields(props: ExportFieldsProps): JSX.Element {
  return (
    <>
      <FileFields {...props} />
      <PictureFields {...props} kind="still" />
    </>
  );
}

/** The settings for exporting the sound lane or the camera lane. */
export function LaneFields({
  lane,
  ...props
}: ExportFieldsProps & { lane: StripLane }): JSX.Element {
  const isEmpty = useDocument(({ committed }) => committed[lane].length === 0);
  const advice = {
    sounds: t`There is no sound strip yet. Drop a song on the page.`,
    cameras: t`There is no camera strip yet. Drop a camera VMD on the page.`,
  };
  return (
    <FileFields {...props}>
      <ExtentField {...props} isSingle note={isEmpty ? advice[lane] : undefined} />
    </FileFields>
  );
}

function pictureChanger({ settings, onChange }: ExportFieldsProps): (to: Partial<Picture>) => void {
  return (to) => onChange({ picture: { ...settings.picture, ...to } });
}

function PictureFields({
  kind,
  ...props
}: ExportFieldsProps & { kind: 'video' | 'still' }): JSX.Element {
  const { settings, onChange } = props;
  const project = useDocument(({ committed }) => committed);
  const { width, height, castOnly, grid } = pictureSettings(project, settings, kind);
  const hasCameras = project.cameras.length > 0;
  const setFrame = useEdit()(text`Change ${text`Video frame`}`, updateStage).onCommit;
  const resize = (...frame: FrameSize): void => {
    setFrame({ frame });
    pictureChanger(props)({ width: frame[0], height: frame[1] });
  };
  const pixels = { ...FRAME_PIXELS, step: 2, unit: t`px` };
  return (
    <FieldGroup title={t`Picture`}>
      <FrameSizeField
        label={t`Size`}
        value={[width, height]}
        onCommit={(size) => resize(...size)}
      />
      <NumberField
        {...pixels}
        label={t`Width`}
        value={width}
        onCommit={(to) => resize(Math.round(to), height)}
      />
      <NumberField
        {...pixels}
        label={t`Height`}
        value={height}
        onCommit={(to) => resize(width, Math.round(to))}
      />
      <SelectField
        label={t`Camera`}
        value={hasCameras && settings.throughCameras ? 'strips' : 'viewport'}
        disabled={!hasCameras}
        options={[
          { value: 'strips', label: t`Camera strips` },
          { value: 'viewport', label: t`The viewport's own` },
        ]}
        onCommit={(source) => onChange({ throughCameras: source === 'strips' })}
      />
      <SelectField
        label={t`Shows`}
        value={castOnly ? 'cast' : 'stage'}
        options={[
          { value: 'stage', label: t`The whole stage` },
          { value: 'cast', label: t`The cast alone, on a transparent background` },
        ]}
        onCommit={(part) => onChange({ castOnly: part === 'cast' })}
      />
      {!castOnly && backdropOf(project.stage).floor && (
        <SwitchField label={t`Grid`} value={grid} onCommit={(to) => onChange({ grid: to })} />
      )}
    </FieldGroup>
  );
}
