import { type Remote, transfer } from 'comlink';
import type { Finding } from '../analyze/quality/finding';
import type { FileTable } from '../project/file-table';
import type { Project } from '../project/schema';
import type { CompiledCharacter } from '../runtime/evaluator';
import { toChunks } from './chunks';
import type { Engine } from './engine';

/** The character at `index` of a project, as the page has compiled it. */
export interface MeasureRequest {
  project: Project;
  files: FileTable;
  index: number;
  compiled: CompiledCharacter;
  durationSeconds: number;
}

/** Sends a compiled character to a worker in chunks to be measured, while `isWanted` holds. */
export async function measureCharacter(
  engine: Remote<Engine>,
  { project, files, index, compiled, durationSeconds }: MeasureRequest,
  isWanted: () => boolean,
): Promise<Finding[]> {
  if (!isWanted()) return [];
  const { manifest, chunks } = toChunks(compiled);
  await engine.receiveManifest(manifest);
  for (const chunk of chunks) {
    await engine.receiveChunk(transfer(chunk, [chunk.buffer]));
    if (!isWanted()) return [];
  }
  await engine.setFiles(files);
  return engine.measure(durationSeconds, project, index);
}
