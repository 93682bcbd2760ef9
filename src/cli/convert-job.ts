import { bake, bakeMotion } from '../bake/bake';
import type { BakeOptions, BakeResult } from '../bake/options';
import { blame, type Warning } from '../base/problem';
import { createProject } from '../project/create';
import type { Library } from '../runtime/library';
import { collectIfGrown } from './collect';

/** One motion to convert, as plain data that can be posted to a thread. */
export interface ConvertJob {
  model: string;
  /** Its file, or the name of the set that `options` lists. */
  motion: string;
  options: BakeOptions;
}

export type JobResult = { result: BakeResult } | { problem: Warning };

/** Never throws. The library keeps the model for the next job, and forgets the motion. */
export async function runJob(library: Library, job: ConvertJob): Promise<JobResult> {
  try {
    const options = { ...job.options, forgetsMotions: true };
    const baked = options.clips
      ? bake(library, createProject(job.model), options, collectIfGrown)
      : bakeMotion(library, job, options, collectIfGrown);
    return { result: await baked };
  } catch (error) {
    return { problem: blame(error, job.motion).problem };
  } finally {
    if (job.motion !== job.model) library.forget(job.motion);
  }
}
