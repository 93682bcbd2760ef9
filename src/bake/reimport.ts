import { createCharacter, createLayer, createStrip } from '../project/create';
import type { Strip } from '../project/schema';
import type { BoundClip } from '../rig/bound-clip';
import { compileCharacter, type Evaluator } from '../runtime/evaluator';
import { bindMotion, createLibrary, memoryHost } from '../runtime/library';
import { bindOptions } from '../runtime/request';
import type { BakedFile, ExportModel } from './writer';

/**
 * Imports files through the normal path, from their bytes alone. Returns a function that plays clip
 * number `clip` of each file on the model, back to back, untrimmed, unfitted and with the
 * authored root.
 */
export function reimportFiles(
  files: BakedFile[],
  { rig, settings = {} }: ExportModel,
): (clip: number) => Promise<Evaluator> {
  const host = memoryHost(new Map(files.map(({ name, bytes }) => [name, bytes])));
  const library = createLibrary(host, { defersShapes: true });
  return async (clip) => {
    const clips = new Map<Strip, BoundClip>();
    let start = 0;
    for (const { name } of files) {
      const file = await library.load(name);
      const strip = createStrip(clips.size + 1, {
        start,
        root: 'authored',
        clamp: true,
        fitBody: false,
      });
      const motion = { file, settings: {}, clip: file.summary.clips[clip] };
      const bound = bindMotion(motion, { rig, settings }, bindOptions(strip)).clip;
      clips.set(strip, bound);
      start += bound.durationSeconds;
    }
    const layers = [createLayer(0, { strips: [...clips.keys()] })];
    return compileCharacter(createCharacter('model', { layers }), rig, (strip) => clips.get(strip));
  };
}
