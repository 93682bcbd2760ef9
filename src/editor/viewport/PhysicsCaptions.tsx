import type { ReactNode } from 'react';
import { useStore } from 'zustand';
import { WIRE_COLORS } from '../../stage/palette';
import { t } from '../locale/language';
import { useEditor, usePreferences } from '../state/editor';
import styles from './PhysicsCaptions.module.css';

/** Says, in the viewport, when physics is provisional and what the wireframe's colours mean. */
export function PhysicsCaptions(): ReactNode {
  const isProvisional = useStore(useEditor().physics, (physics) => physics.isProvisional);
  const showsWires = usePreferences((preferences) => preferences.showPhysics);
  return (
    <>
      {showsWires && <Key />}
      {isProvisional && (
        <p className={styles.provisional}>
          {t`Provisional physics: the simulation has not reached this point yet.`}
        </p>
      )}
    </>
  );
}

function Key(): ReactNode {
  const previews = useStore(useEditor().physics, (physics) => physics.previews);
  const hasBodies = previews.some((preview) => preview?.inventory.bodies.length);
  const hasSprings = previews.some((preview) => preview?.inventory.strands.length);
  const entries = [
    hasBodies && [WIRE_COLORS.follow, t`Follows its bone`],
    hasBodies && [WIRE_COLORS.drive, t`Moves its bone`],
    hasBodies && [WIRE_COLORS.turn, t`Turns its bone`],
    hasBodies && [WIRE_COLORS.joint, t`Joint`],
    hasSprings && [WIRE_COLORS.spring, t`Spring`],
    hasSprings && [WIRE_COLORS.collider, t`Collider`],
  ].filter((entry) => entry !== false);
  if (entries.length === 0) return <p>{t`There are no bodies or springs to show.`}</p>;
  return (
    <ul className={styles.key}>
      {entries.map(([color, label]) => (
        <li key={label}>
          <span style={{ borderColor: color }} />
          {label}
        </li>
      ))}
    </ul>
  );
}
