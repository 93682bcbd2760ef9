import type { BoundChannel, BoundClip } from '../../rig/bound-clip';
import { type Channel, WIDTH } from '../../rig/clip';
import { wrapAngle } from '../../rig/math';
import { type Curve, closeCurve, type Seam } from '../../solve/seam';

/** Dragging a trim asks for a new cycle on every move, so only the latest few are kept. */
const MOST_KEPT = 8;

const known = new WeakMap<BoundClip, Map<string, BoundClip>>();

/**
 * A clip whose stretch from `from` to `to` loops with no jump in pose or velocity. Its keys differ
 * within `spreadSeconds` of those times, and it travels as far as before. With no spread, `clip`.
 */
export function closedClip(
  clip: BoundClip,
  from: number,
  to: number,
  spreadSeconds: number,
): BoundClip {
  if (spreadSeconds <= 0 || to <= from) return clip;
  const cycles = known.get(clip) ?? new Map<string, BoundClip>();
  const key = `${from} ${to} ${spreadSeconds}`;
  const closed = cycles.get(key) ?? close(clip, { times: clip.times, from, to, spreadSeconds });
  cycles.delete(key);
  known.set(clip, cycles.set(key, closed));
  if (cycles.size > MOST_KEPT) cycles.delete([...cycles.keys()][0]);
  return closed;
}

function close(clip: BoundClip, seam: Seam): BoundClip {
  const channel = (name: Channel): BoundChannel => {
    const { interpolated, moving, keys } = clip.channels[name];
    const width = WIDTH[name];
    const curve = { values: keys.slice(), stride: moving * width, width };
    for (let slot = 0; slot < interpolated; slot++) {
      closeCurve({ ...curve, offset: slot * width, isRotation: name === 'rotation' }, seam);
    }
    return { ...clip.channels[name], keys: curve.values };
  };
  const ground = clip.ground && { ...clip.ground, keys: clip.ground.keys.slice() };
  if (ground && !ground.stepped) {
    const keepTravel: Curve['keepTravel'] = (mismatch) => {
      mismatch[0] = mismatch[2] = 0;
      // A whole turn ends facing the way that it began.
      mismatch[3] = wrapAngle(mismatch[3]);
    };
    closeCurve(
      { values: ground.keys, offset: 0, stride: 4, width: 4, isRotation: false, keepTravel },
      seam,
    );
  }
  return {
    ...clip,
    ground,
    channels: {
      rotation: channel('rotation'),
      position: channel('position'),
      scale: channel('scale'),
      morph: channel('morph'),
      gaze: channel('gaze'),
    },
  };
}
