import type { PlayedRange } from '../analyze/beat/accents';
import type { Finding } from '../analyze/quality/finding';
import type { Sound } from '../media/sound/sound';
import type { Tempo } from '../media/sound/tempo';
import type { LipSyncOptions } from '../media/voice/lip-sync';
import type { Advice } from '../project/edits/make-loop';
import type { JoinOptions } from '../project/edits/smart-join';
import type { Id, Project } from '../project/schema';
import type { MorphCurves } from '../rig/face/curves';
import type { Place } from '../rig/place';
import { createEvaluator } from '../runtime/evaluator';
import type { Library } from '../runtime/library';
import type { RemedyAdvice } from '../runtime/remedy-advice';
import { ChunkAssembler, type ChunkManifest } from './chunks';

/** The engine's calls for joining and timing strips, making loops, lip-sync and checking quality. */
export interface AnalysisApi {
  adviseJoin(project: Project, id: Id): Promise<JoinOptions>;
  adviseLoop(project: Project, id: Id): Promise<Advice>;
  adviseTravel(project: Project, id: Id): Promise<Advice>;
  adviseRemedy(project: Project, index: number, finding: Finding): Promise<RemedyAdvice>;
  lipSync(sound: Sound, options: LipSyncOptions): Promise<MorphCurves | undefined>;
  adviseMeetings(project: Project, index: number, ids: Id[]): Promise<[Id, Place][]>;
  findAccents(project: Project, id: Id, range: PlayedRange): Promise<number[]>;
  findTempo(sound: Sound): Promise<Tempo | undefined>;
  receiveManifest(manifest: ChunkManifest): void;
  receiveChunk(chunk: Float32Array): void;
  /**
   * Measures the compiled character that was just received, then drops it. Its mesh and the sources
   * of its motions are read from the files of the project, in which it is at `index`.
   */
  measure(durationSeconds: number, project: Project, index: number): Promise<Finding[]>;
}

export function createAnalysisApi(library: Library): AnalysisApi {
  const advisers = () => import('../runtime/advice');
  let assembler: ChunkAssembler | undefined;
  return {
    adviseJoin: async (project, id) =>
      (await import('../runtime/join-advice')).adviseJoin(library, project, id),
    adviseLoop: async (project, id) => (await advisers()).adviseLoop(library, project, id),
    adviseTravel: async (project, id) => (await advisers()).adviseTravel(library, project, id),
    adviseRemedy: async (...request) =>
      (await import('../runtime/remedy-advice')).adviseRemedy(library, ...request),
    lipSync: async (...request) => (await import('../media/voice/lip-sync')).lipSync(...request),
    adviseMeetings: async (...request) =>
      (await import('../runtime/medley-advice')).adviseMeetings(library, ...request),
    findAccents: async (...request) => (await advisers()).accentsOf(library, ...request),
    findTempo: async (sound) => (await import('../media/sound/tempo')).findTempo(sound),
    receiveManifest(manifest) {
      assembler = new ChunkAssembler(manifest);
    },
    receiveChunk: (chunk) => assembler?.add(chunk),
    async measure(seconds, project, index) {
      if (!assembler?.isWhole) throw new Error('There is no whole compiled character to measure.');
      const evaluator = createEvaluator(assembler.compiled);
      assembler = undefined;
      const { checkCharacter } = await import('../runtime/check');
      return checkCharacter(library, project, index, evaluator, seconds);
    },
  };
}
