import { z } from 'zod';
import { InputError } from '../../base/problem';
import { text } from '../../base/text';
import { SHOTS } from './shots';

/** The tags' parameters. They arrive as text, or as any value from an `&expression`. Times become seconds. */

const word = z.string({ error: 'is required' });
const list = word.transform((written) =>
  written
    .split(/[,、]/)
    .map((item) => item.trim())
    .filter(Boolean),
);
const names = list.refine((items) => items.length > 0, 'is required');
const number = z.coerce.number<string>({ error: 'must be a number' });
const flag = z.stringbool({ truthy: ['true'], falsy: ['false'], error: 'must be true or false' });
const milliseconds = number.min(0, 'must be 0 or more').transform((time) => time / 1000);
const point = list
  .transform((items) => items.map(Number))
  .refine(
    (items) => items.length === 3 && items.every(Number.isFinite),
    'must be three numbers, as in "0,1.2,3"',
  );
/** A number counts bones from 1, as in a project's mask. */
const bones = list.transform((items) =>
  items.map((item) => (/^-?\d+$/.test(item) ? Number(item) : item)),
);

const folders = { motion_folder: word.default('model'), folder: word.optional() };
const fading = { time: milliseconds.default(0.5), wait: flag.default(true) };

export const PARAMETERS = {
  kasane_show: z.object({
    name: word.refine((name) => !/[,、]/.test(name), 'must be one name'),
    storage: word.optional(),
    ...folders,
    idle: word.optional(),
    x: number.optional(),
    y: number.optional(),
    z: number.optional(),
    heading: number.optional(),
    scale: number.positive('must be more than 0').optional(),
    scenery: flag.default(true),
    ...fading,
  }),
  kasane_hide: z.object({ name: names.optional(), ...fading }),
  kasane_motion: z.object({
    name: names,
    storage: word.optional(),
    ...folders,
    motion: word.optional(),
    loop: word
      .transform((times) => (times === 'true' ? -1 : times === 'false' ? 1 : Number(times)))
      .refine(
        (times) => times === -1 || (times > 0 && times < Infinity),
        'must be a count, or -1 for endless',
      )
      .default(-1),
    clamp: flag.default(false),
    fadein: milliseconds.default(0),
    target: word.optional(),
    physics: flag.default(true),
    list: bones.optional(),
    notlist: bones.optional(),
  }),
  kasane_face: z.object({
    name: names,
    face: list.default([]),
    weight: number.min(0, 'must be from 0 to 1').max(1, 'must be from 0 to 1').default(1),
    time: milliseconds.default(0.2),
  }),
  kasane_event: z.object({
    name: names,
    event: word.pipe(number.int('must be a whole number').min(0, 'must be 0 or more')),
    layer: word.optional(),
  }),
  kasane_camera: z.object({
    name: names.optional(),
    shot: z.enum(SHOTS, `must be one of ${SHOTS.join(', ')}`).optional(),
    pos: point.optional(),
    lookat: point.optional(),
    fov: number.min(1, 'must be from 1 to 179').max(179, 'must be from 1 to 179').optional(),
    project: word.optional(),
    ...fading,
  }),
  kasane_wait: z.object({ name: names.optional() }),
};

export type TagName = keyof typeof PARAMETERS;
export type Parameters<Name extends TagName> = z.output<(typeof PARAMETERS)[Name]>;

/** As in the engine's own tags, an empty parameter is an absent one, and an unknown one is ignored. */
export function readParameters<Name extends TagName>(
  tag: Name,
  given: Record<string, unknown>,
): Parameters<Name> {
  const written = Object.fromEntries(
    Object.entries(given)
      .map(([key, value]) => [key, String(value ?? '').trim()])
      .filter(([, value]) => value !== ''),
  );
  const parsed = PARAMETERS[tag].safeParse(written);
  if (parsed.success) return parsed.data as Parameters<Name>;
  const [
    {
      path: [key],
      message,
    },
  ] = parsed.error.issues;
  const shown = String(key) in written ? `${String(key)}="${written[String(key)]}"` : String(key);
  throw new InputError('bad-parameter', text`${shown} ${message}.`);
}

/** The address of a file that a tag names, from the game's page. */
export function addressOf(
  storage: string,
  { folder, motion_folder }: { folder?: string; motion_folder: string },
): string {
  if (/^https?:\/\//.test(storage)) return storage;
  const path = `data/${folder ?? `others/3d/${motion_folder}`}/${storage}`;
  return path
    .split(/[/\\]+/)
    .map(encodeURIComponent)
    .join('/');
}
