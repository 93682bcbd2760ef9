import { CircleAlert, CircleCheck, TriangleAlert } from 'lucide-react';
import type { JSX } from 'react';
import { sizeText } from '../../bake/report';
import { describe, type Warning } from '../../base/problem';
import { say, t } from '../locale/language';
import styles from './ExportDialog.module.css';
import type { Exported } from './target';

export function Report({ exported }: { exported: Exported }): JSX.Element {
  const { name, byteCount, facts, warnings } = exported;
  return (
    <div role="status" className={styles.outcome}>
      <CircleCheck size={14} color="var(--good)" aria-hidden />
      <div>
        <strong>{t`Exported ${name} (${say(sizeText(byteCount))}).`}</strong>
        <ul className={styles.facts}>
          {facts.map((fact) => (
            <li key={say(fact)}>{say(fact)}</li>
          ))}
        </ul>
      </div>
      {warnings.flatMap((problem) => [
        <TriangleAlert
          key={`! ${describe(problem)}`}
          size={14}
          color="var(--caution)"
          aria-hidden
        />,
        <Sentence key={describe(problem)} problem={problem} />,
      ])}
    </div>
  );
}

export function Failure({ problem }: { problem: Warning }): JSX.Element {
  return (
    <div role="alert" className={styles.outcome}>
      <CircleAlert size={14} color="var(--danger)" aria-hidden />
      <Sentence problem={problem} />
    </div>
  );
}

function Sentence({ problem: { file, text } }: { problem: Warning }): JSX.Element {
  return (
    <p>
      {file && <strong>{file} </strong>}
      {say(text)}
    </p>
  );
}
