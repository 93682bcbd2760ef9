import type { BoundClip } from '../rig/bound-clip';
import type { Rig } from '../rig/rig';
import { activeModifiers, type ModifierValues, modify } from './modifiers/table';

/** Dragging a trim asks for a new clip on every move, so only the latest few are kept. */
const MOST_KEPT = 8;

const known = new WeakMap<BoundClip, Map<string, BoundClip>>();

/** A bound clip with the modifiers that depend on the part that plays, `from` to `to`. */
export function modifyForTrim(
  clip: BoundClip,
  rig: Rig,
  values: ModifierValues,
  from: number,
  to: number,
): BoundClip {
  const active = activeModifiers(values, 'trimmed');
  if (Object.keys(active).length === 0) return clip;
  const recent = known.get(clip) ?? new Map<string, BoundClip>();
  const key = JSON.stringify([from, to, active]);
  const modified = recent.get(key) ?? modify('trimmed', clip, active, { rig, from, to });
  recent.delete(key);
  known.set(clip, recent.set(key, modified));
  if (recent.size > MOST_KEPT) recent.delete([...recent.keys()][0]);
  return modified;
}
