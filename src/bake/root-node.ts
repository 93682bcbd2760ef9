import { copyPose, createPose, type Pose } from '../rig/pose';
import { ancestors, createNode, createRig, isWithin, type Rig } from '../rig/rig';
import { createWorld, updateWorld, worldPosition } from '../rig/world';
import { createShifter, type RootTravel } from './travel';
import type { ExportSegment } from './writer';

/** Segments with their travel on a node at floor level, where game engines expect root motion. */
interface RootedSegments {
  /** The character's rig, with a node added above the skeleton if it has no root bone. */
  rig: Rig;
  segments: ExportSegment[];
  /** For each segment, the nodes whose world positions now differ from the preview's. */
  moved: Set<number>[];
}

/** A root bone rests below this share of the skeleton's height. */
const FLOOR_SHARE = 0.1;

export function putOnRootNode(own: Rig, segments: ExportSegment[]): RootedSegments {
  const carriers = segments.flatMap(({ rootTravel }) => rootTravel?.carriers ?? []);
  if (!segments.some(({ rootTravel }) => rootTravel)) {
    return { rig: own, segments, moved: segments.map(() => new Set()) };
  }
  const root = findRootBone(own, carriers) ?? own.nodes.length;
  const rig = root < own.nodes.length ? own : withRootNode(own);
  const results = segments.map((segment) => {
    const widened = rig === own ? segment : widen(segment, rig);
    return segment.rootTravel
      ? moveTravel(widened, segment.rootTravel, root)
      : { segment: widened, moved: new Set<number>() };
  });
  return {
    rig,
    segments: results.map(({ segment }) => segment),
    moved: results.map(({ moved }) => moved),
  };
}

/** The skeleton's top bone, if it rests on the floor and is not the hips. */
function findRootBone(rig: Rig, carriers: number[]): number | undefined {
  const body = rig.roles.hips ?? carriers.at(0) ?? rig.bones[0];
  const bones = new Set(rig.bones);
  const top = [body, ...ancestors(rig, body)].findLast((node) => bones.has(node));
  if (top === undefined || top === rig.roles.hips) return undefined;
  const rest = createWorld(rig);
  const height = Math.max(...rig.bones.map((bone) => worldPosition(rest, bone).y));
  return Math.abs(worldPosition(rest, top).y) <= FLOOR_SHARE * height ? top : undefined;
}

function withRootNode(rig: Rig): Rig {
  const names = new Set(rig.nodes.map(({ name }) => name));
  let name = 'Root';
  while (names.has(name)) name += '_';
  const root = rig.nodes.length;
  const tops = new Set(rig.bones.map((bone) => ancestors(rig, bone).at(-1) ?? bone));
  const nodes = rig.nodes.map((node, i) => (tops.has(i) ? { ...node, parent: root } : node));
  const { order: _, nodes: __, ...parts } = rig;
  return createRig([...nodes, createNode(name, -1)], { ...parts, bones: [...rig.bones, root] });
}

/** The same segment on a rig with extra nodes appended, which stay at rest. */
function widen(segment: ExportSegment, rig: Rig): ExportSegment {
  const narrow = createPose(segment.rig);
  const rest = createPose(rig);
  const widened = (poseAt: ExportSegment['poseAt']) => (out: Pose, time: number) => {
    poseAt(narrow, time);
    copyPose(out, rest);
    for (const part of ['rotations', 'positions', 'scales', 'morphs', 'gaze'] as const) {
      out[part].set(narrow[part]);
    }
  };
  return { ...segment, rig, poseAt: widened(segment.poseAt), blendAt: widened(segment.blendAt) };
}

/** Moves the root along the path and the body back by as much. Other children follow the root. */
function moveTravel(
  segment: ExportSegment,
  { carriers, travelAt }: RootTravel,
  root: number,
): { segment: ExportSegment; moved: Set<number> } {
  const { rig } = segment;
  const children = rig.order.filter((node) => rig.nodes[node].parent === root);
  const held = carriers.some((carrier) => isWithin(rig, root, carrier))
    ? children
    : carriers.filter((carrier) => isWithin(rig, carrier, root));
  const [shiftRoot, shiftBody] = [createShifter(rig, [root]), createShifter(rig, held)];
  const world = createWorld(rig);
  const chain = [root, ...ancestors(rig, root)].reverse();
  const spot = worldPosition(world, root);
  const travel = new Float64Array(3);
  const rooted = (poseAt: ExportSegment['poseAt']) => (out: Pose, time: number) => {
    poseAt(out, time);
    travelAt(travel, time);
    updateWorld(world, rig, out, chain);
    const x = spot.x + travel[0] - world.matrices[16 * root + 12];
    const z = spot.z + travel[2] - world.matrices[16 * root + 14];
    shiftRoot(out, x, z);
    shiftBody(out, -x, -z);
  };
  const position = Uint8Array.from(rig.nodes, (_, node) =>
    Number(node === root || segment.keyed.position[node] === 1),
  );
  const moved = rig.order.filter(
    (node) => isWithin(rig, node, root) && !held.some((top) => isWithin(rig, node, top)),
  );
  return {
    segment: {
      ...segment,
      keyed: { ...segment.keyed, position },
      poseAt: rooted(segment.poseAt),
      blendAt: rooted(segment.blendAt),
    },
    moved: new Set(moved),
  };
}
