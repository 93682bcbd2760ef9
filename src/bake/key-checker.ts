import { movesNode, type Track } from '../rig/clip';
import { createPose, type Pose } from '../rig/pose';
import type { Rig } from '../rig/rig';
import { createWorld, parentEntry, updateWorld, type World } from '../rig/world';
import type { KeyFaults } from './key-selection';
import type { KeySet } from './key-set';
import { axisLength, nodeDistance, nodeError, SHELL_METRES } from './pose-error';

/** The assumed largest vertex displacement of a morph at weight 1. */
const MORPH_METRES = 0.1;

/** How many metres a unit of a track's error moves the points around a node `metresAway`. */
export function leverOf(
  rig: Rig,
  world: World,
  { channel, target }: Track,
  metresAway: number,
): number {
  if (channel === 'morph') return MORPH_METRES;
  if (channel === 'rotation') return metresAway + SHELL_METRES;
  const parentScale = axisLength(world, parentEntry(rig, target), 0);
  if (channel === 'position') return parentScale;
  return (metresAway + SHELL_METRES) * (parentScale / axisLength(world, target, 0) || 1);
}

/**
 * Compares whole poses as the chosen keys play them with the exact ones. On a frame that it has
 * seen before, it looks only at the nodes under a track that has been given a key there since.
 */
export class KeyChecker {
  private readonly byNode: KeySet[][];
  private readonly parents: Int32Array;
  private readonly wayCount: number;
  private readonly pose: Pose;
  private readonly exact: World;
  private readonly actual: World;
  /** For each frame in turn, 1 for each node whose own tracks have changed since it was checked. */
  private readonly changed: Uint8Array;
  private readonly isListed: Uint8Array;

  constructor(
    private readonly rig: Rig,
    sets: KeySet[],
    private readonly limitMetres: number,
  ) {
    this.byNode = rig.nodes.map(() => []);
    for (const set of sets) if (movesNode(set.track)) this.byNode[set.track.target].push(set);
    this.parents = Int32Array.from(rig.nodes, ({ parent }) => parent);
    this.wayCount = sets[0].ways.length;
    this.pose = createPose(rig);
    this.exact = createWorld(rig);
    this.actual = createWorld(rig);
    this.changed = new Uint8Array(sets[0].kept.length * rig.nodes.length).fill(1);
    this.isListed = new Uint8Array(rig.nodes.length);
  }

  /** Finds the tracks that put nodes out of tolerance at a frame. */
  readonly findFaults = (frame: number): KeyFaults<KeySet> => {
    const { rig, pose, exact, actual, byNode } = this;
    const moved = this.changed.subarray(frame * byNode.length, (frame + 1) * byNode.length);
    const nodes = this.listNodes(moved);
    const between: KeySet[] = [];
    for (const node of nodes) {
      for (const set of byNode[node]) {
        set.read(pose, frame);
        if (!set.kept[frame]) between.push(set);
      }
    }
    updateWorld(exact, rig, pose, nodes);
    const blamed: KeyFaults<KeySet> = new Map();
    for (let way = 0; way < this.wayCount; way++) {
      for (const set of between) set.read(pose, frame, way);
      updateWorld(actual, rig, pose, nodes);
      for (const node of nodes) {
        const isOff = moved[node] && nodeError(exact, actual, node) > this.limitMetres;
        const set = isOff ? this.mostToBlame(node, frame) : undefined;
        if (set) blamed.set(set, set.errors);
      }
    }
    moved.fill(0);
    return blamed;
  };

  readonly noteSplit = ({ track }: KeySet, from: number, to: number): void => {
    const { changed, byNode } = this;
    for (let frame = from; frame < to; frame++) changed[frame * byNode.length + track.target] = 1;
  };

  /** Spreads `moved` to descendants, and lists those nodes with their ancestors, parents first. */
  private listNodes(moved: Uint8Array): number[] {
    const { parents, isListed } = this;
    const nodes: number[] = [];
    const list = (node: number): void => {
      if (node < 0 || isListed[node]) return;
      isListed[node] = 1;
      list(parents[node]);
      nodes.push(node);
    };
    isListed.fill(0);
    for (const node of this.rig.order) {
      if (parents[node] >= 0) moved[node] |= moved[parents[node]];
      if (moved[node]) list(node);
    }
    return nodes;
  }

  private mostToBlame(node: number, frame: number): KeySet | undefined {
    const { rig, exact } = this;
    let worst: KeySet | undefined;
    let most = -1;
    for (let above = node; above >= 0; above = this.parents[above]) {
      for (const set of this.byNode[above]) {
        if (set.errors[frame] === 0) continue;
        const lever = leverOf(rig, exact, set.track, nodeDistance(exact, above, exact, node));
        if (!(set.errors[frame] * lever > most)) continue;
        worst = set;
        most = set.errors[frame] * lever;
      }
    }
    return worst;
  }
}
