import { Quaternion, Vector3 } from 'three';
import type { BodyPart } from '../../rig/body-shape';
import type { Legs } from '../../rig/legs';
import type { Rig, Stance } from '../../rig/rig';
import { FINGERS, isWithinRole, type Role, roleEntries, SIDES, type Side } from '../../rig/roles';
import { createWorld, type World, worldPosition } from '../../rig/world';
import { createSolid, type Solid } from './solid';

/** A humanoid as fitting sees it. Its bones are numbered by their place in a `Frame`. */
export interface Body {
  rig: Rig;
  bones: Bone[];
  /** The bone that carries all of it, and the one that the arms hang from. */
  root: number;
  chest: number;
  /** Those of its parts that rest on the floor: all but its arms and a skirt. */
  solids: Solid[];
  /** What the arms stay out of and may touch. */
  regions: Record<Region, Solid[]>;
  /** Left, then right. */
  arms: Arm[];
  legs: Limb[];
  /** Its height against a grown person's. Lengths in this folder are metres on such a person. */
  size: number;
  /** From one shoulder joint to the other. */
  shoulderMetres: number;
  isStandard: boolean;
  head: number;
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
  side: Side;
  upper: number;
  lower: number;
  end: number;
  /** The axis that its middle joint bends about, on the bone above that joint. */
  hinge: { bone: number; axis: Vector3 };
  metres: number;
}

export interface Arm extends Limb {
  /** From the elbow outwards. */
  probes: Probe[];
  /** On the hand. */
  palm: Vector3;
  /** From the wrist to the furthest fingertip. */
  handMetres: number;
}

/** A sphere of an arm's flesh. */
export interface Probe {
  bone: number;
  centre: Vector3;
  radius: number;
  /** 0 at the shoulder, 1 at the elbow, 2 at the wrist and 3 at the fingertips. */
  along: number;
  /** From the thumb's 0, or -1. */
  finger: number;
}

export const WRIST = 2;

/** From the soles to the head's joint on a grown person. */
const USUAL_METRES = 1.55;
/** An upper arm lies against the trunk up to here, however it is held. */
const ARMPIT = 0.7;

export const LEFT = new Vector3(1, 0, 0);
export const UP = new Vector3(0, 1, 0);
export const DOWN = new Vector3(0, -1, 0);
export const FORWARD = new Vector3(0, 0, 1);

/** Undefined unless the rig has a shape, a head and four whole limbs. */
export function createBody(rig: Rig, legs: Legs | undefined): Body | undefined {
  const { shape, stance, roles } = rig;
  const needed = SIDES.flatMap((side) => limbRoles(side, 'Arm')).concat('hips', 'head');
  if (!shape || !stance || !legs || needed.some((role) => !(role in roles))) return undefined;
  const bones = roleEntries(roles)
    .filter(([role]) => !/Eye|jaw/.test(role) || shape.parts.some((part) => part.role === role))
    .map(([role, node]): Bone => ({ role, node }));
  const include = (node: number, role: Role): number => {
    const known = bones.findIndex((bone) => bone.node === node);
    return known < 0 ? bones.push({ node, role }) - 1 : known;
  };
  const boneOf = (role: Role): number | undefined =>
    roles[role] === undefined ? undefined : include(roles[role], role);
  const rest = createWorld(rig);
  const axisOf = (bone: number, direction: Vector3): Vector3 =>
    direction.clone().applyQuaternion(tPoseOf(rig, rest, stance, bones[bone]).invert());
  const span = (from: number, to: number): number =>
    worldPosition(rest, bones[from].node).distanceTo(worldPosition(rest, bones[to].node));
  const limb = (side: Side, kind: 'Arm' | 'Leg', bendsAbout: Vector3): Limb => {
    const [upper, lower, end] = limbRoles(side, kind).map((role) => boneOf(role) ?? 0);
    // A twist bone above the joint turns its hinge.
    const above = rig.nodes[bones[lower].node].parent;
    const isTwist = rig.nodes[above]?.parent === bones[upper].node;
    const bone = isTwist ? include(above, bones[upper].role) : upper;
    const hinge = { bone, axis: axisOf(bone, bendsAbout) };
    return { side, upper, lower, end, hinge, metres: span(upper, lower) + span(lower, end) };
  };
  const solids = shape.parts.map((part) => createSolid(part, include(part.node, part.role)));
  const arms = SIDES.map((side): Arm => {
    const arm = limb(side, 'Arm', side === 'left' ? DOWN : UP);
    const palm = new Vector3(...(shape.palms[side]?.point ?? []));
    return { ...arm, palm, ...probesOf(arm, solids, bones, span) };
  });
  const [hips, head] = [boneOf('hips') ?? 0, boneOf('head') ?? 0];
  return {
    rig,
    bones,
    root: include(legs.body, 'hips'),
    chest: boneOf('upperChest') ?? boneOf('chest') ?? boneOf('spine') ?? hips,
    solids: solids.filter(({ role, isSkirt }) => !isSkirt && !isOfArm(role)),
    regions: Object.fromEntries(
      REGIONS.map((name) => [name, solids.filter((solid) => regionOf(solid) === name)]),
    ) as Body['regions'],
    arms,
    legs: SIDES.map((side) => limb(side, 'Leg', LEFT)),
    size: (1.15 * legs.metres + span(hips, head)) / USUAL_METRES,
    shoulderMetres: span(arms[0].upper, arms[1].upper),
    isStandard: shape.isStandard ?? false,
    head,
    boneOf,
    axisOf,
  };
}

function limbRoles(side: Side, kind: 'Arm' | 'Leg'): Role[] {
  return [
    `${side}Upper${kind}`,
    `${side}Lower${kind}`,
    `${side}${kind === 'Arm' ? 'Hand' : 'Foot'}`,
  ];
}

/** A bone's world rotation in the T-pose. One with no role of its own rests on its part. */
function tPoseOf(rig: Rig, rest: World, stance: Stance, { node, role }: Bone): Quaternion {
  const resting = (at: number): Quaternion => new Quaternion().fromArray(rest.rotations, 4 * at);
  return new Quaternion(...(stance.rotations[role] ?? []))
    .multiply(resting(rig.roles[role] ?? node).invert())
    .multiply(resting(node));
}

function isOfArm(role: Role): boolean {
  return SIDES.some((side) => isWithinRole(role, `${side}UpperArm`));
}

function regionOf({ role, isSkirt }: BodyPart): Region | undefined {
  if (isSkirt) return 'skirt';
  if (isWithinRole(role, 'head')) return 'head';
  if (/^(hips|spine|chest|upperChest|neck)$/.test(role)) return 'trunk';
  if (role.endsWith('LowerLeg')) return 'shins';
  return role === 'leftUpperLeg'
    ? 'leftThigh'
    : role === 'rightUpperLeg'
      ? 'rightThigh'
      : undefined;
}

function probesOf(
  { side, upper, lower, end }: Limb,
  solids: Solid[],
  bones: Bone[],
  span: (from: number, to: number) => number,
): Pick<Arm, 'probes' | 'handMetres'> {
  const probes = solids
    .filter(({ role }) => isWithinRole(role, bones[upper].role))
    .flatMap(({ bone, role, spheres }) =>
      Array.from({ length: spheres.length / 4 }, (_, i): Probe => {
        const centre = new Vector3().fromArray(spheres, 4 * i);
        const finger = FINGERS.findIndex((joints) => joints.some((j) => role === side + j));
        const share = (next: number): number => Math.min(centre.length() / span(bone, next), 0.99);
        const beyondWrist = WRIST + span(end, bone) + centre.length();
        const along = bone === upper ? share(lower) : bone === lower ? 1 + share(end) : beyondWrist;
        return { bone, centre, radius: spheres[4 * i + 3], along, finger };
      }),
    );
  const handMetres = Math.max(0, ...probes.map(({ along }) => along - WRIST));
  for (const probe of probes) {
    if (probe.along > WRIST) probe.along = WRIST + (probe.along - WRIST) / handMetres;
  }
  return { probes: probes.filter(({ along }) => along > ARMPIT), handMetres };
}
