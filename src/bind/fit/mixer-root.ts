import { Quaternion, Vector3 } from 'three';
import { distinctTimes } from '../../base/time';
import { blankTrack, type Clip, sampleTrack, stillTrack, type Track } from '../../rig/clip';
import type { Rig, RigNode } from '../../rig/rig';
import { sampleTimes } from '../../solve/clip-frames';

type Placing = 'position' | 'rotation';

/** The tracks of a bare clip that move three.js's whole model: those with no node named. */
export function mixerRootTracks({ tracks }: Clip, bare: Rig): Track[] {
  return tracks.filter((track) => places(track) && bare.nodes[track.target].name === '');
}

/** The clip's tracks, with each of `tops` carried by `root`. One with no track is at its rest. */
export function carriedBy(
  root: Track[],
  clip: Clip,
  tops: Map<number, Pick<RigNode, Placing>>,
): Track[] {
  if (root.length === 0) return clip.tracks;
  const turns = root.some(({ channel }) => channel === 'rotation');
  const isCarried = (track: Track): boolean =>
    tops.has(track.target) && (turns ? places(track) : track.channel === 'position');
  const carried = [...tops].flatMap(([node, rest]) => {
    const own = clip.tracks.filter((track) => isCarried(track) && track.target === node);
    const all = [...own, ...root];
    const times = turns ? sampleTimes(clip, all) : distinctTimes(all.flatMap((t) => [...t.times]));
    const [outer, inner] = [placer(root, IDENTITY), placer(own, rest)];
    const position = blankTrack('position', node, times, 'linear');
    const rotation = blankTrack('rotation', node, times, 'linear');
    for (const [key, time] of times.entries()) {
      const [[travel, turn], [point, tilt]] = [outer(time), inner(time)];
      point
        .applyQuaternion(turn)
        .add(travel)
        .toArray(position.values, 3 * key);
      tilt.premultiply(turn).toArray(rotation.values, 4 * key);
    }
    return turns ? [position, rotation] : [position];
  });
  return [...clip.tracks.filter((track) => !isCarried(track)), ...carried];
}

export const IDENTITY: Pick<RigNode, Placing> = { position: [0, 0, 0], rotation: [0, 0, 0, 1] };

function places({ channel }: Track): boolean {
  return channel === 'position' || channel === 'rotation';
}

/** Returns a function that gives one node's position and rotation at a time. */
function placer(
  tracks: Track[],
  rest: Pick<RigNode, Placing>,
): (time: number) => [Vector3, Quaternion] {
  const [position, rotation] = (['position', 'rotation'] as const).map(
    (channel) => tracks.find((t) => t.channel === channel) ?? stillTrack(channel, 0, rest[channel]),
  );
  const values = new Float64Array(7);
  return (time) => {
    sampleTrack(values, 0, position, time);
    sampleTrack(values, 3, rotation, time);
    return [new Vector3().fromArray(values), new Quaternion().fromArray(values, 3)];
  };
}
