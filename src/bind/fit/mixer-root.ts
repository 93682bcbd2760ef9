import { distinctTimes } from '../../base/time';
import { blankTrack, type Clip, sampleTrack, stillTrack, type Track } from '../../rig/clip';
import type { Vec3 } from '../../rig/math';
import type { Rig } from '../../rig/rig';

/** The track of a bare clip that moves three.js's whole model: `.position`, with no node named. */
export function rootTravel({ tracks }: Clip, bare: Rig): Track | undefined {
  return tracks.find((t) => t.channel === 'position' && bare.nodes[t.target].name === '');
}

/** `tracks`, with `travel` added to the position of each top node. One with no track is at `rest`. */
export function withTravelOn(tracks: Track[], travel: Track, tops: Map<number, Vec3>): Track[] {
  const isTop = (track: Track): boolean => track.channel === 'position' && tops.has(track.target);
  const moved = [...tops].map(([node, rest]) => {
    const own =
      tracks.find((t) => isTop(t) && t.target === node) ?? stillTrack('position', node, rest);
    const times = distinctTimes([...own.times, ...travel.times]);
    const sum = blankTrack('position', node, times, 'linear');
    const [here, by] = [new Float64Array(3), new Float64Array(3)];
    for (const [key, time] of times.entries()) {
      sampleTrack(here, 0, own, time);
      sampleTrack(by, 0, travel, time);
      for (let k = 0; k < 3; k++) sum.values[3 * key + k] = here[k] + by[k];
    }
    return sum;
  });
  return [...tracks.filter((track) => !isTop(track)), ...moved];
}
