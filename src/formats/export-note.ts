import { z } from 'zod';
import type { Clip } from '../core/clip';

/** What an export says about itself, so that it plays the same when it is dropped back in. */
export type ExportNote = Pick<Clip, 'armSpacing' | 'madeFor'>;

const noted = z.object({
  kasane: z.object({ armSpacing: z.number(), madeFor: z.number() }).partial(),
});

/** The note as a property for a JSON object, such as glTF's `extras`, if there is anything to say. */
export function noteOf({ armSpacing, madeFor }: ExportNote): { kasane: ExportNote } | undefined {
  return armSpacing || madeFor !== undefined ? { kasane: { armSpacing, madeFor } } : undefined;
}

export function readNote(holder: unknown): ExportNote {
  return noted.safeParse(holder).data?.kasane ?? {};
}

/** The note as words to end a comment with. */
export function commentOf({ armSpacing }: ExportNote): string {
  return armSpacing ? ` (Kasane arm spacing ${armSpacing.toFixed(3)})` : '';
}

export function readComment(source: string): ExportNote {
  const degrees = /\(Kasane arm spacing (-?\d+\.\d+)\)/.exec(source)?.[1];
  return degrees ? { armSpacing: Number(degrees) } : {};
}
