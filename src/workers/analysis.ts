import type { Finding } from '../analyze/quality/finding';
import { measureQuality } from '../analyze/quality/measure';
import type { Advice } from '../project/edits/make-loop';
import type { JoinOptions } from '../project/edits/smart-join';
import type { Id, Project } from '../project/schema';
import { createEvaluator } from '../runtime/evaluator';
import type { Library } from '../runtime/library';
import { ChunkAssembler, type ChunkManifest } from './chunks';

/** The engine's calls for joining strips, making loops and checking quality. */
export interface AnalysisApi {
  adviseJoin(project: Project, id: Id): Promise<JoinOptions>;
  adviseLoop(project: Project, id: Id): Promise<Advice>;
  adviseTravel(project: Project, id: Id): Promise<Advice>;
  receiveManifest(manifest: ChunkManifest): void;
  receiveChunk(chunk: Float32Array): void;
  /**
   * Measures the compiled character that was just received, then drops it. It reads no files, so
   * any worker can do it.
   */
  measure(durationSeconds: number): Finding[];
}

export function createAnalysisApi(library: Library): AnalysisApi {
  const advisers = () => import('../runtime/advice');
  let assembler: ChunkAssembler | undefined;
  return {
    adviseJoin: async (project, id) =>
      (await import('../runtime/join-advice')).adviseJoin(library, project, id),
    adviseLoop: async (project, id) => (await advisers()).adviseLoop(library, project, id),
    adviseTravel: async (project, id) => (await advisers()).adviseTravel(library, project, id),
    receiveManifest(manifest) {
      assembler = new ChunkAssembler(manifest);
    },
    receiveChunk: (chunk) => assembler?.add(chunk),
    measure(seconds) {
      if (!assembler?.isWhole) throw new Error('There is no whole compiled character to measure.');
      const evaluator = createEvaluator(assembler.compiled);
      assembler = undefined;
      return measureQuality(evaluator, seconds);
    },
  };
}
