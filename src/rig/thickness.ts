import type { BodyPart } from './body-shape';

/** The parts of a body's shape that the user can thicken or thin, each with the roles that it covers. */
const ROLES_OF = {
  head: /^head$/,
  chest: /^chest$|^upperChest$|Shoulder$/,
  waist: /^spine$/,
  hips: /^hips$/,
  arms: /Arm$/,
  hands: /Hand|Thumb|Index|Middle|Ring|Little/,
  thighs: /UpperLeg$/,
  shins: /LowerLeg$/,
};

export const GIRTHS = [...(Object.keys(ROLES_OF) as (keyof typeof ROLES_OF)[]), 'skirt'] as const;
export type Girth = (typeof GIRTHS)[number];

/** How many times as thick as it was fitted. Absent is 1. */
export type Thickness = Partial<Record<Girth, number>>;

export const [THINNEST, THICKEST] = [0.25, 3];

/** Undefined for the neck and the feet. */
export function girthOf({ role, isSkirt }: Pick<BodyPart, 'role' | 'isSkirt'>): Girth | undefined {
  return isSkirt ? 'skirt' : GIRTHS.find((name) => name !== 'skirt' && ROLES_OF[name].test(role));
}
