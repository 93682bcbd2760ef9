import { z } from 'zod';
import { type BoundClip, createChannels } from '../../rig/bound-clip';
import { WIDTH } from '../../rig/clip';
import { wrapAngle } from '../../rig/math';
import { type Curve, closeCurve, type Seam } from '../../solve/seam';
import type { ClipModifier } from './modifier';

/**
 * Makes the trimmed part loop with no jump in pose or velocity. Keys change within this many
 * seconds of its ends, and it travels as far as before.
 */
export const seam = {
  stage: 'trimmed',
  schema: z.number().min(0).default(0),
  apply: (clip, spreadSeconds, { from, to }) =>
    to > from ? close(clip, { times: clip.times, from, to, spreadSeconds }) : clip,
} satisfies ClipModifier<'trimmed', number>;

function close(clip: BoundClip, cycle: Seam): BoundClip {
  const channels = createChannels((name) => {
    const { interpolated, moving, keys } = clip.channels[name];
    const width = WIDTH[name];
    const curve = { values: keys.slice(), stride: moving * width, width };
    const kind = { isRotation: name === 'rotation', isWeight: name === 'morph' };
    for (let slot = 0; slot < interpolated; slot++) {
      closeCurve({ ...curve, ...kind, offset: slot * width }, cycle);
    }
    return { ...clip.channels[name], keys: curve.values };
  });
  const ground = clip.ground && { ...clip.ground, keys: clip.ground.keys.slice() };
  if (ground && !ground.stepped) {
    const keepTravel: Curve['keepTravel'] = (mismatch) => {
      mismatch[0] = mismatch[2] = 0;
      // A whole turn ends facing the way that it began.
      mismatch[3] = wrapAngle(mismatch[3]);
    };
    closeCurve(
      { values: ground.keys, offset: 0, stride: 4, width: 4, isRotation: false, keepTravel },
      cycle,
    );
  }
  return { ...clip, channels, ground, cycle: { from: cycle.from, to: cycle.to } };
}
