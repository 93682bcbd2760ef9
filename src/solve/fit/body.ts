import { Quaternion, Vector3 } from 'three';
import type { Legs } from '../../rig/legs';
import type { Rig } from '../../rig/rig';
import { isWithinRole, type Role, roleEntries, SIDES, type Side } from '../../rig/roles';
import { createWorld, type World, worldPosition, worldRotation } from '../../rig/world';
import { fingerOf, type Probe, probesOf } from './probes';
import { createSolid, type Solid } from './solid';

/** A humanoid as fitting sees it. Its bones are numbered by their place in a `Frame`. */
export interface Body {
  rig: Rig;
  bones: Bone[];
  /** The bone that carries all of it, and the one that the arms hang from. */
  root: number;
  chest: number;
  head: number;
  /** Those of its parts that rest on the floor: all but its arms and a skirt. */
  solids: Solid[];
  /** What the arms stay out of and may touch, largest first. */
  regions: Record<Region, Solid[]>;
  /** Left, then right. */
  arms: Arm[];
  legs: Limb[];
  /** Its height against a grown person's. Lengths in this folder are metres on such a person. */
  size: number;
  /** From one shoulder joint to the other. */
  shoulderMetres: number;
  boneOf(role: Role): number | undefined;
  /** A direction of the T-pose, along a bone's own axes. */
  axisOf(bone: number, direction: Vector3): Vector3;
}

export interface Bone {
  node: number;
  /** The part of the body that it moves with. */
  role: Role;
}

export const REGIONS = ['trunk', 'head', 'leftThigh', 'rightThigh', 'shins', 'skirt'] as const;
export type Region = (typeof REGIONS)[number];

export interface Limb {
  upper: number;
  lower: number;
  /** The hand or the foot. An arm with no hand bone ends at a finger. */
  end: number;
  /** The axis that its middle joint bends about, on the bone above that joint. */
  hinge: { bone: number; axis: Vector3; isStrict: boolean };
  metres: number;
}

export interface Arm extends Limb {
  probes: Probe[];
  /** The middle of the palm's skin and the way that it faces, on `end`. */
  palm: Vector3;
  palmNormal: Vector3;
  /** From the wrist to the furthest fingertip. */
  handMetres: number;
}

/** From the soles to the head's joint on a grown person, and the share of that in a leg. */
const USUAL_METRES = 1.55;
const WITH_FOOT = 1.15;

export const LEFT = new Vector3(1, 0, 0);
export const UP = new Vector3(0, 1, 0);
export const DOWN = new Vector3(0, -1, 0);
export const FORWARD = new Vector3(0, 0, 1);

/** Undefined unless the rig has a shape, a stance, a head and four limbs of some length. */
export function createBody(rig: Rig, legs: Legs | undefined): Body | undefined {
  const { shape, roles } = rig;
  const armRoles = SIDES.map((side): Role[] => [
    `${side}UpperArm`,
    `${side}LowerArm`,
    wristOf(rig, side),
  ]);
  const isWhole = armRoles
    .flat()
    .concat('hips', 'head')
    .every((role) => role in roles);
  if (!shape || !rig.stance || !legs || !isWhole) return undefined;
  const bones = roleEntries(roles)
    .filter(([role]) => fingerOf(role) < 0 && !role.endsWith('Eye'))
    .map(([role, node]): Bone => ({ role, node }));
  const include = (role: Role, node = roles[role] ?? -1): number => {
    const known = bones.findIndex((bone) => bone.node === node);
    return known < 0 ? bones.push({ node, role }) - 1 : known;
  };
  const boneOf = (role: Role): number | undefined => (role in roles ? include(role) : undefined);
  const rest = createWorld(rig);
  const axisOf = (bone: number, direction: Vector3): Vector3 =>
    direction.clone().applyQuaternion(tPoseOf(rig, rest, bones[bone]).invert());
  const span = (from: Role, to: Role): number =>
    worldPosition(rest, roles[from] ?? 0).distanceTo(worldPosition(rest, roles[to] ?? 0));
  const limbOf = ([top, middle, tip]: Role[], bendsAbout: Vector3): Limb => {
    const [upper, lower, end] = [top, middle, tip].map((role) => include(role));
    // A twist bone above the joint turns its hinge.
    const above = rig.nodes[bones[lower].node].parent;
    const bone = rig.nodes[above]?.parent === bones[upper].node ? include(top, above) : upper;
    // MMD's leg IK can bend a knee only about its own X, and a VMD must be able to hold the result.
    const isStrict = rig.mmd !== undefined && middle.endsWith('Leg');
    const hinge = { bone, axis: isStrict ? LEFT : axisOf(bone, bendsAbout), isStrict };
    return { upper, lower, end, hinge, metres: span(top, middle) + span(middle, tip) };
  };
  const arms = SIDES.map((side, i): Arm => {
    const limb = limbOf(armRoles[i], side === 'left' ? DOWN : UP);
    const { point = [], normal } = shape.palms[side] ?? {};
    const palmNormal = normal ? new Vector3(...normal) : axisOf(limb.end, DOWN);
    const probes = probesOf(shape.parts, armRoles[i], span, include);
    return { ...limb, ...probes, palm: new Vector3(...point), palmNormal };
  });
  if (![legs, ...arms].every(({ metres }) => metres > 0)) return undefined;
  const solids = shape.parts
    .filter(({ role }) => !armRoles.some(([top]) => isWithinRole(role, top)))
    .map((part) => createSolid(part, include(part.role, part.node)))
    .sort((a, b) => b.bounds.radius - a.bounds.radius);
  const regions = REGIONS.map((name) => [name, solids.filter((solid) => regionOf(solid) === name)]);
  return {
    rig,
    bones,
    root: include('hips', legs.body),
    chest: boneOf('upperChest') ?? boneOf('chest') ?? boneOf('spine') ?? include('hips'),
    head: include('head'),
    solids: solids.filter(({ isSkirt }) => !isSkirt),
    regions: Object.fromEntries(regions),
    arms,
    legs: SIDES.map((side) => limbOf([`${side}UpperLeg`, `${side}LowerLeg`, `${side}Foot`], LEFT)),
    size: (WITH_FOOT * legs.metres + span('hips', 'head')) / USUAL_METRES,
    shoulderMetres: span('leftUpperArm', 'rightUpperArm'),
    boneOf,
    axisOf,
  };
}

function wristOf({ roles }: Rig, side: Side): Role {
  const ends: Role[] = [`${side}Hand`, `${side}MiddleProximal`, `${side}IndexProximal`];
  return ends.find((role) => role in roles) ?? ends[0];
}

/** A bone's world rotation in the T-pose. One with no role of its own rests on its part. */
function tPoseOf({ stance, roles }: Rig, rest: World, { node, role }: Bone): Quaternion {
  return new Quaternion(...(stance?.rotations[role] ?? []))
    .multiply(worldRotation(rest, roles[role] ?? node).invert())
    .multiply(worldRotation(rest, node));
}

function regionOf({ role, isSkirt, isHeadwear }: Solid): Region | undefined {
  if (isHeadwear) return undefined;
  if (isSkirt) return 'skirt';
  if (isWithinRole(role, 'head')) return 'head';
  if (role === 'leftUpperLeg') return 'leftThigh';
  if (role === 'rightUpperLeg') return 'rightThigh';
  if (role.endsWith('LowerLeg')) return 'shins';
  return /^(hips|spine|chest|upperChest|neck)$/.test(role) ? 'trunk' : undefined;
}
