import { Smile, TriangleAlert } from 'lucide-react';
import { type JSX, useMemo, useState } from 'react';
import { text } from '../../../base/text';
import { FACE_SHAPES, lookUpShape } from '../../../rig/face/shapes';
import { morphNames } from '../../../rig/morphs';
import type { FileSummary } from '../../../runtime/summary';
import { useEdit } from '../../fields/use-edit';
import { t } from '../../locale/language';
import { matcher } from '../../locale/search';
import { assignShape, updateFile, useFileSettings } from '../../state/edits/file-settings';
import { Button } from '../../ui/Button';
import { EmptyState } from '../../ui/EmptyState';
import { SearchField } from '../../ui/SearchField';
import styles from './Mapping.module.css';
import { type Choice, Picker } from './Picker';
import { useFits } from './use-fits';

/** A standard shape, null for none, or undefined for what the morph's name says. */
type Chosen = string | null | undefined;

/** Shows and edits each morph's standard shape, which maps it to other models' morphs. */
export function FaceTable({ file }: { file: FileSummary }): JSX.Element {
  const { path, rig } = file;
  const { faces } = useFileSettings(path);
  const edit = useEdit();
  const [query, setQuery] = useState('');
  const [open, setOpen] = useState<string>();
  const { unmatchedMorphs } = useFits(file);
  const morphs = useMemo(
    () => morphNames(rig).map((name) => ({ name, automatic: lookUpShape(name)?.shape.name })),
    [rig],
  );
  if (morphs.length === 0) {
    return <EmptyState icon={Smile}>{t`This file has no morphs or expressions.`}</EmptyState>;
  }

  const rows = morphs.map(({ name, automatic }) => {
    const chosen: Chosen = faces && Object.hasOwn(faces, name) ? faces[name] : undefined;
    return { name, automatic, chosen, shape: chosen === undefined ? automatic : chosen };
  });
  const matches = matcher(query);
  const shown = rows.filter(({ name, shape }) => matches(`${name} ${shape ?? ''}`));
  const assign = edit(text`Change face table`, (project, [name, shape]: [string, Chosen]) =>
    assignShape(project, path, name, shape),
  );
  const reset = edit(text`Reset face table`, (project) =>
    updateFile(project, path, { faces: undefined }),
  );
  return (
    <div className={styles.section}>
      <p className={styles.advice}>
        {t`A morph drives the one of the same name on another face, or else the one with the same shape.`}
      </p>
      <SearchField label={t`Search morphs`} value={query} onChange={setQuery} />
      <div className={styles.tally}>
        {t`${rows.filter(({ shape }) => shape).length} of ${rows.length} morphs have a shape`}
        <Button variant="ghost" disabled={!faces} onClick={() => reset.onCommit(undefined)}>
          {t`Reset all`}
        </Button>
      </div>
      <ul className={styles.faces}>
        {shown.map(({ name, automatic, chosen, shape }) => (
          <li key={name} data-set={chosen !== undefined}>
            <span title={name}>{name}</span>
            {unmatchedMorphs.includes(name) && (
              <TriangleAlert size={13} role="img" aria-label={t`No match on the character`}>
                <title>{t`No match on the character`}</title>
              </TriangleAlert>
            )}
            <Picker<Chosen>
              label={t`Shape of ${name}`}
              value={chosen}
              choices={() => shapeChoices(automatic)}
              open={open === name}
              onOpenChange={(isOpen) => setOpen(isOpen ? name : undefined)}
              onPick={(to) => assign.onCommit([name, to])}
            >
              {shape ?? <i>{t`No shape`}</i>}
            </Picker>
          </li>
        ))}
      </ul>
      {shown.length === 0 && <EmptyState>{t`Nothing matches "${query}".`}</EmptyState>}
    </div>
  );
}

function shapeChoices(automatic: string | undefined): Choice<Chosen>[] {
  return [
    { value: undefined, label: t`Automatic`, detail: automatic ?? t`No shape` },
    { value: null, label: t`No shape` },
    ...FACE_SHAPES.map(({ name, aliases }) => ({ value: name, label: name, detail: aliases[0] })),
  ];
}
