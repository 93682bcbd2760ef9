import { z } from 'zod';
import { InputError } from '../base/problem';
import { text } from '../base/text';
import { characterSchema, maskSchema, ROOT_MODES } from '../project/schema';
import type { CharacterOptions, PlayOptions } from './api';
import type { PlayRequest } from './character';

const playOptions = z.strictObject({
  character: z.string().optional(),
  layer: z.string().optional(),
  mask: maskSchema.optional(),
  loop: z.union([z.boolean(), z.number().positive(), z.literal([-1, Infinity])]).default(1),
  clamp: z.boolean().default(false),
  fadeIn: z.number().min(0).default(0),
  fadeOut: z.number().min(0).optional(),
  fitBody: z.boolean().default(true),
  physics: z.boolean().default(true),
  root: z.enum(ROOT_MODES).optional(),
});

const characterOptions = characterSchema
  .pick({ position: true, heading: true })
  .extend({ physics: z.boolean().optional() });

export function readPlayOptions(
  options: PlayOptions,
): Omit<PlayRequest, 'name'> & { character?: string } {
  const {
    character,
    layer,
    mask,
    loop: times,
    root,
    ...rest
  } = readArgument(playOptions, options, 'play');
  const loop = times === true || times === Infinity ? -1 : times || 1;
  return {
    character,
    layer,
    mask,
    settings: { ...rest, ...(root && { root }), loop, fadeOut: rest.fadeOut ?? rest.fadeIn },
  };
}

export function readCharacterOptions(options: CharacterOptions): z.output<typeof characterOptions> {
  return readArgument(characterOptions, options, 'addCharacter');
}

export function readArgument<T>(
  schema: z.ZodType<T>,
  value: unknown,
  method: string,
  name = 'options',
): T {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues;
  const place = [name, ...path].join('.');
  throw new InputError(
    'bad-option',
    text`${method} cannot use its ${place}. ${message.replace(/\.$/, '')}.`,
  );
}

export function checkSeconds(seconds: number): number {
  if (seconds >= 0 && seconds < Infinity) return seconds;
  throw new InputError('bad-option', text`A time must be 0 seconds or more, not ${seconds}.`);
}
