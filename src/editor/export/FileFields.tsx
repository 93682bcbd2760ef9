import type { JSX, PropsWithChildren } from 'react';
import { FieldGroup } from '../fields/FieldGroup';
import { NumberField } from '../fields/NumberField';
import { TextField } from '../fields/TextField';
import { t } from '../locale/language';
import { fileStem } from '../session/download';
import { useDocument } from '../state/editor';
import type { ExportFieldsProps } from './target';

/** The file's name, followed by the settings that depend on the format. */
export function FileFields(props: PropsWithChildren<ExportFieldsProps>): JSX.Element {
  return (
    <FieldGroup title={t`File`}>
      <TextField
        label={t`Name`}
        value={props.settings.name}
        onCommit={(name) => props.onChange({ name: fileStem(name) })}
      />
      {props.children}
    </FieldGroup>
  );
}

/** `fixed` is the rate of a format that allows only one. */
export function FrameRateField(props: ExportFieldsProps & { fixed?: number }): JSX.Element {
  const projectFps = useDocument(({ committed }) => committed.fps);
  return (
    <NumberField
      label={t`Frame rate`}
      unit={t`fps`}
      value={props.fixed ?? props.settings.fps ?? projectFps}
      disabled={props.fixed !== undefined}
      min={1}
      max={240}
      onCommit={(rate) => props.onChange({ fps: rate === projectFps ? null : rate })}
      onClear={() => props.onChange({ fps: null })}
    />
  );
}
