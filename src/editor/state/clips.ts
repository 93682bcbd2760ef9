import { EPSILON_SECONDS } from '../../base/time';
import { playedBy } from '../../project/cues/played';
import type { ClipSeconds } from '../../project/edits/find';
import type { Layer, Project, Strip } from '../../project/schema';
import type { ClipTiming, Span } from '../../project/spans';
import { type ClipSummary, clipOfStrip, type FileSummary } from '../../runtime/summary';

export type Files = Readonly<Record<string, FileSummary>>;

const UNKNOWN_CLIP_SECONDS = 1;

/** Clip lengths for one character. A clip that is not there still gets a length, to be drawn by. */
export function clipLengths(files: Files, model: string): ClipSeconds {
  return (strip) => clipOfStrip(files, model, strip) ?? standIn(strip);
}

/** Whether a span can repeat without a pop: it plays all of a cycle, or has been made into a loop. */
export function isClosedCycle(span: Span, clip: ClipSummary): boolean {
  const isWhole =
    span.in <= clip.calibrationSeconds + EPSILON_SECONDS &&
    span.out >= clip.durationSeconds - EPSILON_SECONDS;
  return (clip.isCycle && isWhole) || span.strip.seam > 0;
}

function standIn({ in: from = 0, out = from + UNKNOWN_CLIP_SECONDS }: Strip): ClipTiming {
  const startSeconds = Math.min(0, from, out > from ? 0 : out - UNKNOWN_CLIP_SECONDS);
  return { startSeconds, durationSeconds: out - startSeconds };
}

/** The project's models, motions, cameras and sounds, its characters first. */
export function pathsOf({ characters, files, cameras, sounds }: Project): string[] {
  const strips = characters.flatMap(({ layers }) => playedBy(layers));
  return [
    ...new Set([
      ...characters.map(({ model }) => model),
      ...Object.keys(files),
      ...characters.flatMap(({ props }) => props.map(({ model }) => model)),
      ...[...strips, ...cameras, ...sounds].flatMap(({ file }) => file ?? []),
    ]),
  ];
}

/** The layers of every character. */
export function allLayers({ characters }: Project): Layer[] {
  return characters.flatMap(({ layers }) => layers);
}
