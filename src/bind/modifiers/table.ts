import type { z } from 'zod';
import type { BoundClip } from '../../rig/bound-clip';
import { contacts } from './contacts';
import { fitBody } from './fit-body';
import { mirror } from './mirror';
import type { ClipModifier, ModifierStage, ModifierStages } from './modifier';
import { seam } from './seam';
import { skipRest } from './skip-rest';
import { smooth } from './smooth';
import { travel } from './travel';

/** Every clip modifier, by its key in a strip. Those of one stage run in this order. */
const MODIFIERS = { skipRest, fitBody, mirror, smooth, contacts, travel, seam };

type Modifiers = typeof MODIFIERS;
type ModifierKey = keyof Modifiers;
export type ModifierValues = { [K in ModifierKey]?: z.output<Modifiers[K]['schema']> };

const KEYS = Object.keys(MODIFIERS) as ModifierKey[];

/** Their part of a strip's schema. */
export const MODIFIER_SCHEMAS = Object.fromEntries(
  KEYS.map((key) => [key, MODIFIERS[key].schema]),
) as { [K in ModifierKey]: Modifiers[K]['schema'] };

/** The values of the modifiers that are on at `stages`, in a fixed order, as a cache key needs. */
export function activeModifiers(
  values: ModifierValues,
  ...stages: ModifierStage[]
): ModifierValues {
  const keys = KEYS.filter((key) => values[key] && stages.includes(MODIFIERS[key].stage));
  return Object.fromEntries(keys.map((key) => [key, values[key]]));
}

/** Applies the modifiers of one stage that are on. Each result is also added to `results`. */
export function modify<At extends ModifierStage>(
  stage: At,
  clip: ModifierStages[At]['clip'],
  values: ModifierValues,
  context: ModifierStages[At]['context'],
  results?: ModifierStages[At]['clip'][],
): ModifierStages[At]['clip'] {
  let modified = clip;
  for (const [key, value] of Object.entries(activeModifiers(values, stage))) {
    const modifier: ClipModifier<ModifierStage, unknown> = MODIFIERS[key as ModifierKey];
    modified = modifier.apply(modified, value, context);
    results?.push(modified);
  }
  return modified;
}

/** Dragging a trim asks for a new clip on every move, so only the latest few are kept. */
const MOST_KEPT = 8;

const known = new WeakMap<BoundClip, Map<string, BoundClip>>();

/** A bound clip with the modifiers that depend on the part that plays. It is cached. */
export function modifyForTrim(
  clip: BoundClip,
  values: ModifierValues,
  trim: ModifierStages['trimmed']['context'],
): BoundClip {
  const active = activeModifiers(values, 'trimmed');
  if (Object.keys(active).length === 0) return clip;
  const recent = known.get(clip) ?? new Map<string, BoundClip>();
  const key = JSON.stringify([trim.from, trim.to, active]);
  const modified = recent.get(key) ?? modify('trimmed', clip, active, trim);
  recent.delete(key);
  known.set(clip, recent.set(key, modified));
  if (recent.size > MOST_KEPT) recent.delete([...recent.keys()][0]);
  return modified;
}
