import type { CSSProperties, ReactNode } from 'react';
import { useStore } from 'zustand';
import { PALETTE, SHAPE_COLORS, WIRE_COLORS } from '../../stage/palette';
import { say, t } from '../locale/language';
import { useCompared } from '../state/compared';
import { useContent, useEditor, usePreferences, useView } from '../state/editor';
import { placedStrip, whyNotPlaced } from '../state/placed-strip';
import { useCharacterIndex } from '../state/selection';
import type { Tool } from '../state/view';
import styles from './Legend.module.css';

/** Says what the colours of the ghosts and the floor marks mean, while any are on. */
export function CompareLegend(): ReactNode {
  const { compare, onionSkins, showTrail } = usePreferences((preferences) => preferences);
  const hasWindow = useCompared((window) => window !== undefined);
  const entries = [
    hasWindow && [PALETTE.before, t`Outgoing`],
    hasWindow && [PALETTE.after, t`Incoming`],
    onionSkins && [PALETTE.before, t`Earlier`],
    onionSkins && [PALETTE.after, t`Later`],
    showTrail && [PALETTE.leftFoot, t`Left foot`],
    showTrail && [PALETTE.rightFoot, t`Right foot`],
  ].filter((entry) => entry !== false);
  const note = compare !== 'off' && !hasWindow && t`Overlap two strips to compare them.`;
  return <Legend className={styles.dots} {...{ entries, note }} />;
}

/** Says what the colours of the physics wireframe mean, while it is on. */
export function PhysicsLegend(): ReactNode {
  const isShown = usePreferences((preferences) => preferences.showPhysics);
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
  const note = entries.length === 0 && t`There are no bodies or springs to show.`;
  return isShown && <Legend className={styles.rings} {...{ entries, note }} />;
}

/** Says what the colours of the body's shape mean, while it is on. */
export function ShapeLegend(): ReactNode {
  const isShown = usePreferences((preferences) => preferences.showShape);
  const shown = useContent(({ cast }) => (isShown ? cast : undefined)) ?? [];
  const all = shown.flatMap((member) => member?.model.rig.shape?.parts ?? []);
  const entries = [
    all.length > 0 && [SHAPE_COLORS.body, t`Body`],
    all.some(({ isSkirt }) => isSkirt) && [SHAPE_COLORS.skirt, t`Skirt, for the hands`],
    all.some(({ isHeadwear }) => isHeadwear) && [SHAPE_COLORS.headwear, t`Headwear, for the floor`],
  ].filter((entry) => entry !== false);
  const note = all.length === 0 && t`Only a humanoid has a body shape.`;
  return isShown && <Legend className={styles.rings} {...{ entries, note }} />;
}

/** Says that the Move or Turn tool acts on the selected strip, and not on its character. */
export function PlaceLegend(): ReactNode {
  const tool = useView((view) => view.tool);
  return (tool === 'move' || tool === 'turn') && <PlaceNote tool={tool} />;
}

function PlaceNote({ tool }: { tool: Tool }): ReactNode {
  const index = useCharacterIndex();
  const selection = useView((view) => view.selection);
  const member = useContent(({ cast }) => cast[index]);
  const isOne = selection.kind === 'strips' && selection.ids.length === 1;
  const placed = isOne ? placedStrip(member, selection.ids[0]) : undefined;
  const whyNot = useStore(useEditor().transport, ({ time }) => {
    const reason = placed && whyNotPlaced(placed, tool, time);
    return reason && say(reason);
  });
  const note =
    placed !== undefined &&
    (whyNot ?? t`Placing the selected strip. Deselect it to place the character.`);
  return <Legend className={styles.dots} entries={[]} note={note} />;
}

function Legend(props: {
  entries: string[][];
  note: string | false;
  className: string;
}): ReactNode {
  if (props.entries.length === 0 && !props.note) return null;
  return (
    <p className={props.className}>
      {props.note}
      {props.entries.map(([color, label]) => (
        <span key={label} style={{ '--key': color } as CSSProperties}>
          {label}
        </span>
      ))}
    </p>
  );
}
