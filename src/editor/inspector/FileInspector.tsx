import type { ReactNode } from 'react';
import { morphNames } from '../../core/morphs';
import { text } from '../../core/text';
import type { FileSummary } from '../../runtime/summary';
import { FieldGroup } from '../fields/FieldGroup';
import { t } from '../language';
import { useContent } from '../state/editor';
import { baseName } from '../timeline/clips';
import styles from './Inspector.module.css';
import { Problems } from './Problems';

/** What a file holds, and what its reader had to say about it. */
export function FileInspector({ path }: { path: string }): ReactNode {
  const file: FileSummary | undefined = useContent((content) => content.files[path]);
  if (!file) {
    return (
      <FieldGroup title={baseName(path)}>
        <Problems sentences={[text`${baseName(path)} has not been loaded.`]} />
      </FieldGroup>
    );
  }
  const facts = [
    [t`Format`, file.format.toUpperCase()],
    [t`Bones`, file.rig.bones.length],
    [t`Humanoid roles`, Object.keys(file.rig.roles).length],
    [t`Morphs`, morphNames(file.rig).length],
    [t`Clips`, file.clips.length],
  ];
  return (
    <FieldGroup title={baseName(path)}>
      <dl className={styles.facts}>
        {facts.map(([term, value]) => (
          <div key={term}>
            <dt>{term}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <Problems sentences={file.warnings.map((warning) => warning.text)} />
    </FieldGroup>
  );
}
