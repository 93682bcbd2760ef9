import { EPSILON_SECONDS } from '../../base/time';
import { playedBy } from '../../project/cues/played';
import type { ClipSeconds } from '../../project/edits/find';
import type { Layer, Project, Strip } from '../../project/schema';
import { type ClipTiming, type Span, trimOf } from '../../project/spans';
import { stagePaths } from '../../project/stage';
import { type ClipSummary, clipOfStrip, type FileSummary } from '../../runtime/summary';

export type FileSummaries = Readonly<Record<string, FileSummary>>;

const UNKNOWN_CLIP_SECONDS = 1;

/** Clip lengths for one character. A missing clip gets a placeholder length, so it can be drawn. */
export function clipLengths(files: FileSummaries, model: string): ClipSeconds {
  return (strip) => clipOfStrip(files, model, strip) ?? placeholderTiming(strip);
}

/** Whether a span can repeat without a pop: it plays all of a cycle, or has been made into a loop. */
export function isClosedCycle(span: Span, clip: ClipSummary): boolean {
  const isWhole =
    span.in <= clip.calibrationSeconds + EPSILON_SECONDS &&
    span.out >= clip.durationSeconds - EPSILON_SECONDS;
  return (clip.isCycle && isWhole) || span.strip.seam > 0;
}

function placeholderTiming(strip: Strip): ClipTiming {
  const { in: from = 0, out = from + UNKNOWN_CLIP_SECONDS } = trimOf(strip);
  const startSeconds = Math.min(0, from, out > from ? 0 : out - UNKNOWN_CLIP_SECONDS);
  return { startSeconds, durationSeconds: out - startSeconds };
}

/** The project's models, motions, cameras, sounds and background, its characters first. */
export function pathsOf({ characters, files, cameras, sounds, stage }: Project): string[] {
  const strips = characters.flatMap(({ layers }) => playedBy(layers));
  return [
    ...new Set([
      ...characters.map(({ model }) => model),
      ...Object.keys(files),
      ...characters.flatMap(({ props }) => props.map(({ model }) => model)),
      ...[...strips, ...cameras, ...sounds].flatMap(({ file }) => file ?? []),
      ...stagePaths(stage),
    ]),
  ];
}

/** The layers of every character. */
export function allLayers({ characters }: Project): Layer[] {
  return characters.flatMap(({ layers }) => layers);
}
