import { ChevronRight } from 'lucide-react';
import type { JSX, ReactNode } from 'react';
import { baseName } from '../../../base/paths';
import { type Text, text } from '../../../base/text';
import type { Assumptions } from '../../../bind/humanoid/interpret';
import type { FitReport } from '../../../bind/options';
import { morphNames } from '../../../rig/morphs';
import type { FileSummary } from '../../../runtime/summary';
import { FieldGroup } from '../../fields/FieldGroup';
import { say, t } from '../../locale/language';
import { useCharacter } from '../../state/selection';
import { Problems } from '../../ui/Problems';
import { Assumed } from './Assumed';
import styles from './Mapping.module.css';
import { useFits } from './use-fits';

const ROUTES: Record<FitReport['route'], Text> = {
  bones: text`It plays bone for bone, as it was made.`,
  roles: text`It is retargeted through the bone maps of both files.`,
  face: text`It moves only the face.`,
};

const HUMANOID: Record<Assumptions['roles']['value'], (parts: number) => Text> = {
  file: (parts) => text`${parts} parts, stated by the file`,
  names: (parts) => text`${parts} parts, found by name`,
  shape: (parts) => text`${parts} parts, found by shape`,
  none: (parts) => (parts > 0 ? text`${parts} parts, set by you` : text`No`),
};

/** What a file holds, what was assumed about it, and what had no match. */
export function ImportReport({ file }: { file: FileSummary }): JSX.Element {
  const notes = file.warnings.filter(({ code }) => code !== 'missing-texture');
  return (
    <>
      <Found file={file} />
      {file.rig.kind === 'skeleton' && <Assumed file={file} />}
      <Unmatched file={file} />
      {notes.length > 0 && (
        <FieldGroup title={t`Notes`}>
          <Problems sentences={notes.map((note) => note.text)} />
        </FieldGroup>
      )}
    </>
  );
}

function Found({ file }: { file: FileSummary }): JSX.Element {
  const { rig, credits, assumptions } = file;
  const counts = [
    [t`Bones`, rig.bones.length],
    [t`Morphs`, morphNames(rig).length],
    [t`Clips`, file.clips.length],
    [t`Linked files`, file.uses.length],
  ];
  const facts = [
    [t`Format`, file.format.toUpperCase()],
    [t`Humanoid`, say(HUMANOID[assumptions.roles.value](Object.keys(rig.roles).length))],
    [t`Title`, credits?.title],
    [t`Authors`, credits?.authors.join(', ')],
    [t`Terms`, credits?.terms],
  ];
  const terms = (rows: ReactNode[][]): ReactNode =>
    rows.map(([term, value]) => (
      <div key={String(term)}>
        <dt>{term}</dt>
        <dd title={String(value)}>{value}</dd>
      </div>
    ));
  return (
    <div className={styles.section}>
      <dl className={styles.counts}>{terms(counts)}</dl>
      <dl className={styles.facts}>{terms(facts.filter(([, value]) => value))}</dl>
    </div>
  );
}

function Unmatched({ file }: { file: FileSummary }): ReactNode {
  const { model } = useCharacter();
  const { routes, unmatchedBones, unmatchedMorphs, warnings } = useFits(file);
  const isCharacter = file.path === model;
  const isTried = routes.length + warnings.length > 0;
  const isWhole = unmatchedBones.length + unmatchedMorphs.length + warnings.length === 0;
  return (
    <>
      {file.missing.length > 0 && (
        <FieldGroup title={t`Missing textures`}>
          <ul className={styles.names}>
            {file.missing.map((path) => (
              <li key={path} title={path}>
                {baseName(path)}
              </li>
            ))}
          </ul>
          <p
            className={styles.advice}
          >{t`Drop them anywhere on the page to complete the model.`}</p>
        </FieldGroup>
      )}
      {isTried && (
        <FieldGroup title={isCharacter ? t`Motions on this character` : t`On ${baseName(model)}`}>
          {(isCharacter ? [] : routes).map((route) => (
            <p key={route} className={styles.advice}>
              {say(ROUTES[route])}
            </p>
          ))}
          {isWhole && <p className={styles.advice}>{t`All that moves has a match.`}</p>}
          <Names title={t`Bones with no match`} names={unmatchedBones} />
          <Names title={t`Morphs with no match`} names={unmatchedMorphs} />
          <Problems sentences={warnings.map((warning) => warning.text)} />
        </FieldGroup>
      )}
    </>
  );
}

/** Lists up to this long start expanded. */
const SHORT_LIST = 12;

function Names({ title, names }: { title: string; names: string[] }): ReactNode {
  if (names.length === 0) return null;
  return (
    <details className={styles.fold} open={names.length <= SHORT_LIST}>
      <summary>
        <ChevronRight size={14} aria-hidden />
        {title}
        <span>{names.length}</span>
      </summary>
      <ul className={styles.names} aria-label={title}>
        {names.map((name) => (
          <li key={name}>{name || t`Unnamed`}</li>
        ))}
      </ul>
    </details>
  );
}
