import type { JSX } from 'react';
import { EXPORT_FORMAT_NAMES, EXPORT_FORMATS } from '../../bake/formats';
import type { BakeOptions } from '../../bake/options';
import { NumberField } from '../fields/NumberField';
import { SelectField } from '../fields/SelectField';
import { TextField } from '../fields/TextField';
import { say, t } from '../language';
import { fileStem } from '../session/download';
import styles from './ExportDialog.module.css';

export type ExportSettings = BakeOptions & { fps: number };

export interface ExportFieldsProps {
  settings: ExportSettings;
  onChange(settings: ExportSettings): void;
}

export function ExportFields({ settings, onChange }: ExportFieldsProps): JSX.Element {
  const set = (change: Partial<ExportSettings>): void => onChange({ ...settings, ...change });
  const carriesCharacter = EXPORT_FORMATS[settings.format].options.includes('animationOnly');
  return (
    <>
      <div role="radiogroup" aria-label={t`Format`} className={styles.formats}>
        {EXPORT_FORMAT_NAMES.map((format) => (
          <label key={format} className={styles.format}>
            <input
              type="radio"
              name="format"
              checked={format === settings.format}
              onChange={() => set({ format })}
            />
            <strong>{say(EXPORT_FORMATS[format].label)}</strong>
            <span>{say(EXPORT_FORMATS[format].description)}</span>
          </label>
        ))}
      </div>
      <TextField
        label={t`Name`}
        value={settings.name}
        onCommit={(name) => set({ name: fileStem(name) })}
      />
      <SelectField
        label={t`Contents`}
        value={settings.animationOnly || !carriesCharacter ? 'animation' : 'character'}
        disabled={!carriesCharacter}
        options={[
          { value: 'character', label: t`Character and animation` },
          { value: 'animation', label: t`Animation only` },
        ]}
        onCommit={(contents) => set({ animationOnly: contents === 'animation' })}
      />
      <NumberField
        label={t`Frame rate`}
        unit={t`fps`}
        value={settings.fps}
        min={1}
        max={240}
        onCommit={(fps) => set({ fps })}
      />
      <NumberField
        label={t`Tolerance`}
        unit={t`mm`}
        placeholder={t`Every frame is a key`}
        note={t`Drops keys for a smaller file, while no joint strays further than this.`}
        value={settings.toleranceMm}
        min={0}
        max={100}
        step={0.1}
        onCommit={(toleranceMm) => set({ toleranceMm: toleranceMm || undefined })}
        onClear={() => set({ toleranceMm: undefined })}
      />
    </>
  );
}
