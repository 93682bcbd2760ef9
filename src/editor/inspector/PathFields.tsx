import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { text } from '../../base/text';
import { movePathPoint, type PathPoint, removePathPoint } from '../../project/edits/path';
import { clearPath } from '../actions/path';
import { pathTool } from '../actions/viewport';
import { FieldGroup } from '../fields/FieldGroup';
import { NumberField } from '../fields/NumberField';
import { useEdit } from '../fields/use-edit';
import { t } from '../locale/language';
import { useCharacter, useCharacterIndex } from '../state/selection';
import { ActionButtons } from '../ui/ActionTextButton';
import { IconButton } from '../ui/IconButton';
import styles from './Inspector.module.css';

/** A script may write thousands of points, which are better edited on the floor. */
const MOST_ROWS = 50;

/** The selected character's path, as a table of points. */
export function PathFields(): ReactNode {
  const edit = useEdit();
  const character = useCharacterIndex();
  const { path = [] } = useCharacter();
  const { onCommit: remove } = edit(text`Remove path point`, (project, index: number) =>
    removePathPoint(project, character, index),
  );
  const coordinate = (index: number, to: (metres: number) => PathPoint) => ({
    bare: true,
    step: 0.01,
    unit: t`m`,
    ...edit(text`Move path point`, (project, metres: number) =>
      movePathPoint(project, character, index, to(metres)),
    ),
  });
  return (
    <FieldGroup title={t`Path`}>
      <ActionButtons className={styles.helpers} actions={[pathTool, clearPath]} />
      {[...path.slice(0, MOST_ROWS).entries()].map(([index, [x, z]]) => (
        <div key={index} className={styles.keyRow}>
          <span>{t`Point ${index + 1}`}</span>
          <NumberField
            label={t`X of point ${index + 1}`}
            value={x}
            {...coordinate(index, (metres) => [metres, z])}
          />
          <NumberField
            label={t`Z of point ${index + 1}`}
            value={z}
            {...coordinate(index, (metres) => [x, metres])}
          />
          <IconButton
            key={path.length}
            icon={X}
            label={t`Remove point ${index + 1}`}
            onClick={() => remove(index)}
          />
        </div>
      ))}
    </FieldGroup>
  );
}
