import { type ReactNode, useState } from 'react';
import { text } from '../../../base/text';
import { setSceneryMorph, updateScenery } from '../../../project/edits/stage';
import type { Scenery } from '../../../project/schema';
import { sceneryProblem } from '../../../runtime/stage';
import { sceneryToCharacter, sceneryToProp } from '../../actions/stage';
import { FieldGroup } from '../../fields/FieldGroup';
import { NumberField } from '../../fields/NumberField';
import { PercentField } from '../../fields/PercentField';
import { SelectField } from '../../fields/SelectField';
import { useEdit, useSettings } from '../../fields/use-edit';
import { VectorField } from '../../fields/VectorField';
import { t } from '../../locale/language';
import { matcher } from '../../locale/search';
import { useContent, useFileLabel } from '../../state/editor';
import { ActionButtons } from '../../ui/ActionTextButton';
import { Problems } from '../../ui/Problems';
import { SearchField } from '../../ui/SearchField';
import styles from '../Inspector.module.css';

/** With more morphs than this, the list shows that many and can be searched. */
const MOST_ROWS = 24;

interface Props {
  piece: Scenery;
  index: number;
}

export function SceneryFields({ piece, index }: Props): ReactNode {
  const { model } = piece;
  const setting = useSettings(piece, (project, changes) => updateScenery(project, index, changes));
  const change = useEdit()(text`Change scenery`, (project, next: string) =>
    updateScenery(project, index, { model: next, morphs: {} }),
  );
  const files = useContent((content) => content.files);
  const unread = useContent((content) => content.problems[model]);
  const fileLabel = useFileLabel();
  const problem = unread ?? sceneryProblem(piece, files[model]);
  const names = [...new Set(files[model]?.rig.morphs.map(({ name }) => name))];
  return (
    <>
      <FieldGroup title={t`Scenery`}>
        <SelectField
          label={t`Model`}
          value={model}
          placeholder={fileLabel(model)}
          options={Object.values(files)
            .filter(({ hasMesh }) => hasMesh)
            .map(({ path }) => ({ value: path, label: fileLabel(path) }))}
          onCommit={change.onCommit}
        />
        <Problems sentences={problem ? [problem.text] : []} />
        <VectorField {...setting('position', text`Position`)} step={0.05} unit={t`m`} />
        <NumberField {...setting('heading', text`Heading`)} digits={1} unit="°" />
        <NumberField
          {...setting('scale', text`Scale`)}
          min={0.0001}
          step={0.01}
          digits={4}
          unit="×"
        />
        <ActionButtons
          className={styles.buttons}
          actions={[sceneryToProp(model), sceneryToCharacter(model)]}
        />
      </FieldGroup>
      {names.length > 0 && <MorphFields {...{ piece, index, names }} />}
    </>
  );
}

function MorphFields({ piece: { morphs }, index, names }: Props & { names: string[] }): ReactNode {
  const edit = useEdit();
  const [query, setQuery] = useState('');
  const found = names.filter(matcher(query));
  return (
    <FieldGroup
      title={t`Morphs`}
      aside={found.length > MOST_ROWS && t`${MOST_ROWS} of ${found.length}`}
    >
      {names.length > MOST_ROWS && (
        <SearchField label={t`Search morphs`} value={query} onChange={setQuery} />
      )}
      {found.slice(0, MOST_ROWS).map((name) => (
        <PercentField
          key={name}
          label={name}
          value={Object.hasOwn(morphs, name) ? morphs[name] : 0}
          {...edit(text`Change ${name}`, (project, weight: number) =>
            setSceneryMorph(project, index, name, weight),
          )}
        />
      ))}
    </FieldGroup>
  );
}
