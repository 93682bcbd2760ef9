import { channelValues, type Track, WIDTH } from '../core/clip';
import { createPose, type Pose } from '../core/pose';
import type { Rig } from '../core/rig';
import { createWorld, updateWorld } from '../core/world';
import { STEPS } from '../formats/gltf/write/animation';
import { nodeError } from './pose-error';

/**
 * Rounds rotations and weights to what glTF can store as integers, and measures how far that moves
 * any point 3 cm from a node. The tracks have a key at each of the same times.
 */
export function quantizeTracks(rig: Rig, tracks: Track[]): { tracks: Track[]; metres: number } {
  const rounded = tracks.map((track) => {
    const { channel, values } = track;
    if (channel !== 'rotation' && channel !== 'morph') return track;
    const steps = STEPS[channel];
    return { ...track, values: values.map((value) => Math.round(value * steps) / steps) };
  });
  const pose = createPose(rig);
  const [exact, actual] = [createWorld(rig), createWorld(rig)];
  let metres = 0;
  for (let frame = 0; frame < tracks[0].times.length; frame++) {
    updateWorld(exact, rig, withFrame(pose, tracks, frame));
    updateWorld(actual, rig, withFrame(pose, rounded, frame));
    for (const node of rig.order) metres = Math.max(metres, nodeError(exact, actual, node));
  }
  return { tracks: rounded, metres };
}

function withFrame(pose: Pose, tracks: Track[], frame: number): Pose {
  for (const { channel, target, values } of tracks) {
    const [out, width] = [channelValues(pose, channel), WIDTH[channel]];
    for (let k = 0; k < width; k++) out[width * target + k] = values[width * frame + k];
  }
  return pose;
}
