import { MOST_FPS } from '../base/limits';
import { describe, InputError, type Warning, warning } from '../base/problem';
import { render, text } from '../base/text';
import type { Credits } from '../formats/asset';
import type { Marker } from '../project/schema';
import type { Evaluator } from '../runtime/evaluator';
import { hasCredits } from './credits';
import { bakesPhysics, EXPORT_FORMATS } from './formats';
import { eventsFile } from './metadata';
import { createNamer, toFileName } from './names';
import type { BakeOptions, BakeResult, Deviation } from './options';
import { type OnProgress, stepOf, within } from './progress';
import { planRanges } from './ranges';
import { readBack } from './read-back';
import type { ExportPlan, PoseSource } from './segment';
import { SegmentBuilder } from './segment-builder';
import { checkExportSize } from './size';
import type { ExportCount, ExportModel, ExportSegment } from './writer';

/** A character and its motion. */
export interface ExportInput {
  /** Has the same rig as the evaluator. */
  model: ExportModel & { credits?: Credits };
  evaluator: PoseSource | Evaluator;
  durationSeconds: number;
  fps: number;
  /** The clip's name. Default: the export's name. */
  name?: string;
  /** Makes it loop, whatever the options say. */
  loop?: boolean;
  /** The project's. Those inside a clip become its events. */
  markers?: readonly Marker[];
  /** Warnings from loading. The export's own warnings are listed after them. */
  warnings?: Warning[];
}

/** The approximate share of an export's time that physics takes. */
const PHYSICS_SHARE = 0.7;

/**
 * Splits a character's motion into segments, writes them, and checks the files by reading them
 * back. Several inputs must share one model, and each makes its own clips.
 */
export async function runExport(
  input: ExportInput | ExportInput[],
  asked: BakeOptions,
  onProgress: OnProgress = () => {},
): Promise<BakeResult> {
  const options = withPreset(asked);
  const all = [input].flat();
  const format = EXPORT_FORMATS[options.format];
  const warnings = all.flatMap((each) => each.warnings ?? []);
  const { model } = all[0];
  const builder = new SegmentBuilder(
    bakesPhysics(options.format, options.physics),
    options.recording,
  );
  let share = 0;
  const simulating: OnProgress = (done) => {
    share = PHYSICS_SHARE;
    onProgress(share * done);
  };
  if (format.fps && options.fps !== undefined && options.fps !== format.fps) {
    warnings.push(warning('fixed-rate', text`${format.label} is always ${format.fps} fps.`));
  }
  onProgress(0);
  const nameOf = createNamer();
  const plans = all.map((each): ExportPlan => {
    const { evaluator, durationSeconds, fps, markers, name = options.name } = each;
    checkNumbers(fps, options.toleranceMm ?? 0);
    const ranges = planRanges(
      { ...options, name, loop: each.loop || options.loop },
      durationSeconds,
      warnings,
      nameOf,
    );
    return {
      evaluator,
      ranges,
      markers,
      timing: { fps: format.fps ?? fps, fixedRate: format.fixedRate },
    };
  });
  await checkExportSize(model, plans, options);
  try {
    for (const [index, plan] of plans.entries())
      await builder.add(plan, stepOf(simulating, index, plans.length));
    const writing = within(onProgress, share, 1);
    const result = await writeSegments(model, builder.segments, options, writing);
    warnings.push(...builder.warnings, ...result.warnings);
    onProgress(1);
    return { ...result, warnings: [...new Map(warnings.map((w) => [describe(w), w])).values()] };
  } finally {
    builder.dispose();
  }
}

async function writeSegments(
  model: ExportInput['model'],
  segments: ExportSegment[],
  options: BakeOptions,
  onProgress: OnProgress,
): Promise<BakeResult> {
  const format = EXPORT_FORMATS[options.format];
  const { toleranceMm = 0 } = options;
  const warnings: Warning[] = [];
  const write = await format.writer();
  const credits = mergeCredits(model.credits, options.credits);
  const toleranceMetres = format.reduces ? toleranceMm / 1000 : 0;
  const groups = groupSegments(options.name, segments, format.severalClips);
  const parts = [];
  for (const [index, group] of groups.entries()) {
    const report = stepOf(onProgress, index, groups.length);
    const request = { ...group, model, credits, toleranceMetres, options };
    const written = await write({ ...request, onProgress: within(report, 0, 0.75) });
    const read = await readBack(written, { ...request, onProgress: within(report, 0.75, 1) });
    warnings.push(...written.warnings, ...read.warnings);
    parts.push({ files: written.files, counts: written.counts, ...read });
  }
  return {
    files: [
      ...parts.flatMap(({ files }) => files),
      ...(format.eventsBeside ? [eventsFile(options.name, segments)] : []),
    ],
    warnings,
    counts: sumCounts(parts.flatMap(({ counts }) => counts)),
    worstBone: worstOf(parts.flatMap(({ bones }) => bones)),
    worstMorph: worstOf(parts.flatMap(({ morphs }) => morphs)),
    credits,
  };
}

/** Under a preset, root motion goes on the root node by default, and always for named ranges. */
function withPreset(options: BakeOptions): BakeOptions {
  if (!options.preset) return options;
  const ranges = options.ranges?.map((range) =>
    range.root === 'hips' ? { ...range, root: 'node' as const } : range,
  );
  return { ...options, root: options.root ?? 'node', ranges };
}

function checkNumbers(fps: number, toleranceMm: number): void {
  if (!(fps > 0 && fps <= MOST_FPS)) {
    throw new InputError(
      'bad-option',
      text`The frame rate must be above 0, and at most ${MOST_FPS}.`,
    );
  }
  if (!(toleranceMm >= 0 && Number.isFinite(toleranceMm))) {
    throw new InputError('bad-option', text`The tolerance must be 0 millimetres or more.`);
  }
}

function mergeCredits(found?: Credits, given: Partial<Credits> = {}): Credits | undefined {
  const { title = found?.title, authors = found?.authors ?? [], terms = found?.terms } = given;
  const credits = { title, authors, terms };
  return hasCredits(credits) ? credits : undefined;
}

/** Assigns the segments to files, and names each file. */
function groupSegments(
  name: string,
  segments: ExportSegment[],
  together = false,
): { name: string; segments: ExportSegment[] }[] {
  if (together || segments.length === 1) return [{ name, segments }];
  const nameOf = createNamer();
  return segments.map((segment) => ({
    name: nameOf(`${name}_${toFileName(segment.name)}`),
    segments: [segment],
  }));
}

function sumCounts(counts: ExportCount[]): ExportCount[] {
  const sums = new Map<string, ExportCount>();
  for (const { label, value } of counts) {
    sums.set(render(label), { label, value: value + (sums.get(render(label))?.value ?? 0) });
  }
  return [...sums.values()];
}

function worstOf(deviations: Deviation[]): Deviation | undefined {
  return deviations.toSorted((a, b) => b.error - a.error).at(0);
}
