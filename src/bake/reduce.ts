import type { Track } from '../rig/clip';
import type { Rig } from '../rig/rig';
import { createWorld, type World } from '../rig/world';
import { INTERPOLATIONS, type Interpolation } from './interpolation';
import { KeyChecker, leverOf } from './key-checker';
import { refineKeys } from './key-selection';
import { KeySet } from './key-set';
import { nodeDistance } from './pose-error';
import { type OnProgress, within } from './progress';

/** The share of the tolerance for one track in the first pass, which reduces each track alone. */
const OWN_SHARE = 0.6;

/** Leaves room for the rounding of a player that works in float32. */
const SAFE_SHARE = 0.98;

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
    onProgress((0.25 * i) / tracks.length);
    const lever = leverOf(rig, rest, track, reaches[track.target]);
    const allowed = hasThreshold(rig, track) ? 0 : (OWN_SHARE * toleranceMetres) / lever;
    return new KeySet(track, times, allowed, waysOf(track));
  });

  const checker = new KeyChecker(rig, sets, SAFE_SHARE * toleranceMetres);
  refineKeys(times.length, checker.findFaults, within(onProgress, 0.25, 1), checker.noteSplit);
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
