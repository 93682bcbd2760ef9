import type { ReactNode } from 'react';
import { text } from '../../base/text';
import { updateProject } from '../../project/edits/settings';
import { showStage } from '../actions/stage';
import { FieldGroup } from '../fields/FieldGroup';
import { NumberField } from '../fields/NumberField';
import { TextField } from '../fields/TextField';
import { TimeField } from '../fields/TimeField';
import { useEdit } from '../fields/use-edit';
import { say, t } from '../locale/language';
import { useContent, useDocument, useEditor, useView } from '../state/editor';
import { useCharacter } from '../state/selection';
import { formatTime, useTimeUnit } from '../state/time-unit';
import { Button } from '../ui/Button';
import { CharacterFields } from './CharacterFields';
import styles from './Inspector.module.css';
import { PathFields } from './PathFields';
import { PhysicsFields } from './PhysicsFields';
import { PropFields } from './PropFields';

/** What is shown while nothing on the timeline is selected. */
export function ProjectInspector(): ReactNode {
  const selection = useView((view) => view.selection);
  const { props } = useCharacter();
  if (selection.kind === 'prop' && props[selection.index])
    return <PropFields prop={props[selection.index]} index={selection.index} />;
  return (
    <>
      {selection.kind !== 'character' && <ProjectFields />}
      <CharacterFields />
      <PathFields />
      <PhysicsFields />
      <p
        className={styles.advice}
      >{t`Select a strip, a blend window or a layer on the timeline to edit it.`}</p>
    </>
  );
}

function ProjectFields(): ReactNode {
  const editor = useEditor();
  const edit = useEdit();
  const unit = useTimeUnit();
  const { name, fps, duration } = useDocument((document) => document.project);
  const durationSeconds = useContent((content) => content.durationSeconds);
  const length = edit(text`Change length`, (project, seconds: number | undefined) =>
    updateProject(project, { duration: seconds }),
  );
  return (
    <FieldGroup
      title={t`Project`}
      aside={
        <Button variant="ghost" onClick={() => showStage.run(editor)}>
          {say(showStage.label)}
        </Button>
      }
    >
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
  );
}
