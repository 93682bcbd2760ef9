import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Text } from '../../base/text';
import { say } from '../locale/language';
import styles from './Problems.module.css';

/** Warnings, each once. */
export function Problems({ sentences }: { sentences: readonly Text[] }): ReactNode {
  if (sentences.length === 0) return null;
  return (
    <ul className={styles.problems}>
      {[...new Set(sentences.map(say))].map((sentence) => (
        <li key={sentence}>
          <TriangleAlert size={13} aria-hidden />
          {sentence}
        </li>
      ))}
    </ul>
  );
}
