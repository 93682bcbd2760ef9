import { z } from 'zod';
import { MOST_FPS } from '../base/limits';
import type { Clip } from '../rig/clip';

/** Metadata that an export stores, so that it plays the same when it is imported again. */
export type ExportNote = Pick<Clip, 'armSpacing' | 'madeFor' | 'outline'>;

const noted = z.object({
  kasane: z.object({
    fps: z.number().positive().max(MOST_FPS),
    armSpacing: z.number().optional(),
    madeFor: z.number().optional(),
    outline: z.number().optional(),
  }),
});

/** The note as a JSON property, as for glTF's `extras`. Sparse keys may not show the frame rate. */
export function noteOf(clip: Omit<Clip, 'tracks'>): z.input<typeof noted> {
  const { fps, armSpacing, madeFor, outline } = clip;
  return { kasane: { fps, armSpacing, madeFor, outline } };
}

export function readNote(holder: unknown): ExportNote & Partial<Pick<Clip, 'fps' | 'isExport'>> {
  const note = noted.safeParse(holder).data?.kasane;
  return note ? { ...note, isExport: true } : {};
}

/** The note as text to append to a comment. */
export function commentOf({ armSpacing, madeFor }: ExportNote): string {
  const spacing = armSpacing ? ` (Kasane arm spacing ${armSpacing.toFixed(3)})` : '';
  return madeFor === undefined ? spacing : `${spacing} (Kasane skeleton ${madeFor.toFixed(6)})`;
}

export function readComment(source: string): ExportNote {
  const degrees = /\(Kasane arm spacing (-?\d+\.\d+)\)/.exec(source)?.[1];
  const skeleton = /\(Kasane skeleton (-?\d+\.\d+)\)/.exec(source)?.[1];
  return {
    ...(degrees && { armSpacing: Number(degrees) }),
    ...(skeleton && { madeFor: Number(skeleton) }),
  };
}
