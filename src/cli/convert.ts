import { availableParallelism } from 'node:os';
import { basename, dirname, extname, join, relative, resolve } from 'node:path';
import { createNamer } from '../bake/cuts';
import { EXPORT_FORMATS } from '../bake/formats';
import type { BakeResult } from '../bake/options';
import { checkTexts, sizeText } from '../bake/report';
import { describe, InputError, type Warning } from '../core/problem';
import { render, text } from '../core/text';
import { createProject } from '../project/create';
import { createLibrary } from '../runtime/library';
import { loadCharacter } from '../runtime/load';
import { type ConvertFlags, toBakeOptions } from './bake-flags';
import { findInputs, type Input } from './convert-inputs';
import { type ConvertJob, type Outcome, runJob } from './convert-job';
import { runInThreads } from './convert-pool';
import { folderHost, type OutputFile, writeOutputs } from './files';
import { createProgressBar, printCredits, printLines, printNote, printWarnings } from './terminal';

interface PlacedJob extends ConvertJob {
  /** Where its output goes, below the output folder. */
  folder: string;
}

export async function convert(given: string[], flags: ConvertFlags): Promise<void> {
  const inputs = await findInputs(given, [flags.model, flags.output]);
  if (inputs.length === 0) {
    throw new InputError('no-motions', text`No motion files were found.`, given.join(', '));
  }
  // A model that cannot be used is one message, and not one for each motion.
  const library = createLibrary(folderHost('.'));
  const { model, warnings } = await loadCharacter(library, createProject(flags.model));
  printCredits(model.credits);
  const warn = createWarner();
  warn(warnings);

  const { jobs, filesOf } = planOutputs(inputs, flags);
  const failures = new Map<PlacedJob, Warning>();
  const bar = createProgressBar();
  let done = 0;
  async function finish(job: PlacedJob, outcome: Outcome): Promise<void> {
    bar.clear();
    if ('problem' in outcome) failures.set(job, outcome.problem);
    else {
      warn(outcome.result.warnings, job.motion);
      await save(job, outcome.result, filesOf(job, outcome.result)).catch((error: InputError) =>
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

  printNote(`Converted ${jobs.length - failures.size} of ${jobs.length}.`);
  for (const job of jobs) {
    const problem = failures.get(job);
    if (!problem) continue;
    printNote(`error: ${problem.file === job.motion ? '' : `${job.motion}: `}${describe(problem)}`);
    process.exitCode = 1;
  }
}

/** Names the outputs in the order of the inputs, so that none replaces another, or an input. */
function planOutputs(
  inputs: Input[],
  flags: ConvertFlags,
): { jobs: PlacedJob[]; filesOf(job: PlacedJob, result: BakeResult): OutputFile[] } {
  const extension = `.${EXPORT_FORMATS[flags.to].extension}`;
  const claim = createNamer();
  for (const path of [flags.model, ...inputs.map((input) => input.path)]) {
    if (extname(path).toLowerCase() !== extension) continue;
    claim(relative(resolve(flags.output), resolve(path)).slice(0, -extension.length));
  }
  const options = { ...toBakeOptions(flags), format: flags.to };
  const jobs = inputs.map(({ path, name }): PlacedJob => {
    const free = claim(name);
    const own = { ...options, name: basename(free) };
    return { model: flags.model, motion: path, options: own, folder: dirname(free) };
  });
  return {
    jobs,
    filesOf: ({ folder, options: { name: planned } }, { files }) =>
      files.map(({ name, bytes }) => {
        // A file for each clip, or numbered parts, have names that could not be known beforehand.
        const wished = join(folder, name.slice(0, -extension.length));
        const free = name === planned + extension ? wished : claim(wished);
        return { path: join(flags.output, free + extension), bytes };
      }),
  };
}

async function save(job: PlacedJob, result: BakeResult, files: OutputFile[]): Promise<void> {
  await writeOutputs(files);
  const size = sizeText(files.reduce((sum, { bytes }) => sum + bytes.length, 0));
  const checks = checkTexts(result).map((line) => render(line));
  printNote([`${job.motion}: ${render(size)}.`, ...checks].join(' '));
  printLines(files.map(({ path }) => path));
}

/** Returns a function that prints warnings, each once. Those that name no file are the motion's. */
function createWarner(): (warnings: Warning[], motion?: string) => void {
  const printed = new Set<string>();
  return (warnings, motion) => {
    const named = warnings.map((each) => ({ ...each, file: each.file ?? motion }));
    const fresh = named.filter((each) => !printed.has(describe(each)));
    for (const each of fresh) printed.add(describe(each));
    printWarnings(fresh);
  };
}
