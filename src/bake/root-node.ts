import { copyPose, createPose, type Pose } from '../rig/pose';
import { ancestors, createNode, createRig, isWithin, type Rig, topmost } from '../rig/rig';
import type { PoseAt } from '../steps/step';
import { foldName } from './names';
import { restsOnFloor } from './root/carriers';
import { NodeMover, putAtRest } from './root/mover';
import type { Coverage, ExportSegment, NodeMotion } from './writer';

/** Segments with their root motion on a node at floor level, where game engines expect it. */
interface RootedSegments {
  /** The character's rig, with a node added above the skeleton if it has no root bone. */
  rig: Rig;
  /** Absent if no segment asks for one. */
  root?: number;
  segments: ExportSegment[];
  /** For each segment, the character's nodes that now go with the root, unlike in the preview. */
  rooted: Coverage['rooted'][];
}

interface RootOptions {
  /** There is always a root, with every bone under it, so that all exports share a skeleton. */
  isForEngine?: boolean;
  /** The root is a new node, even above a root bone. */
  addsRoot?: boolean;
}

export function putOnRootNode(
  own: Rig,
  segments: ExportSegment[],
  { isForEngine = false, addsRoot = false }: RootOptions,
): RootedSegments {
  if (!isForEngine && !segments.some(({ rootMotion }) => rootMotion))
    return { rig: own, segments, rooted: [] };
  const carriers = segments.flatMap(({ rootMotion }) => rootMotion?.carriers ?? []);
  const isSplit = isForEngine && topmost(own, own.bones).length > 1;
  const root = (addsRoot || isSplit ? undefined : findRootBone(own, carriers)) ?? own.nodes.length;
  const rig = root < own.nodes.length ? own : withRootNode(own, isForEngine);
  const results = segments.map((segment) => {
    const widened = rig === own ? segment : widen(segment, rig);
    return segment.rootMotion
      ? moveToRoot(widened, segment.rootMotion, root)
      : { segment: widened, rooted: undefined };
  });
  return {
    rig,
    root,
    segments: results.map(({ segment }) => segment),
    rooted: results.map(({ rooted }) => rooted),
  };
}

/** The skeleton's top bone, if it rests on the floor and is not the hips. */
function findRootBone(rig: Rig, carriers: number[]): number | undefined {
  const body = rig.roles.hips ?? carriers.at(0) ?? rig.bones[0];
  const bones = new Set(rig.bones);
  const top = [body, ...ancestors(rig, body)].findLast((node) => bones.has(node));
  return top !== undefined && top !== rig.roles.hips && restsOnFloor(rig)(top) ? top : undefined;
}

function withRootNode(rig: Rig, ignoresCase: boolean): Rig {
  const read = (name: string): string => (ignoresCase ? foldName(name) : name);
  const names = new Set(rig.nodes.map(({ name }) => read(name)));
  let name = 'Root';
  while (names.has(read(name))) name += '_';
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

/** Gives the root its motion and nothing else, and leaves the body where it was. */
function moveToRoot(
  segment: ExportSegment,
  { carriers, moveAt }: NodeMotion,
  root: number,
): { segment: ExportSegment; rooted: Coverage['rooted'] } {
  const { rig } = segment;
  const children = rig.order.filter((node) => rig.nodes[node].parent === root);
  const held = carriers.some((carrier) => isWithin(rig, root, carrier))
    ? children
    : carriers.filter((carrier) => isWithin(rig, carrier, root));
  const [top, body] = [new NodeMover(rig, [root]), new NodeMover(rig, held)];
  const chain = [root, ...ancestors(rig, root)];
  const rooted = (poseAt: PoseAt) => (out: Pose, time: number) => {
    poseAt(out, time);
    body.lift(out);
    putAtRest(out, rig, chain);
    top.move(out, moveAt(time));
    body.setDown(out);
  };
  const position = Uint8Array.from(rig.nodes, (_, node) =>
    Number(node === root || segment.keyed.position[node] === 1),
  );
  const nodes = rig.order.filter(
    (node) => isWithin(rig, node, root) && !held.some((top) => isWithin(rig, node, top)),
  );
  return {
    segment: {
      ...segment,
      keyed: { ...segment.keyed, position },
      poseAt: rooted(segment.poseAt),
      blendAt: rooted(segment.blendAt),
    },
    rooted: { root, nodes },
  };
}
