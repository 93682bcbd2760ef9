import { SHORT_ONE } from '../formats/gltf/write/animation';
import type { Track } from '../rig/clip';
import { createPose } from '../rig/pose';
import type { Rig } from '../rig/rig';
import { createWorld, updateWorld } from '../rig/world';
import { readFrame } from './losses';
import { nodeError, SHELL_METRES } from './pose-error';
import { reachOfNodes } from './reduce';

/** The approximate error of a rotation stored as 16-bit integers. */
const ROUNDING_RADIANS = 2 / SHORT_ONE;

/** The share of the tolerance that rounding one track may use. Errors add up along a limb. */
const OWN_SHARE = 0.05;

/**
 * Rounds rotations to glTF's 16-bit integers, except on nodes whose descendants are too far away
 * for that precision. Also returns the largest resulting error 3 cm from a node. All tracks must
 * share their key times.
 */
export function quantizeTracks(
  rig: Rig,
  tracks: Track[],
  toleranceMetres: number,
): { tracks: Track[]; metres: number } {
  const reaches = reachOfNodes(rig, createWorld(rig));
  const mostReach = (OWN_SHARE * toleranceMetres) / ROUNDING_RADIANS - SHELL_METRES;
  const round = (value: number): number => Math.round(value * SHORT_ONE) / SHORT_ONE;
  const rounded = tracks.map((track) =>
    track.channel === 'rotation' && reaches[track.target] <= mostReach
      ? { ...track, values: track.values.map(round) }
      : track,
  );
  const pose = createPose(rig);
  const [exact, actual] = [createWorld(rig), createWorld(rig)];
  let metres = 0;
  for (let frame = 0; frame < tracks[0].times.length; frame++) {
    readFrame(pose, tracks, frame);
    updateWorld(exact, rig, pose);
    readFrame(pose, rounded, frame);
    updateWorld(actual, rig, pose);
    for (const node of rig.order) metres = Math.max(metres, nodeError(exact, actual, node));
  }
  return { tracks: rounded, metres };
}
