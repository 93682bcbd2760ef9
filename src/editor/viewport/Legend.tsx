import type { CSSProperties, ReactNode } from 'react';
import { PALETTE } from '../../stage/palette';
import { t } from '../locale/language';
import { useCompared } from '../state/compared';
import { usePreferences } from '../state/editor';
import styles from './Legend.module.css';

/** Says what the colours of the ghosts and the floor marks mean, while any are on. */
export function Legend(): ReactNode {
  const { compare, onionSkins, showTrail } = usePreferences((preferences) => preferences);
  const hasWindow = useCompared((window) => window !== undefined);
  const keys = [
    hasWindow && [PALETTE.before, t`Outgoing`],
    hasWindow && [PALETTE.after, t`Incoming`],
    onionSkins && [PALETTE.before, t`Earlier`],
    onionSkins && [PALETTE.after, t`Later`],
    showTrail && [PALETTE.leftFoot, t`Left foot`],
    showTrail && [PALETTE.rightFoot, t`Right foot`],
  ].filter((key) => key !== false);
  const lacksWindow = compare !== 'off' && !hasWindow;
  if (keys.length === 0 && !lacksWindow) return null;
  return (
    <p className={styles.legend}>
      {lacksWindow && t`Overlap two strips to compare them.`}
      {keys.map(([color, label]) => (
        <span key={label} style={{ '--key': color } as CSSProperties}>
          {label}
        </span>
      ))}
    </p>
  );
}
