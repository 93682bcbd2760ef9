import { Line3, Vector3 } from 'three';
import { ancestors, chainsTo, type Follower, isWithin, type Rig } from '../../rig/rig';
import { isWithinRole, oppositeRole, type Role, roleEntries } from '../../rig/roles';
import type { Skinning } from '../../rig/skinning';
import { createWorld, type World, worldMatrix, worldPosition } from '../../rig/world';
import { boneVector, legLength, sideOfRole, trunkAxis } from './body';
import { lineage, presentParent } from './tree';

/** Finds the part of the body for each bone that does not hang from it, as on a Rigify face. */

export interface LooseBones {
  followers: Follower[];
  /** Skinned bones that lie on no part of the body, and that no clip moves. */
  unattached: number[];
}

/** A part of the body, as a capsule around its bone. */
interface Capsule {
  role: Role;
  node: number;
  axis: Line3;
  radius: number;
}

/** Typical, in leg lengths. Eyes, the jaw and fingers carry nothing but what hangs from them. */
const RADII: [RegExp, number][] = [
  [/^(hips|spine|chest|upperChest)$/, 0.17],
  [/^head$/, 0.15],
  [/UpperLeg$/, 0.09],
  [/(Arm|LowerLeg|Hand|Foot|Toes)$/, 0.06],
  [/^neck$|Shoulder$/, 0.04],
];
const HEAD_LENGTH = 0.2;

/** Distances from a part's bone, in radii: certainly inside it, and possibly, since builds differ. */
const INSIDE = 1.5;
const NEAR = 4;

/** A bone that the file's own clips take this far from its place, in leg lengths, is a prop. */
const MOST_DRIFT = 0.25;

/** For a whole body. With no `skinning`, any bone may have skin. `motion` is the file's own. */
export function findLooseBones(
  rig: Rig,
  skinning: Skinning | undefined,
  motion: World[],
): LooseBones {
  const rest = createWorld(rig);
  const capsules = capsulesOf(rig, rest);
  const roleOf = new Map(roleEntries(rig.roles).map(([role, node]) => [node, role]));
  const partOf = (node: number): Role | undefined =>
    roleOf.get(lineage(rig, node).find((above) => roleOf.has(above)) ?? -1);
  const found: LooseBones = { followers: looseJoints(rig, roleOf), unattached: [] };
  for (const node of topSkinnedBones(rig, skinning)) {
    const place = worldPosition(rest, node);
    const sharedWith = ({ role }: Capsule): number =>
      [...(skinning?.get(node) ?? [])].reduce(
        (sum, [other, weight]) => sum + (partOf(other) === role ? weight : 0),
        0,
      );
    const nearest = nearestCapsule(capsules, place);
    const own = partOf(node);
    if (own) {
      const home = capsules.find(({ role }) => role === own);
      if (skinning && home && nearest && belongsFurtherOut(rig, home, nearest, place, sharedWith)) {
        found.followers.push({ node, anchor: nearest.node });
      }
      continue;
    }
    const [sharingSkin] = capsules.filter(sharedWith).sort((a, b) => sharedWith(b) - sharedWith(a));
    const part = nearest ?? sharingSkin;
    const isProp = (anchor: number): boolean => drifts(rig, rest, motion, node, anchor);
    if (part && (sharingSkin || !isProp(part.node)))
      found.followers.push({ node, anchor: part.node });
    else if (skinning && !part && !isProp(rig.nodes.length)) found.unattached.push(node);
  }
  return found;
}

/**
 * Joints above the waist that hang from something other than the part before them: Rigify's arms
 * from the root, or Biped's collarbones from the neck. Legs are left to planting, and eyes to gaze.
 */
function looseJoints(rig: Rig, roleOf: Map<number, Role>): Follower[] {
  const entries = roleEntries(rig.roles);
  return entries.flatMap(([role, node]) => {
    const parent = presentParent(rig.roles, role);
    const anchor = parent && rig.roles[parent];
    if (!parent || anchor === undefined || parent === 'hips' || /Leg|Foot|Toes|Eye/.test(role))
      return [];
    const holder = ancestors(rig, node).find((above) => roleOf.has(above));
    const carriesOthers = entries.some(
      ([other, held]) => isWithin(rig, held, node) && !isWithinRole(other, role),
    );
    // A thumb beside its hand, or a shoulder on a lower rib, is carried well enough.
    const from = roleOf.get(holder ?? -1);
    const isNear =
      from && from !== 'hips' && isWithinRole(parent, from) && !/Hand|LowerArm/.test(role);
    return holder === anchor || isNear || carriesOthers ? [] : [{ node, anchor }];
  });
}

/** Skinned bones that hold up no joint of the body, and hang from no other such bone. */
function topSkinnedBones(rig: Rig, skinning: Skinning | undefined): number[] {
  const bones = new Set(rig.bones);
  const frame = new Set(chainsTo(rig, Object.values(rig.roles)));
  const driven = new Set(rig.vrm?.constraints.map(({ node }) => node));
  // A rigid mesh counts for the bone that it hangs from.
  const skinned = new Set(
    [...(skinning?.keys() ?? bones)]
      .flatMap((node) => lineage(rig, node).find((above) => bones.has(above)) ?? [])
      .filter((node) => !frame.has(node)),
  );
  const isTop = (node: number): boolean =>
    !ancestors(rig, node).some((above) => skinned.has(above) || driven.has(above));
  return rig.order.filter((node) => skinned.has(node) && !driven.has(node) && isTop(node));
}

function capsulesOf(rig: Rig, rest: World): Capsule[] {
  const leg = legLength(rig, rest);
  return roleEntries(rig.roles).flatMap(([role, node]): Capsule[] => {
    const radius = leg * (RADII.find(([pattern]) => pattern.test(role))?.[1] ?? 0);
    if (!(radius > 0)) return [];
    const start = worldPosition(rest, node);
    // A bone stops short of the next joint, because what starts at a joint goes with the part beyond.
    const bone =
      role === 'head'
        ? trunkAxis(rig, rest).setLength(HEAD_LENGTH * leg)
        : boneVector(rig, rest, role).multiplyScalar(0.85);
    return [{ role, node, axis: new Line3(start, bone.add(start)), radius }];
  });
}

function radiiFrom({ axis, radius }: Capsule, place: Vector3): number {
  const hasLength = axis.distanceSq() > 0;
  const nearest = hasLength ? axis.closestPointToPoint(place, true, new Vector3()) : axis.start;
  return nearest.distanceTo(place) / radius;
}

/** What lies midway between two limbs, as a shadow does between the feet, is on neither. */
function nearestCapsule(capsules: Capsule[], place: Vector3): Capsule | undefined {
  const isOnItsSide = (capsule: Capsule): boolean => {
    const role = oppositeRole(capsule.role);
    const opposite = capsules.find((other) => other !== capsule && other.role === role);
    return !opposite || radiiFrom(opposite, place) > 1.2 * radiiFrom(capsule, place);
  };
  return capsules
    .filter((capsule) => radiiFrom(capsule, place) < NEAR && isOnItsSide(capsule))
    .sort((a, b) => radiiFrom(a, place) - radiiFrom(b, place))[0];
}

/** Whether a bone that hangs from `home` lies in a part well beyond it. A skirt is no part of a thigh. */
function belongsFurtherOut(
  rig: Rig,
  home: Capsule,
  part: Capsule,
  place: Vector3,
  sharedWith: (capsule: Capsule) => number,
): boolean {
  const isBeyond =
    part !== home &&
    isWithinRole(part.role, home.role) &&
    presentParent(rig.roles, part.role) !== home.role;
  if (!isBeyond || radiiFrom(part, place) > INSIDE || sharedWith(home) > 0) return false;
  const isFar = radiiFrom(home, place) > 2 * INSIDE;
  return part.role === 'head' ? isFar || sharedWith(part) > 0 : isFar && !sideOfRole(part.role);
}

function drifts(rig: Rig, rest: World, motion: World[], node: number, anchor: number): boolean {
  const offset = worldPosition(rest, node).applyMatrix4(worldMatrix(rest, anchor).invert());
  const most = MOST_DRIFT * legLength(rig, rest);
  return motion.some((world) => {
    const place = offset.clone().applyMatrix4(worldMatrix(world, anchor));
    return place.distanceTo(worldPosition(world, node)) > most;
  });
}
