import type { JSX } from 'react';
import type { StripLane } from '../../project/media';
import { FieldGroup } from '../fields/FieldGroup';
import { NumberField } from '../fields/NumberField';
import { SelectField } from '../fields/SelectField';
import { SwitchField } from '../fields/SwitchField';
import { t } from '../locale/language';
import { useDocument } from '../state/editor';
import { ExtentField } from './ExtentField';
import { FileFields, FrameRateField } from './FileFields';
import type { ExportSettings } from './settings';
import type { ExportFieldsProps } from './target';

type Picture = ExportSettings['picture'];

const SIZES = [
  [1280, 720],
  [1920, 1080],
  [3840, 2160],
  [1080, 1920],
  [1080, 1080],
];

export function VideoFields(props: ExportFieldsProps): JSX.Element {
  const { settings, onChange } = props;
  const sounds = useDocument(({ committed }) => committed.sounds);
  const change = pictureChanger(props);
  return (
    <>
      <FileFields {...props}>
        <SelectField
          label={t`Container`}
          value={settings.picture.container}
          options={[
            { value: 'mp4', label: 'MP4' },
            { value: 'webm', label: 'WebM' },
          ]}
          onCommit={(container) => change({ container })}
        />
        <FrameRateField {...props} />
        <ExtentField {...props} isSingle />
        {sounds.length > 0 && (
          <SwitchField
            label={t`Sound`}
            value={settings.sound}
            onCommit={(sound) => onChange({ sound })}
          />
        )}
      </FileFields>
      <PictureFields {...props} />
    </>
  );
}

export function StillFields(props: ExportFieldsProps): JSX.Element {
  return (
    <>
      <FileFields {...props} />
      <PictureFields {...props} />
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

function PictureFields(props: ExportFieldsProps): JSX.Element {
  const { width, height } = props.settings.picture;
  const hasCameras = useDocument(({ committed }) => committed.cameras.length > 0);
  const change = pictureChanger(props);
  const pixels = { min: 16, max: 4096, step: 2, unit: t`px` };
  const isThrough = hasCameras && props.settings.throughCameras;
  return (
    <FieldGroup title={t`Picture`}>
      <SelectField
        label={t`Size`}
        value={`${width} × ${height}`}
        placeholder={t`Custom`}
        options={SIZES.map((size) => ({ value: size.join(' × '), label: size.join(' × ') }))}
        onCommit={(size) => {
          const [across, down] = size.split(' × ').map(Number);
          change({ width: across, height: down });
        }}
      />
      <NumberField
        {...pixels}
        label={t`Width`}
        value={width}
        onCommit={(to) => change({ width: Math.round(to) })}
      />
      <NumberField
        {...pixels}
        label={t`Height`}
        value={height}
        onCommit={(to) => change({ height: Math.round(to) })}
      />
      <SelectField
        label={t`Camera`}
        value={isThrough ? 'strips' : 'viewport'}
        disabled={!hasCameras}
        options={[
          { value: 'strips', label: t`Camera strips` },
          { value: 'viewport', label: t`The viewport's own` },
        ]}
        onCommit={(source) => props.onChange({ throughCameras: source === 'strips' })}
      />
    </FieldGroup>
  );
}
