import { frameTimes } from '../base/time';
import { type LightMotion, MMD_DIRECTION, MMD_LIGHT } from '../media/light/keys';
import type { Light } from '../media/light/light';
import type { Track } from '../rig/clip';
import type { Vec3 } from '../rig/math';
import { MMD_FPS } from '../rig/mmd/types';
import { KeySet } from './key-set';

/** Half a step of MMD's colour sliders, or a tenth of a degree. */
const ALLOWED = 0.002;

/**
 * The light keys that play in a time range, as few as keep to them, or none if none play.
 * `lightAt` is undefined where the light has no keys. It is then as MMD starts.
 */
export function bakeLight(
  lightAt: (time: number) => Pick<Light, 'toLight' | 'color'> | undefined,
  { start, end }: { start: number; end: number },
): LightMotion {
  const times = frameTimes(end - start, MMD_FPS).map((_, frame) => frame / MMD_FPS);
  const lights = Array.from(times, (time) => lightAt(start + time));
  if (!lights.some(Boolean)) return [];
  const all = lights.map((light, frame) => ({
    frame,
    color: (light?.color ?? [1, 1, 1]).map((channel) => channel * MMD_LIGHT) as Vec3,
    direction: (light?.toLight.map((part) => 0 - part) ?? MMD_DIRECTION) as Vec3,
  }));
  const kept = (['color', 'direction'] as const).map((property) => {
    const values = Float32Array.from(all.flatMap((key) => key[property]));
    const track: Track = { channel: 'position', target: 0, times, values, interpolation: 'linear' };
    return new KeySet(track, Float32Array.from(times), ALLOWED / 2).kept;
  });
  return all.filter(({ frame }) => kept.some((frames) => frames[frame]));
}
