import { InputError } from './problem';
import { type Text, text } from './text';

const MEGABYTE = 2 ** 20;

/** The most that Kasane takes on. Each is checked before the memory for it is allocated. */
export const LIMITS = {
  fileBytes: 512 * MEGABYTE,
  unpackedBytes: 2048 * MEGABYTE,
  archiveEntries: 10_000,
  bones: 4096,
  layers: 256,
  strips: 20_000,
  seconds: 2 * 60 * 60,
  nesting: 512,
} as const;

export type Limit = keyof typeof LIMITS;

const REFUSALS: Record<Limit, (amount: number, most: number) => Text> = {
  fileBytes: (_, most) => text`It is larger than the limit of ${most / MEGABYTE} MB for a file.`,
  unpackedBytes: (_, most) =>
    text`It unpacks to more than the limit of ${most / MEGABYTE / 1024} GB.`,
  archiveEntries: (_, most) => text`It has more entries than the limit of ${most}.`,
  bones: (amount, most) => text`It has ${amount} bones, and the limit is ${most}.`,
  layers: (amount, most) => text`It has ${amount} layers, and the limit is ${most}.`,
  strips: (amount, most) => text`It has ${amount} strips, and the limit is ${most}.`,
  seconds: (amount, most) =>
    text`It lasts ${Math.ceil(amount)} seconds, and the limit is ${most / 3600} hours.`,
  nesting: (_, most) => text`It is nested more deeply than the limit of ${most} levels.`,
};

export function checkLimit(limit: Limit, amount: number): void {
  if (amount > LIMITS[limit]) throw new InputError('limit', REFUSALS[limit](amount, LIMITS[limit]));
}
