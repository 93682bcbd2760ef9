import { type LightKey, type LightMotion, MMD_DIRECTION, MMD_LIGHT } from '../../media/light/keys';
import { clamp, type Vec3 } from '../../rig/math';
import type { Cursor } from '../mmd/cursor';
import { sortKeys } from './keys';
import { KEY_BYTES } from './layout';

/**
 * Reads the light section. Undefined if it has no keys, or only the light that MMD starts with,
 * which it writes into camera motions whose author never touched the light.
 */
export function readLightKeys(cursor: Cursor): LightMotion | undefined {
  const readKey = (): LightKey => ({
    frame: cursor.u32(),
    color: cursor.triple().map((channel) => clamp(channel, 0, 1)) as Vec3,
    direction: cursor.vector(),
  });
  const all = Array.from({ length: cursor.count(KEY_BYTES.light) }, readKey);
  if (all.every(isUntouched)) return undefined;
  const [group] = sortKeys(all.map((key) => ({ target: 0, frame: key.frame, key })));
  return group.keys.map(({ key }) => key);
}

function isUntouched({ color, direction }: LightKey): boolean {
  const isNear = (a: number, b: number): boolean => Math.abs(a - b) < 0.006;
  return (
    color.every((channel) => isNear(channel, MMD_LIGHT)) &&
    direction.every((part, k) => isNear(part, MMD_DIRECTION[k]))
  );
}
