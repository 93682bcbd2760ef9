import { Vector3 } from 'three';
import { type Warning, warning } from '../../base/problem';
import { text } from '../../base/text';
import type { Clip } from '../../rig/clip';
import { DEGREE } from '../../rig/math';
import type { Rig, RigNode, Space } from '../../rig/rig';
import { ROLES, type Roles, roleEntries } from '../../rig/roles';
import { type FileSettings, nodeOfEntry } from '../../rig/settings';
import type { Skinning } from '../../rig/skinning';
import { createWorld, type World } from '../../rig/world';
import { sampleWorlds, trunkAxis, worldAt } from './body';
import { type FoundRoles, findRoles, isWholeBody } from './find-roles';
import { hasLostRest, mixamoTPose, unrotatedPose } from './known-rest';
import { FORWARD, UP } from './orient';
import { classifyPose, type RestPose, standingBindPose, standsStraight } from './rest-pose';
import { gatherClues, reviewBody } from './review';
import { type AxisName, fileAxis, guessFacing, guessUnit, guessUp, turnSpace } from './space';
import { measureStance } from './stance';

export interface RigInput {
  rig: Rig;
  clips: Clip[];
  /** What the format fixes or the file states. */
  stated: { unit: boolean; up: boolean; roles: boolean };
  /** Whether it has a mesh. */
  isCharacter: boolean;
  /** The rig's nodes as its skin may have been bound, where the file rests in another pose. */
  bindPoses?: RigNode[][];
  skinning?: Skinning;
}

export interface Assumption<T> {
  value: T;
  basis: 'stated' | 'guessed' | 'overridden';
}

/** What was taken to be true of a file, for its import report. */
export interface Assumptions {
  metresPerUnit: Assumption<number>;
  /** In the file's own axes. */
  up: Assumption<AxisName>;
  facing: Assumption<AxisName>;
  /** `none` too for anything but a whole humanoid skeleton. */
  rest: Assumption<RestPose>;
  /** Where the roles came from, before any that the user set. */
  roles: Assumption<FoundRoles['from']>;
}

export interface InterpretedRig {
  rig: Rig;
  assumptions: Assumptions;
  warnings: Warning[];
}

/** Works out a rig's roles, space and stance. Its nodes, and so its clips, stay in the file's space. */
export function interpretRig(input: RigInput, settings: FileSettings): InterpretedRig {
  const { stated } = input;
  const warnings: Warning[] = [];
  const clues = gatherClues(input.rig, input.clips, input.skinning);
  const found: FoundRoles = stated.roles
    ? { roles: input.rig.roles, from: 'file' }
    : findRoles(input.rig, input.isCharacter ? undefined : input.clips[0], clues);
  const roles = overrideRoles(input.rig, found.roles, settings, warnings);
  const space = settleSpace({ ...input, rig: { ...input.rig, roles } }, settings);
  const rig: Rig = { ...input.rig, roles, space };
  const rest = settleStance(rig, input, settings);
  const setRoles = Object.keys(settings.bones ?? {}).length > 0;
  if (found.isSwapped && !setRoles) {
    const what = text`Some bones that are named for the left are on its right, so they are matched by where they are.`;
    warnings.push(warning('sides-swapped', what));
  }
  if (rig.kind === 'skeleton' && isWholeBody(roles)) {
    // The clues are in the file's space.
    const review = reviewBody({ ...rig, space: input.rig.space }, clues, input.isCharacter);
    rig.followers = review.followers;
    // Roles that the file states are trusted.
    if (!stated.roles || setRoles) warnings.push(...review.warnings);
  }

  const kept = (ours: Vector3): boolean =>
    fileAxis(space, ours) === fileAxis(input.rig.space, ours);
  const keptUnit = space.metresPerUnit === input.rig.space.metresPerUnit;
  if (stated.unit && !keptUnit && settings.metresPerUnit === undefined) {
    const factor = Number((space.metresPerUnit / input.rig.space.metresPerUnit).toPrecision(3));
    const what = text`Its stated unit gives a size that no character has, so it is scaled by ${factor}.`;
    warnings.push(warning('unit-corrected', what));
  }
  if (stated.up && !kept(UP) && !settings.up) {
    const what = text`It does not stand along its stated up axis, so ${fileAxis(space, UP)} is taken as up.`;
    warnings.push(warning('up-corrected', what));
  }
  const assumptions: Assumptions = {
    metresPerUnit: assumed(space.metresPerUnit, settings.metresPerUnit, stated.unit && keptUnit),
    up: assumed(fileAxis(space, UP), settings.up, stated.up && kept(UP)),
    facing: assumed(fileAxis(space, FORWARD), false, stated.roles && kept(FORWARD)),
    rest: assumed(rest, settings.rest, stated.roles),
    roles: assumed(found.from, setRoles, stated.roles),
  };
  return { rig, assumptions, warnings };
}

function assumed<T>(value: T, override: unknown, isStated: boolean): Assumption<T> {
  return { value, basis: override ? 'overridden' : isStated ? 'stated' : 'guessed' };
}

function overrideRoles(
  rig: Rig,
  found: Roles,
  { bones }: FileSettings,
  warnings: Warning[],
): Roles {
  const roles = { ...found };
  for (const role of ROLES) {
    const bone = bones?.[role];
    if (bone === null) delete roles[role];
    if (bone === null || bone === undefined) continue;
    const node = nodeOfEntry(rig, bone);
    if (node === undefined) {
      const what = text`The bone map gives ${role} to "${bone}", and there is no such bone.`;
      warnings.push(warning('bone-map-unknown', what));
      continue;
    }
    for (const [other, held] of roleEntries(roles)) if (held === node) delete roles[other];
    roles[role] = node;
  }
  return roles;
}

function settleSpace({ rig, clips, stated, isCharacter }: RigInput, settings: FileSettings): Space {
  // An FBX export of ours is in the space that it states, however its character is built.
  const isOurs = rig.nodes.some(({ origin }) => origin !== undefined);
  const isBody = rig.kind === 'skeleton' && isWholeBody(rig.roles) && !isOurs;
  const unit = isBody ? guessUnit(rig, stated.unit) : rig.space.metresPerUnit;
  let space: Space = { ...rig.space, metresPerUnit: settings.metresPerUnit ?? unit };
  if (settings.up) {
    const up = new Vector3().setComponent('xyz'.indexOf(settings.up), 1);
    space = turnSpace({ ...space, rotation: [0, 0, 0, 1] }, up, UP);
  } else if (isBody) {
    space = turnSpace(space, guessUp({ ...rig, space }, clips, stated.up), UP);
  }
  if (!isBody) return space;
  return turnSpace(space, guessFacing({ ...rig, space }, isCharacter ? [] : clips), FORWARD);
}

/** Gives `rig` its stance, and returns the kind of pose that it was measured from. */
function settleStance(rig: Rig, input: RigInput, settings: FileSettings): RestPose {
  const { clips, stated, isCharacter } = input;
  rig.stance = undefined;
  if (rig.kind !== 'skeleton' || roleEntries(rig.roles).length === 0) return 'none';
  const usesFirstFrame = settings.rest === 'firstFrame' && clips.length > 0;
  const isBody = isWholeBody(rig.roles);
  const bound = isBody && !settings.rest ? standingBindPose(rig, input.bindPoses ?? []) : undefined;
  const saved = usesFirstFrame ? worldAt(rig, clips[0], 0) : (bound ?? createWorld(rig));
  const rest = isBody ? classifyPose(rig, saved) : 'none';
  let sampled: World[] | undefined;
  const motion = (): World[] => {
    sampled ??= sampleWorlds(rig, clips);
    return sampled;
  };
  const isTrusted = !isBody || stated.roles || settings.rest !== undefined;
  const isLost = !isTrusted && !isCharacter && !bound && hasLostRest(rig, rest, clips);
  const unrotated = isLost ? unrotatedPose(rig) : undefined;
  const known = isLost && !unrotated ? mixamoTPose(rig, motion()) : undefined;
  const reference = unrotated ?? saved;
  const isStraight = isTrusted || !!unrotated || (standsStraight(rest) && !known);
  const worlds = isStraight || motion().length === 0 ? [reference] : motion();
  // A skin bound in its mesh's own axes may lie on its back, far from where the body stands.
  const liesDown = isBody && trunkAxis(rig, reference).angleTo(UP) > 60 * DEGREE;
  const isModelled = !usesFirstFrame && !liesDown && (isCharacter || stated.roles);
  rig.stance = measureStance(rig, { worlds, isStraight, motion, known }, isModelled);
  if (isLost && (unrotated || !isStraight)) rig.stance.restsInTake = true;
  if (isLost && !isStraight && !known) rig.stance.isEstimated = true;
  return rest;
}
