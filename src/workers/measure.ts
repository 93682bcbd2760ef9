import { type Remote, transfer } from 'comlink';
import type { Finding } from '../analyze/quality/finding';
import type { CompiledCharacter } from '../runtime/evaluator';
import type { AnalysisApi } from './analysis';
import { toChunks } from './chunks';

/** Sends a compiled character to a worker in chunks to be measured, while `isWanted` holds. */
export async function measureCharacter(
  engine: Remote<AnalysisApi>,
  compiled: CompiledCharacter,
  durationSeconds: number,
  isWanted: () => boolean,
): Promise<Finding[]> {
  if (!isWanted()) return [];
  const { manifest, chunks } = toChunks(compiled);
  await engine.receiveManifest(manifest);
  for (const chunk of chunks) {
    await engine.receiveChunk(transfer(chunk, [chunk.buffer]));
    if (!isWanted()) return [];
  }
  return engine.measure(durationSeconds);
}
