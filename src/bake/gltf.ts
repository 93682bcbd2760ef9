import { writeGltf } from '../formats/gltf/write/write';
import { makeKeyframes } from './keyframes';
import { within } from './progress';
import type { Writer } from './writer';

export function gltfWriter(extension: 'glb' | 'gltf'): Writer {
  return async (request) => {
    const { name, model, credits, options } = request;
    const binary = extension === 'glb';
    const compress = binary && options.compress === true;
    const { rig, clips, coverage, warnings, counts } = makeKeyframes(
      { ...request, onProgress: within(request.onProgress, 0, 0.85) },
      { quantize: compress },
    );
    const written = await writeGltf({ ...model, rig, credits }, clips, {
      binary,
      compress,
      animationOnly: options.animationOnly ?? false,
    });
    return {
      files: [{ name: `${name}.${extension}`, bytes: written.bytes }],
      warnings: [...warnings, ...written.warnings],
      counts,
      coverage,
    };
  };
}
