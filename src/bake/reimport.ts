import { createCharacter, createLayer, createStrip } from '../project/create';
import { compileCharacter, type Evaluator } from '../runtime/evaluator';
import { bindMotion, createLibrary, type LoadedFile, memoryHost } from '../runtime/library';
import { bindOptions } from '../runtime/request';
import type { BakedFile, ExportModel } from './writer';

/** Imports a file through the normal path, from its bytes alone. */
export function reimport({ name, bytes }: BakedFile): Promise<LoadedFile> {
  return createLibrary(memoryHost(new Map([[name, bytes]])), { defersShapes: true }).load(name);
}

/** Plays a file's clip number `index` on the model: untrimmed, unfitted and with the authored root. */
export function replay(
  file: LoadedFile,
  index: number,
  { rig, settings = {} }: ExportModel,
): Pick<Evaluator, 'poseAt'> & { durationSeconds: number } {
  const strip = createStrip(1, { root: 'authored', clamp: true, fitBody: false });
  const motion = { file, settings: {}, clip: file.summary.clips[index] };
  const { clip } = bindMotion(motion, { rig, settings }, bindOptions(strip));
  const character = createCharacter('model', { layers: [createLayer(0, { strips: [strip] })] });
  const { poseAt } = compileCharacter(character, rig, () => clip);
  return { poseAt, durationSeconds: clip.durationSeconds };
}
