import { Quaternion } from 'three';
import { DEGREE } from '../../rig/math';
import { ancestors, createRig, type Rig, type RigNode, type Space, topmost } from '../../rig/rig';
import { isUniform, toTransform } from '../../rig/transform';
import { createWorld, parentEntry, type World, worldMatrix, worldRotation } from '../../rig/world';
import { type FrameChange, reframeValues, worldSize } from '../../solve/reframe';

const SPACES = {
  y: { metresPerUnit: 0.01, rotation: [0, 0, 0, 1] },
  z: { metresPerUnit: 0.01, rotation: [-Math.SQRT1_2, 0, 0, Math.SQRT1_2] },
} satisfies Record<string, Space>;

/** Rotations closer than this are the same but for rounding. */
const ALIGNED_RADIANS = 0.01 * DEGREE;

/**
 * The same nodes in the same places, as game engines want them: in centimetres, with no scale or
 * turn above the hips, and with a root bone at the very top. Other bones keep their own axes.
 */
export function engineSkeleton(rig: Rig, up: keyof typeof SPACES): Rig {
  const space: Space = SPACES[up];
  const rest = createWorld(rig);
  const axes = new Quaternion(...space.rotation);
  const toFileAxes = (node: number): Quaternion =>
    worldRotation(rest, node).invert().multiply(axes);
  const top = rig.nodes.length;
  const changes: FrameChange[] = [];
  changes[top] = { turn: toFileAxes(top), size: space.metresPerUnit / worldSize(rest, top) };

  const { hips } = rig.roles;
  const tops = topmost(rig, rig.bones);
  const outer = new Set([
    ...tops,
    ...[...tops, hips ?? []].flat().flatMap((n) => ancestors(rig, n)),
  ]);
  /** A node that is stretched or mirrored has to keep its axes, and its place in the tree. */
  const isRigid = (node: number): boolean =>
    [node, ...ancestors(rig, node)]
      .map((each) => rig.nodes[each].scale)
      .every((scale) => scale[0] > 0 && isUniform(scale));

  const nodes: RigNode[] = [];
  for (const node of rig.order) {
    const { name, parent, ...old } = rig.nodes[node];
    const above = changes[parentEntry(rig, node)];
    const isOuter = (outer.has(node) || parent < 0) && worldSize(rest, node) > 0;
    const isRoot = isOuter && node !== hips && isRigid(node);
    // Bones that lie along their file's axes, as a VRM's do, go on doing so.
    const isAligned = worldRotation(rest, node).angleTo(worldRotation(rest, top)) < ALIGNED_RADIANS;
    changes[node] = {
      turn: isRoot ? toFileAxes(node) : isAligned ? changes[top].turn : new Quaternion(),
      size: isOuter ? space.metresPerUnit / worldSize(rest, node) : above.size,
    };
    const { position, rotation, scale } = structuredClone(old);
    nodes[node] = { name, parent, position, rotation, scale };
    for (const channel of ['position', 'rotation', 'scale'] as const)
      reframeValues(nodes[node][channel], channel, changes[node], above);
  }
  const parts = { bones: rig.bones, morphs: rig.morphs, roles: rig.roles, space };
  const plain = createRig(nodes, parts);
  const [root] = tops;
  if (tops.length !== 1 || root === hips || !isRigid(root)) return plain;
  // Unreal takes the topmost node for the root bone, even if that is only a group.
  const inFile = toTransform(worldMatrix(fileWorld(plain), root));
  return createRig(nodes.with(root, { ...nodes[root], ...inFile, parent: -1 }), parts);
}

/** The rest pose in the file's own unit and axes. */
export function fileWorld(rig: Rig): World {
  return createWorld({ ...rig, space: { metresPerUnit: 1, rotation: [0, 0, 0, 1] } });
}
