import { Vector3 } from 'three';
import { type Track, WIDTH } from '../rig/clip';
import type { Rig } from '../rig/rig';
import { createWorld, parentEntry, worldMatrix } from '../rig/world';
import { type Curve, closeCurve } from '../solve/seam';

/**
 * Makes a recording loop: its last frame becomes its first, and it leaves that frame as fast as it
 * arrives. Half of the mismatch is spread over each end, for `spreadSeconds` or half the length.
 * The `travelling` nodes, which are `RootMotion.travelling`, keep their travel over the ground.
 * `tracks` have linear keys, as `samplePoses` gives them, and are changed in place.
 */
export function closeLoop(
  rig: Rig,
  tracks: readonly Track[],
  travelling: readonly number[],
  spreadSeconds = 0.5,
): void {
  const rest = createWorld(rig);
  for (const { channel, target, times, values } of tracks) {
    const width = WIDTH[channel];
    const curve: Curve = {
      values,
      offset: 0,
      stride: width,
      width,
      isRotation: channel === 'rotation',
    };
    if (channel === 'position' && travelling.includes(target)) {
      const toParent = worldMatrix(rest, parentEntry(rig, target)).invert();
      const up = new Vector3(0, 1, 0).transformDirection(toParent);
      curve.keepTravel = (mismatch) => {
        new Vector3().fromArray(mismatch).projectOnVector(up).toArray(mismatch);
      };
    }
    closeCurve(curve, { times, from: times[0], to: times[times.length - 1], spreadSeconds });
  }
}
