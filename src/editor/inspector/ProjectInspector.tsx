import type { ReactNode } from 'react';
import type { Vec3 } from '../../core/math';
import { text } from '../../core/text';
import { replaceModel, updateCharacter, updateProject } from '../../project/edits/settings';
import { FieldGroup } from '../fields/FieldGroup';
import { NumberField } from '../fields/NumberField';
import { SelectField } from '../fields/SelectField';
import { TextField } from '../fields/TextField';
import { useEdit } from '../fields/use-edit';
import { t } from '../language';
import { useContent, useDocument } from '../state/editor';
import { baseName } from '../timeline/clips';
import { useCharacter, useCharacterIndex } from '../timeline/selection';
import { formatTime, useTimeUnit } from '../transport/time-unit';
import styles from './Inspector.module.css';
import { TimeField } from './TimeField';

/** What is shown while nothing is selected. */
export function ProjectInspector(): ReactNode {
  const edit = useEdit();
  const unit = useTimeUnit();
  const { name, fps, duration } = useDocument((document) => document.project);
  const durationSeconds = useContent((content) => content.durationSeconds);
  const length = edit(text`Change length`, (project, seconds: number | undefined) =>
    updateProject(project, { duration: seconds }),
  );
  return (
    <>
      <FieldGroup title={t`Project`}>
        <TextField
          label={t`Name`}
          value={name}
          placeholder={t`Untitled`}
          {...edit(text`Rename project`, (project, typed: string) =>
            updateProject(project, { name: typed.trim() }),
          )}
        />
        <NumberField
          label={t`Frame rate`}
          hint={t`Counts frames for display and export. The motion stays the same.`}
          value={fps}
          min={1}
          max={1000}
          unit={t`fps`}
          {...edit(text`Change frame rate`, (project, rate: number) =>
            updateProject(project, { fps: rate }),
          )}
        />
        <TimeField
          label={t`Length`}
          value={duration}
          placeholder={formatTime(unit, durationSeconds)}
          note={
            duration === undefined
              ? t`Ends with the last strip.`
              : t`Clear it to end with the last strip.`
          }
          onClear={() => length.onCommit(undefined)}
          {...length}
        />
      </FieldGroup>
      <CharacterFields />
      <p
        className={styles.advice}
      >{t`Select a strip, a blend window or a layer on the timeline to edit it.`}</p>
    </>
  );
}

function CharacterFields(): ReactNode {
  const edit = useEdit();
  const index = useCharacterIndex();
  const { name, model, position, heading } = useCharacter();
  const listed = useDocument(({ project }) => project.files);
  const files = useContent((content) => content.files);
  const models = Object.values(files).filter(({ path, hasMesh }) => hasMesh && path in listed);
  return (
    <FieldGroup title={t`Character`}>
      <TextField
        label={t`Name`}
        value={name}
        placeholder={baseName(model)}
        {...edit(text`Rename character`, (project, typed: string) =>
          updateCharacter(project, index, { name: typed.trim() }),
        )}
      />
      <SelectField
        label={t`Model`}
        value={model}
        placeholder={baseName(model)}
        options={models.map(({ path }) => ({ value: path, label: baseName(path) }))}
        {...edit(text`Change model`, (project, path: string) => replaceModel(project, index, path))}
      />
      {['X', 'Y', 'Z'].map((axis, i) => (
        <NumberField
          key={axis}
          label={t`Position ${axis}`}
          value={position[i]}
          step={0.01}
          unit={t`m`}
          {...edit(text`Move character`, (project, metres: number) =>
            updateCharacter(project, index, { position: position.with(i, metres) as Vec3 }),
          )}
        />
      ))}
      <NumberField
        label={t`Heading`}
        value={heading}
        digits={1}
        unit="°"
        {...edit(text`Turn character`, (project, degrees: number) =>
          updateCharacter(project, index, { heading: degrees }),
        )}
      />
    </FieldGroup>
  );
}
