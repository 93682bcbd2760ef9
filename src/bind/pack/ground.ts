import type { Carrier, Ground } from '../../rig/bound-clip';
import { moveInWorld } from '../../rig/carry';
import { type Channel, channelValues, movesNode, stillTrack, WIDTH } from '../../rig/clip';
import { invertQuat, multiplyQuat, wrapAngle } from '../../rig/math';
import { createPose } from '../../rig/pose';
import { ancestors, chainsTo, isWithin, type Rig, topmost } from '../../rig/rig';
import { createWorld, parentEntry, updateWorld, worldPosition } from '../../rig/world';
import { Column, isMoving } from './columns';

/**
 * Moves a clip's ground travel out of its `columns` and into a channel of its own.
 * A `turnable` clip also gets keys for its carriers' rotations, so that it can be turned as a whole.
 */
export function extractGround(
  rig: Rig,
  columns: Column[],
  keyCount: number,
  turnable: boolean,
): Ground | undefined {
  const root = findRoot(rig, columns);
  if (root === undefined) return undefined;
  const chain = new Set([root, ...ancestors(rig, root)]);
  const steering = columns.filter((column) => movesNode(column) && chain.has(column.target));
  const placed = steering.some(({ channel }) => channel === 'position');
  if (!placed && !(turnable && steering.length > 0)) return undefined;

  const nodes = findCarriers(rig, root, columns);
  const { keys, spot, carriers } = follow(rig, root, nodes, columns, keyCount);
  const moving = steering.filter(isMoving);
  const stepped = moving.length > 0 && moving.every((column) => column.stepped);
  const moves = keys.some((value, i) => i % 4 < 3 && Math.abs(value - keys[i % 4]) > 1e-6);
  for (const carrier of carriers) {
    if (turnable) columnOf(rig, columns, 'rotation', carrier.node);
    if (!placed && carrier.node === root) continue;
    const column = columnOf(rig, columns, 'position', carrier.node);
    column.stepped = stepped && (column.stepped || !isMoving(column));
    if (placed) column.values = withoutTravel(column, carrier, keys, moves);
  }
  const motion = !placed ? 'none' : moves ? 'moves' : 'holds';
  return { root, motion, keys, stepped, spot, carriers };
}

function findRoot(rig: Rig, columns: Column[]): number | undefined {
  if (rig.roles.hips !== undefined) return rig.roles.hips;
  const keyed = columns.filter(({ channel }) => channel === 'position');
  const moving = keyed.filter(isMoving);
  return (moving.length > 0 ? moving : keyed)
    .map(({ target }) => ({ node: target, depth: ancestors(rig, target).length }))
    .sort((a, b) => a.depth - b.depth || a.node - b.node)
    .at(0)?.node;
}

/**
 * The fewest nodes that carry the whole body and hang from nothing that moves. That is usually the
 * hips or a root bone. Feet or IK goals that hang outside the hips are carriers too.
 */
function findCarriers(rig: Rig, root: number, all: Column[]): number[] {
  // Followers are carried along after blending.
  const isFree = (node: number): boolean =>
    !rig.followers?.some((follower) => isWithin(rig, node, follower.node));
  const columns = all.filter((column) => movesNode(column) && isFree(column.target));
  const moving = columns.filter((column) => isMoving(column));
  const animated = new Set(moving.map(({ target }) => target));
  const raise = (node: number): number =>
    ancestors(rig, node).findLast((above) => animated.has(above)) ?? node;
  const positioned = columns.filter(({ channel }) => channel === 'position');

  let body = topmost(rig, [root, ...Object.values(rig.roles).filter(isFree)].map(raise));
  if (body.length > 1 && !body.every((node) => positioned.some(({ target }) => target === node))) {
    const shared = ancestors(rig, body[0]).find((above) =>
      body.every((node) => isWithin(rig, node, above)),
    );
    if (shared !== undefined) body = [shared];
  }
  return topmost(rig, [...body, ...positioned.filter(isMoving).map(({ target }) => raise(target))]);
}

/** Plays the clip through the root's chain, noting where the root goes and which way it faces. */
function follow(
  rig: Rig,
  root: number,
  nodes: number[],
  columns: Column[],
  keyCount: number,
): Pick<Ground, 'keys' | 'spot' | 'carriers'> {
  const chain = chainsTo(rig, [root, ...nodes]);
  const relevant = columns.filter((column) => movesNode(column) && chain.includes(column.target));
  const pose = createPose(rig);
  const world = createWorld(rig, pose);
  const spot = worldPosition(world, root).toArray();
  const unrest = new Float64Array(4);
  const turn = new Float64Array(4);
  invertQuat(unrest, 0, world.rotations, 4 * root);

  const keys = new Float64Array(4 * keyCount);
  let heading = 0;
  for (let key = 0; key < keyCount; key++) {
    for (const column of relevant) {
      const width = WIDTH[column.channel];
      const values = channelValues(pose, column.channel);
      const from = isMoving(column) ? key * width : 0;
      for (let k = 0; k < width; k++) values[column.target * width + k] = column.values[from + k];
    }
    updateWorld(world, rig, pose, chain);
    for (let k = 0; k < 3; k++) keys[4 * key + k] = world.matrices[16 * root + 12 + k] - spot[k];
    multiplyQuat(turn, 0, world.rotations, 4 * root, unrest, 0);
    // The twist about Y. It is undefined upside down, where the last heading is kept.
    if (turn[1] ** 2 + turn[3] ** 2 > 0.1)
      heading += wrapAngle(2 * Math.atan2(turn[1], turn[3]) - heading);
    keys[4 * key + 3] = heading;
  }

  const carriers = nodes.map((node): Carrier => {
    const parent = parentEntry(rig, node);
    return {
      node,
      parentMatrix: world.matrices.slice(16 * parent, 16 * parent + 16),
      parentRotation: world.rotations.slice(4 * parent, 4 * parent + 4),
    };
  });
  return { keys, spot, carriers };
}

/** The column of a channel, added at rest if the clip has none. */
function columnOf(
  rig: Rig,
  columns: Column[],
  channel: Channel & ('position' | 'rotation'),
  target: number,
): Column {
  const found = columns.find((column) => column.channel === channel && column.target === target);
  if (found) return found;
  const track = stillTrack(channel, target, rig.nodes[target][channel]);
  const added = new Column(track, track.times);
  columns.push(added);
  return added;
}

function withoutTravel(
  column: Column,
  { parentMatrix }: Carrier,
  keys: Float64Array,
  moves: boolean,
): Float32Array {
  const moving = isMoving(column);
  const values = new Float32Array(moving || moves ? (3 * keys.length) / 4 : 3);
  for (let key = 0; 3 * key < values.length; key++) {
    for (let k = 0; k < 3; k++) values[3 * key + k] = column.values[(moving ? 3 * key : 0) + k];
    moveInWorld(values, 3 * key, parentMatrix, 0, -keys[4 * key], 0, -keys[4 * key + 2]);
  }
  return values;
}
