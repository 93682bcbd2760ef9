import { describe, InputError, type Warning } from '../core/problem';
import { render, text } from '../core/text';
import type { Asset, Credits } from '../formats/asset';
import { hasCredits } from './credits';
import { createNamer, planCuts } from './cuts';
import { EXPORT_FORMATS } from './formats';
import type { BakeOptions, BakeResult, Deviation } from './options';
import { type OnProgress, stepOf, within } from './progress';
import { readBack } from './read-back';
import { type Actor, createTake } from './take';
import type { Count, Take } from './writer';
import { WRITERS } from './writers';

/** A character and what it does. */
export interface Performance {
  /** Its rig is the performer's. */
  model: Pick<Asset, 'format' | 'rig' | 'surface' | 'credits'>;
  performer: Actor;
  durationSeconds: number;
  fps: number;
}

const MOST_FPS = 1000;

/** Cuts a performance into takes, writes them, and checks the files by reading them back. */
export async function exportPerformance(
  { model, performer, durationSeconds, fps }: Performance,
  options: BakeOptions,
  onProgress: OnProgress = () => {},
): Promise<BakeResult> {
  const format = EXPORT_FORMATS[options.format];
  const { toleranceMm = 0 } = options;
  checkNumbers(fps, toleranceMm);
  onProgress(0);
  const warnings: Warning[] = [];
  const timing = { fps: format.fps ?? fps, fixedRate: format.fixedRate };
  const takes = planCuts(options, durationSeconds, warnings).map((cut) =>
    createTake(performer, cut, timing),
  );

  const write = await WRITERS[options.format]();
  const credits = settleCredits(model.credits, options.credits);
  const toleranceMetres = format.reduces ? toleranceMm / 1000 : 0;
  const groups = groupTakes(options.name, takes, format.severalClips);
  const parts = [];
  for (const [index, group] of groups.entries()) {
    const report = stepOf(onProgress, index, groups.length);
    const request = { ...group, model, credits, toleranceMetres, options };
    const written = await write({ ...request, onProgress: within(report, 0, 0.75) });
    const read = await readBack(written, group.takes, toleranceMetres, within(report, 0.75, 1));
    warnings.push(...written.warnings, ...read.warnings);
    parts.push({ files: written.files, counts: written.counts, ...read });
  }
  onProgress(1);
  return {
    files: parts.flatMap(({ files }) => files),
    warnings: [...new Map(warnings.map((each) => [describe(each), each])).values()],
    counts: sumCounts(parts.flatMap(({ counts }) => counts)),
    worstBone: worstOf(parts.flatMap(({ bones }) => bones)),
    worstMorph: worstOf(parts.flatMap(({ morphs }) => morphs)),
    credits,
  };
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

function settleCredits(found?: Credits, given: Partial<Credits> = {}): Credits | undefined {
  const { title = found?.title, authors = found?.authors ?? [], terms = found?.terms } = given;
  const credits = { title, authors, terms };
  return hasCredits(credits) ? credits : undefined;
}

/** The takes of each file, and its name. */
function groupTakes(
  name: string,
  takes: Take[],
  together = false,
): { name: string; takes: Take[] }[] {
  if (together || takes.length === 1) return [{ name, takes }];
  const nameOf = createNamer();
  return takes.map((take) => ({
    name: nameOf(`${name}_${take.name.replace(/[\\/:*?"<>|\p{Cc}]/gu, '_')}`),
    takes: [take],
  }));
}

function sumCounts(counts: Count[]): Count[] {
  const sums = new Map<string, Count>();
  for (const { label, value } of counts) {
    sums.set(render(label), { label, value: value + (sums.get(render(label))?.value ?? 0) });
  }
  return [...sums.values()];
}

function worstOf(deviations: Deviation[]): Deviation | undefined {
  return deviations.toSorted((a, b) => b.error - a.error).at(0);
}
