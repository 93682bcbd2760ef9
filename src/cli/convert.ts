import { availableParallelism } from 'node:os';
import type { BakeResult } from '../bake/options';
import { checkTexts, sizeText } from '../bake/report';
import { describe, InputError, type Warning } from '../base/problem';
import { listNames, render, text } from '../base/text';
import { createProject } from '../project/create';
import { createLibrary } from '../runtime/library';
import { loadCharacter } from '../runtime/load';
import { createGuard } from './convert-guard';
import { findInputs, type InputSearch } from './convert-inputs';
import { type JobResult, runJob } from './convert-job';
import { type PlacedJob, planOutputs } from './convert-outputs';
import { runInThreads } from './convert-pool';
import { OutputRecord } from './convert-record';
import { gatherSet } from './convert-set';
import { folderHost, realPath } from './files';
import type { ConvertFlags } from './flags';
import { createProgressBar, printCredits, printLines, printNote, printWarnings } from './terminal';
import { type OutputFile, writeOutputs } from './write-outputs';

export async function convert(given: string[], flags: ConvertFlags): Promise<void> {
  // Load the model first, so that a bad one gives one error and not one for each motion.
  const library = createLibrary(folderHost('.'), { defersShapes: true });
  const { model, warnings } = await loadCharacter(library, createProject(flags.model));
  const { summary } = await library.load(flags.model);
  const isModelATake = !summary.hasMesh && summary.clips.some(({ isPose }) => !isPose);
  const record = await OutputRecord.read(flags.output);
  const search = await findInputs(given, { ...flags, isModelATake }, record);
  const { inputs } = search;
  if (inputs.length === 0) {
    printSkipped(search);
    throw new InputError('no-motions', text`No motion files were found.`, given.join(', '));
  }
  printCredits(model.credits);
  const warn = createWarner();
  warn(warnings);

  const set = flags.set === undefined ? undefined : await gatherSet(library, inputs);
  for (const problem of set?.problems ?? []) printFailure(problem);
  if (set?.clips.length === 0) return;
  const { jobs, filesOf } = planOutputs(inputs, flags, set?.clips);
  const guard = createGuard(search, flags);
  const isSearched = search.folders.has(realPath(flags.output));
  async function save(job: PlacedJob, result: BakeResult): Promise<void> {
    const files = filesOf(job, result);
    for (const { path } of files) await guard(path);
    const sizes = await writeOutputs(isSearched ? [...files, record.with(files)] : files);
    printSaved(job, result, files, sizes);
  }

  const failures = new Map<PlacedJob, Warning>();
  const bar = createProgressBar();
  let done = 0;
  async function finish(job: PlacedJob, outcome: JobResult): Promise<void> {
    bar.clear();
    if ('problem' in outcome) failures.set(job, outcome.problem);
    else {
      warn(outcome.result.warnings, job.motion);
      await save(job, outcome.result).catch((error: InputError) =>
        failures.set(job, error.problem),
      );
    }
    bar.show(++done / jobs.length, `${done} of ${jobs.length}`);
  }

  bar.show(0, `0 of ${jobs.length}`);
  const threadCount = Math.min(flags.jobs ?? availableParallelism(), jobs.length);
  if (threadCount > 1) await runInThreads(jobs, threadCount, finish);
  else for (const job of jobs) await finish(job, await runJob(library, job));
  bar.clear();

  printSkipped(search);
  const failed = set && failures.size > 0 ? inputs.length : (set?.problems.length ?? failures.size);
  printNote(`Converted ${inputs.length - failed} of ${inputs.length}.`);
  for (const job of jobs) {
    const problem = failures.get(job);
    if (problem) printFailure(problem, job.motion);
  }
}

function printFailure(problem: Warning, motion = problem.file): void {
  printNote(`error: ${problem.file === motion ? '' : `${motion}: `}${describe(problem)}`);
  process.exitCode = 1;
}

function printSkipped({ others, outputs }: InputSearch): void {
  const list = (paths: string[]): string => render(listNames(paths));
  if (outputs.length > 0) printNote(`Skipped as output: ${list(outputs)}.`);
  if (others.length === 0) return;
  const count = others.length === 1 ? '1 file' : `${others.length} files`;
  printNote(`Skipped ${count} in no known motion format: ${list(others)}.`);
}

function printSaved(
  job: PlacedJob,
  result: BakeResult,
  files: OutputFile[],
  sizes: number[],
): void {
  const size = sizeText(files.reduce((sum, _, i) => sum + sizes[i], 0));
  const checks = checkTexts(result, job.options.clips !== undefined).map((line) => render(line));
  printNote([`${job.motion}: ${render(size)}.`, ...checks].join(' '));
  printLines(files.map(({ path }) => path));
}

/** Returns a function that prints each warning once. One that names no file is about the motion. */
function createWarner(): (warnings: Warning[], motion?: string) => void {
  const printed = new Set<string>();
  return (warnings, motion) => {
    const named = warnings.map((each) => ({ ...each, file: each.file ?? motion }));
    const fresh = named.filter((each) => !printed.has(describe(each)));
    for (const each of fresh) printed.add(describe(each));
    printWarnings(fresh);
  };
}
