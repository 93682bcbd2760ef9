import { Logger, WebIO } from '@gltf-transform/core';
import { dedup, resample } from '@gltf-transform/functions';
import { bake } from '../bake/bake';
import type { BakeOptions } from '../bake/options';
import { frameTimes } from '../base/time';
import { readAsset } from '../formats/table';
import { WIDTH } from '../rig/clip';
import { loadCharacter } from '../runtime/load';
import { corpusLibrary, projectOf } from './library';
import { worstErrorMm } from './playback';
import { loadInThree, playInThree } from './three-gltf';

/** A whole animation-only GLB, and its worst error as three.js plays it. */
export interface Measured {
  bytes: number;
  errorMm: number;
}

interface SizeTrial {
  /** The size of every frame of the animated channels as raw float32. */
  movingFloatBytes: number;
  ours(options: Partial<BakeOptions>): Promise<Measured>;
  /** Our unreduced file after gltf-transform's `resample`, with equal accessors shared. */
  resampled(tolerance: number): Promise<Measured>;
}

/** Sets up the comparison of file sizes on a real dance, with physics off. */
export async function sizeTrial(): Promise<SizeTrial> {
  const strips = [{ file: 'motions/vmd/wavefile_v2.vmd', root: 'authored' as const }];
  const project = projectOf('models/gene/Gene_light.pmx', [{ strips }]);
  const { evaluator, durationSeconds } = await loadCharacter(corpusLibrary(), project);
  const common = { format: 'glb', name: 'Dance', animationOnly: true, physics: false } as const;
  const baked = async (options: Partial<BakeOptions>): Promise<Uint8Array> =>
    (await bake(corpusLibrary(), project, { ...common, ...options })).files[0].bytes;
  async function measure(glb: Uint8Array): Promise<Measured> {
    const { scene, nodes, animations } = await loadInThree(glb);
    const show = playInThree(scene, animations[0]);
    const errorMm = worstErrorMm(evaluator, nodes, show, frameTimes(durationSeconds, project.fps));
    return { bytes: glb.length, errorMm };
  }

  const full = await baked({});
  const moving = (await readAsset(full, 'Dance.glb')).clips[0].tracks.filter(
    ({ channel, values }) =>
      values.some((value, i) => Math.abs(value - values[i % WIDTH[channel]]) > 1e-6),
  );
  const io = new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT));
  return {
    movingFloatBytes: moving.reduce((sum, { values }) => sum + values.byteLength, 0),
    ours: async (options) => measure(await baked(options)),
    async resampled(tolerance) {
      const document = await io.readBinary(full);
      await document.transform(resample({ tolerance }), dedup());
      return measure(await io.writeBinary(document));
    },
  };
}
