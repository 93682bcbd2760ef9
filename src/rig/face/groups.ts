import type { FaceGroup, Morph } from '../rig';
import { lookUpShape } from './shapes';

/** Brows come first, because "eyebrow" names an eye too. */
const HINTS: [FaceGroup, RegExp][] = [
  ['brows', /brow(?!n)|brw|blw|眉|まゆ/i],
  ['eyes', /eye|blink|wink|pupil|iris|目|瞳|まばたき|ウ[ィイ]ンク/i],
  ['mouth', /mouth|mth|(?<![a-z])lip|jaw|tongue|teeth|tooth|viseme|^vrc\.v_|Fcl_HA_|口|舌|歯/i],
];

/** The part of the face that a morph moves: as its file says, or else by its name. */
export function faceGroupOf(morph: Morph): FaceGroup | undefined {
  if (morph.group) return morph.group;
  const known = lookUpShape(morph.name);
  if (known) return known.shape.group;
  const name = morph.name.normalize('NFKC');
  return HINTS.find(([, hint]) => hint.test(name))?.[0];
}
