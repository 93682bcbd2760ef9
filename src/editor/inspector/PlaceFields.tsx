import type { ReactNode } from 'react';
import { text } from '../../base/text';
import type { Project } from '../../project/schema';
import type { Vec3 } from '../../rig/math';
import { type Place, UNPLACED } from '../../rig/place';
import type { Action } from '../actions/action';
import { FieldGroup } from '../fields/FieldGroup';
import { NumberField } from '../fields/NumberField';
import { useEdit } from '../fields/use-edit';
import { VectorField } from '../fields/VectorField';
import { t } from '../locale/language';
import { ActionButtons } from '../ui/ActionTextButton';
import styles from './Inspector.module.css';

interface Props {
  place: Place | undefined;
  update(project: Project, place: Place): Project;
  /** For a strip that goes on from where the character stands. */
  turnsOnly?: boolean;
  actions?: Action[];
}

/** Where a strip or a camera is moved to, and how far it is turned. */
export function PlaceFields({
  place = UNPLACED,
  update,
  turnsOnly,
  actions = [],
}: Props): ReactNode {
  const edit = useEdit();
  return (
    <FieldGroup title={t`Place`}>
      {!turnsOnly && (
        <VectorField
          label={t`Position`}
          unit={t`m`}
          step={0.01}
          digits={3}
          value={place.position}
          {...edit(text`Change ${text`Position`}`, (project, position: Vec3) =>
            update(project, { ...place, position }),
          )}
        />
      )}
      <NumberField
        label={t`Turn`}
        unit="°"
        min={-360}
        max={360}
        value={place.heading}
        note={turnsOnly && t`It goes on from where the character stands, so it can only be turned.`}
        {...edit(text`Change ${text`Turn`}`, (project, heading: number) =>
          update(project, { ...place, heading }),
        )}
      />
      {actions.length > 0 && <ActionButtons className={styles.buttons} actions={actions} />}
    </FieldGroup>
  );
}
