import { DEGREE, quantile } from '../../rig/math';
import { isWithin, type Rig, type Stance } from '../../rig/rig';
import { roleEntries, SIDES } from '../../rig/roles';
import { createWorld, type World, worldPosition, worldRotation } from '../../rig/world';
import { boneVector, centre, legLength, pelvisNodes, USUAL_LEG_METRES } from './body';
import { TINY } from './orient';
import { findTPose, type PoseEvidence, type TPose } from './t-pose';
import { nodesOf } from './tree';

/** The share of the hips' height that a thigh and a shin usually make up. */
const LEG_SHARE = 0.86;

/** The rig's stance. One that was not measured on import is taken to rest as it stands. */
export function stanceOf(rig: Rig): Stance {
  if (rig.stance) return rig.stance;
  const evidence = { worlds: [createWorld(rig)], isStraight: true, motion: () => [] };
  return measureStance(rig, evidence, true);
}

/** `isModelled` says that the rest pose was made to stand where it should, as a character's is. */
export function measureStance(rig: Rig, evidence: PoseEvidence, isModelled: boolean): Stance {
  const tPose = findTPose(rig, evidence);
  const rotations: Stance['rotations'] = {};
  for (const [role] of roleEntries(rig.roles)) rotations[role] = tPose[role]?.toArray();
  const [world] = evidence.worlds;
  const pelvis = centre(world, pelvisNodes(rig));
  const legMetres = legLength(rig, world);
  if (legMetres < TINY) {
    const guess = pelvis.y > TINY ? LEG_SHARE * pelvis.y : USUAL_LEG_METRES;
    return { rotations, legMetres: guess, pelvis: pelvis.toArray() };
  }
  // A capture's rest pose may stand wherever its first frame did.
  const isAtHome =
    evidence.isStraight && (isModelled || Math.hypot(pelvis.x, pelvis.z) < 0.2 * legMetres);
  if (!isAtHome) pelvis.set(0, 0, 0);
  pelvis.y = legMetres + ankleHeight(rig, evidence, tPose, isModelled);
  return { rotations, legMetres, pelvis: pelvis.toArray() };
}

/** The height of an ankle whose foot is flat on the floor. */
function ankleHeight(rig: Rig, evidence: PoseEvidence, tPose: TPose, isModelled: boolean): number {
  const [world] = evidence.worlds;
  const leg = legLength(rig, world);
  const ankles = nodesOf(rig.roles, ['leftFoot', 'rightFoot']);
  if (ankles.length === 0) return Math.max(0, centre(world, pelvisNodes(rig)).y - leg);
  const drop = footDrop(rig, world, tPose);
  /** Whether the lowest joint of a foot at this height is within a shoe's sole of the floor. */
  const isInShoe = (height: number): boolean =>
    height > -0.04 * leg && height < (drop > 0 ? 0.05 : 0.2) * leg;
  if (evidence.isStraight) {
    const resting = centre(world, ankles).y;
    // A skeleton from a capture rests with its hips at the origin, even once it has a mesh.
    const isSunk = resting < -0.25 * leg;
    if ((isModelled && !isSunk) || isInShoe(resting - drop)) return resting;
  }
  const worlds = evidence.isStraight ? evidence.motion() : evidence.worlds;
  if (worlds.length === 0) return drop;
  const footNodes = ankles.flatMap((ankle) => jointsOfFoot(rig, ankle));
  const soleHeight = (w: World): number =>
    Math.min(...footNodes.map((n) => worldPosition(w, n).y - (ankles.includes(n) ? drop : 0)));
  const lowest = quantile(worlds.map(soleHeight), 0.15);
  const lowerAnkle = (w: World): number => Math.min(...ankles.map((n) => worldPosition(w, n).y));
  const underAnkle = quantile(worlds.map(lowerAnkle), 0.15) - drop;
  // Toes often dip through the floor as a foot rolls, while its ankle stays where a flat foot's is.
  // Only a straight rest shows surely enough how high that is.
  const dips = evidence.isStraight && lowest < -0.01 * leg && isInShoe(underAnkle);
  const floor = dips ? underAnkle : lowest;
  if (isModelled && evidence.isStraight && floor < -0.25 * leg) return centre(world, ankles).y;
  // Joints lie inside the shoe, so a stepping motion gives the floor's height better than the rest pose.
  // One that stays far above 0 is flying or climbing, and one far below has a floor of its own.
  const isSeen =
    isInShoe(floor) ||
    floor < -0.25 * leg ||
    (floor < (drop > 0 ? 0.2 : 0.35) * leg && (bendsKnees(rig, worlds) || isModelled));
  return drop + (isSeen ? floor : 0);
}

/** Leaves out the leaf bones that Blender adds on export, which may reach far beyond the shoe. */
function jointsOfFoot(rig: Rig, ankle: number): number[] {
  const isLeaf = (node: number): boolean => {
    const { name, parent } = rig.nodes[node];
    return name === `${rig.nodes[parent].name}_end` && rig.bones.includes(node);
  };
  return rig.order.filter(
    (node) => isWithin(rig, node, ankle) && (node === ankle || !isLeaf(node)),
  );
}

/** How far the lowest joint of a flat foot is below its ankle. */
function footDrop(rig: Rig, world: World, { leftFoot: flat }: TPose): number {
  const { leftFoot } = rig.roles;
  if (leftFoot === undefined || !flat) return 0;
  const flatten = flat.clone().multiply(worldRotation(world, leftFoot).invert());
  const ankle = worldPosition(world, leftFoot);
  const heights = jointsOfFoot(rig, leftFoot).map(
    (node) => worldPosition(world, node).sub(ankle).applyQuaternion(flatten).y,
  );
  return -Math.min(...heights);
}

function bendsKnees(rig: Rig, worlds: World[]): boolean {
  return SIDES.every((side) => {
    const bends = worlds.map((world) =>
      boneVector(rig, world, `${side}UpperLeg`).angleTo(boneVector(rig, world, `${side}LowerLeg`)),
    );
    return Math.max(...bends) > 3 * DEGREE && new Set(bends).size > 2;
  });
}
