import { InputError } from './problem';
import { type Text, text } from './text';

const MEGABYTE = 2 ** 20;

/** The largest inputs that Kasane accepts. Each is checked before the memory for it is allocated. */
export const LIMITS = {
  fileBytes: 512 * MEGABYTE,
  unpackedBytes: 2048 * MEGABYTE,
  archiveEntries: 10_000,
  bones: 4096,
  nodes: 65_536,
  morphs: 16_384,
  characters: 256,
  props: 256,
  scenery: 256,
  layers: 256,
  strips: 20_000,
  /** Strips or cues that play at once on one layer. */
  overlap: 256,
  /** The pins of one character, and likewise its looks. */
  timed: 2000,
  /** Those of them that hold or fade at once. */
  timedAtOnce: 64,
  /** By events and by `next`, over all of a character's layers. */
  cueStarts: 60_000,
  /** In any other list of a project, such as its markers. */
  listItems: 20_000,
  seconds: 2 * 60 * 60,
  /** In one clip of an export: two hours at 240 a second, and some more. */
  frames: 2_000_000,
  nesting: 512,
  /** XML tags, FBX records, lines of a VPD, and JSON's objects, lists and keys. */
  elements: 2_000_000,
  /** In a JSON file, and outside the arrays of an FBX file. */
  values: 20_000_000,
  /** In the long lists of a clip's JSON, which are read into typed arrays. About 450 MB of text. */
  keyValues: 40_000_000,
} as const;

/** The sides of a video or a picture. */
export const FRAME_PIXELS = { min: 16, max: 4096 } as const;

/** Frames a second, in a project and in an export. */
export const MOST_FPS = 1000;

export type Limit = keyof typeof LIMITS;

const REFUSALS: Record<Limit, (amount: number, most: number) => Text> = {
  fileBytes: (_, most) => text`It is larger than the limit of ${most / MEGABYTE} MB for a file.`,
  unpackedBytes: (_, most) =>
    text`It unpacks to more than the limit of ${most / MEGABYTE / 1024} GB.`,
  archiveEntries: (_, most) => text`It has more entries than the limit of ${most}.`,
  bones: (amount, most) => text`It has ${amount} bones, and the limit is ${most}.`,
  nodes: (_, most) => text`It has more nodes than the limit of ${most}.`,
  morphs: (_, most) => text`It has more morphs than the limit of ${most}.`,
  characters: (amount, most) => text`It has ${amount} characters, and the limit is ${most}.`,
  props: (amount, most) => text`It has ${amount} props, and the limit is ${most}.`,
  scenery: (amount, most) => text`It has ${amount} pieces of scenery, and the limit is ${most}.`,
  layers: (amount, most) => text`It has ${amount} layers, and the limit is ${most}.`,
  strips: (amount, most) => text`It has ${amount} strips, and the limit is ${most}.`,
  overlap: (amount, most) =>
    text`A layer plays ${amount} strips at once, and the limit is ${most}.`,
  timed: (amount, most) => text`It has ${amount} of them, and the limit is ${most}.`,
  timedAtOnce: (amount, most) =>
    text`${amount} of them hold or fade at once, and the limit is ${most}.`,
  cueStarts: (_, most) => text`Its cues start more often than the limit of ${most} times.`,
  listItems: (amount, most) => text`It has a list of ${amount} items, and the limit is ${most}.`,
  seconds: (amount, most) =>
    text`It lasts ${Math.ceil(amount)} seconds, and the limit is ${most / 3600} hours.`,
  frames: (_, most) =>
    text`The export has more frames than the limit of ${most / 1e6} million. Shorten it, or lower its frame rate.`,
  nesting: (_, most) => text`It is nested more deeply than the limit of ${most} levels.`,
  elements: (_, most) => text`It has more elements than the limit of ${most / 1e6} million.`,
  values: (_, most) => text`It has more values than the limit of ${most / 1e6} million.`,
  keyValues: (_, most) => text`It has more values than the limit of ${most / 1e6} million.`,
};

export function checkLimit(limit: Limit, amount: number): void {
  if (amount > LIMITS[limit]) throw new InputError('limit', REFUSALS[limit](amount, LIMITS[limit]));
}
