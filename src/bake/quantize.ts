import { SHORT_ONE } from '../formats/gltf/write/animation';
import type { Track } from '../rig/clip';
import { createPose } from '../rig/pose';
import type { Rig } from '../rig/rig';
import { createWorld, updateWorld } from '../rig/world';
import { readFrame } from './carried';
import { nodeError, SHELL_METRES } from './pose-error';
import { reachOfNodes } from './reduce';

/** A turn that is rounded to shorts is off by about this much. */
const ROUNDING_RADIANS = 2 / SHORT_ONE;

/** The share of the tolerance that rounding one track may use. A limb adds several up. */
const OWN_SHARE = 0.05;

/**
 * Rounds rotations to what glTF can store as shorts, except those that swing something too far
 * away for that. It measures how far the rounding moves any point 3 cm from a node.
 * The tracks have a key at each of the same times.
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
