import { z } from 'zod';
import { ROLES } from '../../rig/roles';
import { badValue } from '../problems';

/** What three.js's `AnimationClip.toJSON` writes, and the older forms that `parse` still takes. */

/**
 * `JSON.stringify` writes a typed array as an object with numbered keys, and NaN as null. Anything
 * but a number is read as NaN, and its key is dropped later.
 */
const numbers = z.union([
  z.instanceof(Float32Array),
  z.instanceof(Float64Array),
  z
    .union([z.array(z.unknown()), z.record(z.string(), z.unknown())])
    .transform((list) => Float64Array.from(Object.values(list), toNumber)),
]);

function toNumber(value: unknown): number {
  return typeof value === 'number' ? value : Number.NaN;
}

const track = z
  .object({
    name: z.string(),
    role: z.enum(ROLES).optional().catch(undefined),
    times: numbers.optional(),
    values: numbers.optional(),
    keys: z.array(z.object({ time: z.number(), value: z.unknown() })).default([]),
    interpolation: z.number().optional(),
    settings: z.object({ inTangents: numbers, outTangents: numbers }).partial().nullish(),
  })
  .transform(({ keys, times, values, ...rest }) => ({
    ...rest,
    times: times ?? Float64Array.from(keys, ({ time }) => time),
    values:
      values ??
      Float64Array.from(
        keys.flatMap(({ value }) => value),
        toNumber,
      ),
  }));

const clip = z.object({
  name: z.string().nullish(),
  duration: z.number().nullish(),
  fps: z.number().min(0).nullish(),
  blendMode: z.number().nullish(),
  tracks: z.array(track),
  kasane: z.unknown().optional(),
});

export type TrackJson = Omit<z.output<typeof track>, 'times' | 'values'> &
  Record<'times' | 'values', Float32Array | Float64Array>;
export type ClipJson = z.output<typeof clip>;

/** The clips in a value: itself, a list or table of them, or those in its `animations`. */
export function findClips(value: unknown, depth = 0): ClipJson[] {
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value) || depth > 2)
    return [];
  if ('animations' in value && !('tracks' in value)) return findClips(value.animations, depth + 1);
  if (!('tracks' in value))
    return Object.values(value).flatMap((item) => findClips(item, depth + 1));
  const result = clip.safeParse(value);
  if (result.success) return [result.data];
  throw badValue(result.error.issues[0].path);
}
