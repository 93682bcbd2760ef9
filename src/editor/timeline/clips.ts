import type { ClipSeconds } from '../../project/edits/find';
import { clipOfStrip, type FileSummary } from '../../runtime/summary';

export type Files = Readonly<Record<string, FileSummary>>;

const UNKNOWN_CLIP_SECONDS = 1;

/** Clip lengths for one character. A clip that is not there still gets a length, to be drawn by. */
export function clipLengths(files: Files, model: string): ClipSeconds {
  return (strip) =>
    clipOfStrip(files, model, strip)?.durationSeconds ??
    strip.out ??
    strip.in + UNKNOWN_CLIP_SECONDS;
}
