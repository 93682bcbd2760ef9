import { movesNode, type Track } from '../rig/clip';
import { createPose } from '../rig/pose';
import type { Rig } from '../rig/rig';
import { createWorld, parentEntry, updateWorld, type World } from '../rig/world';
import { INTERPOLATIONS, type Interpolation } from './interpolation';
import { type KeyFaults, refineKeys } from './key-selection';
import { KeySet } from './key-set';
import { readKey } from './losses';
import { axisLength, nodeDistance, nodeError, SHELL_METRES } from './pose-error';
import { type OnProgress, within } from './progress';

/** The share of the tolerance for one track in the first pass, which reduces each track alone. */
const OWN_SHARE = 0.6;

/** Leaves room for the rounding of a player that works in float32. */
const SAFE_SHARE = 0.98;

/** The assumed largest vertex displacement of a morph at weight 1. */
const MORPH_METRES = 0.1;

/**
 * Drops keys from tracks that share their key times. At each of those times, every point 3 cm from
 * a node stays within `toleranceMetres` of where it was, under each of the interpolations that
 * `waysOf` gives. It must give as many for every track.
 *
 * Each track is first reduced alone. Errors add up along a limb, so whole poses are then compared
 * in world space, and wherever a node is out of tolerance, the track on it or an ancestor that
 * contributes most gets a key back. That repeats until no frame fails.
 */
export function reduceKeys(
  rig: Rig,
  tracks: Track[],
  toleranceMetres: number,
  onProgress: OnProgress,
  waysOf: (track: Track) => readonly Interpolation[] = () => INTERPOLATIONS,
): Track[] {
  if (tracks.length === 0) return tracks;
  const times = Float32Array.from(tracks[0].times);
  const rest = createWorld(rig);
  const reaches = reachOfNodes(rig, rest);
  const sets = tracks.map((track, i) => {
    onProgress((0.4 * i) / tracks.length);
    const lever = leverOf(rig, rest, track, reaches[track.target]);
    const allowed = hasThreshold(rig, track) ? 0 : (OWN_SHARE * toleranceMetres) / lever;
    return new KeySet(track, times, allowed, waysOf(track));
  });

  const findFaults = createChecker(rig, sets, SAFE_SHARE * toleranceMetres);
  refineKeys(times.length, findFaults, within(onProgress, 0.4, 1));
  return sets.map((set) => set.toTrack());
}

/** Whether a VRM expression switches on or blocks others at a threshold, which errors can cross. */
function hasThreshold({ morphs }: Rig, { channel, target }: Track): boolean {
  const expression = channel === 'morph' ? morphs[target].expression : undefined;
  if (!expression) return false;
  const { isBinary, overrideBlink, overrideLookAt, overrideMouth } = expression;
  return isBinary || [overrideBlink, overrideLookAt, overrideMouth].includes('block');
}

/** For each node, how far away its furthest descendant is at rest, in metres. */
export function reachOfNodes(rig: Rig, rest: World): Float64Array {
  const reaches = new Float64Array(rig.nodes.length);
  for (const node of rig.order) {
    for (let above = rig.nodes[node].parent; above >= 0; above = rig.nodes[above].parent) {
      reaches[above] = Math.max(reaches[above], nodeDistance(rest, node, rest, above));
    }
  }
  return reaches;
}

/** How many metres a unit of a track's error moves the points around a node `metresAway`. */
function leverOf(rig: Rig, world: World, { channel, target }: Track, metresAway: number): number {
  if (channel === 'morph') return MORPH_METRES;
  if (channel === 'rotation') return metresAway + SHELL_METRES;
  const parentScale = axisLength(world, parentEntry(rig, target), 0);
  if (channel === 'position') return parentScale;
  return (metresAway + SHELL_METRES) * (parentScale / axisLength(world, target, 0) || 1);
}

/** Returns a function that finds, for a frame, the tracks that put nodes out of tolerance. */
function createChecker(rig: Rig, all: KeySet[], limitMetres: number): (frame: number) => KeyFaults {
  const sets = all.filter(({ track }) => movesNode(track));
  const byNode = rig.nodes.map((): KeySet[] => []);
  for (const set of sets) byNode[set.track.target].push(set);
  const pose = createPose(rig);
  const [exact, actual] = [createWorld(rig), createWorld(rig)];

  function mostToBlame(node: number, frame: number): KeySet | undefined {
    let worst: KeySet | undefined;
    let most = -1;
    for (let above = node; above >= 0; above = rig.nodes[above].parent) {
      for (const set of byNode[above]) {
        if (set.errors[frame] === 0) continue;
        const share =
          set.errors[frame] *
          leverOf(rig, exact, set.track, nodeDistance(exact, above, exact, node));
        if (share > most) [worst, most] = [set, share];
      }
    }
    return worst;
  }

  return (frame) => {
    for (const set of sets) readKey(pose, set.track, set.track.values, frame);
    updateWorld(exact, rig, pose);
    const blamed: KeyFaults = new Map();
    for (const way of all[0].played.keys()) {
      for (const set of sets) readKey(pose, set.track, set.played[way], frame);
      updateWorld(actual, rig, pose);
      for (const node of rig.order) {
        const set =
          nodeError(exact, actual, node) > limitMetres ? mostToBlame(node, frame) : undefined;
        if (set) blamed.set(set, set.errors);
      }
    }
    return blamed;
  };
}
