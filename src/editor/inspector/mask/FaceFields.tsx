import type { ReactNode } from 'react';
import type { Mask } from '../../../project/schema';
import { morphNames } from '../../../rig/morphs';
import type { Rig } from '../../../rig/rig';
import { SelectField } from '../../fields/SelectField';
import { t } from '../../locale/language';
import styles from './Mask.module.css';

interface Props {
  rig: Rig;
  face: Mask['face'];
  onCommit(face: Mask['face']): void;
}

const FACES = { auto: undefined, on: true, off: false, some: ['mouth'] } satisfies Record<
  string,
  Mask['face']
>;

/** Whether expressions and gaze pass the mask, or which of them. */
export function FaceFields({ rig, face, onCommit }: Props): ReactNode {
  const mode = Array.isArray(face) ? 'some' : face === undefined ? 'auto' : face ? 'on' : 'off';
  const groups = new Map([
    ['mouth', t`All of the mouth`],
    ['eyes', t`All of the eyes, and gaze`],
    ['brows', t`All of the brows`],
  ]);
  return (
    <>
      <SelectField
        label={t`Face`}
        hint={t`Whether this layer's expressions and gaze get through.`}
        value={mode}
        options={[
          { value: 'auto', label: t`With the head` },
          { value: 'on', label: t`Always` },
          { value: 'off', label: t`Never` },
          { value: 'some', label: t`Chosen parts` },
        ]}
        onCommit={(choice) => onCommit(FACES[choice])}
      />
      {Array.isArray(face) && (
        <fieldset className={styles.parts} aria-label={t`Parts of the face`}>
          {[...new Set([...groups.keys(), ...morphNames(rig), ...face])].map((name) => (
            <label key={name}>
              <input
                type="checkbox"
                checked={face.includes(name)}
                onChange={({ target }) =>
                  onCommit(target.checked ? [...face, name] : face.filter((part) => part !== name))
                }
              />
              {groups.get(name) ?? name}
            </label>
          ))}
        </fieldset>
      )}
    </>
  );
}
