import type { Clip, Track } from '../core/clip';
import { checkLimit } from '../core/limits';
import { InputError, type Warning, warning } from '../core/problem';
import type { Rig } from '../core/rig';
import { text } from '../core/text';
import type { Asset } from '../formats/asset';
import type { Performer } from '../runtime/performer';
import { resolveFaces } from './faces';
import { EXPORT_FORMATS, type ExportFormat } from './formats';
import type { BakeOptions, BakeResult } from './options';
import { reduceKeys } from './reduce';
import { exportTimes, samplePoses } from './sample';

/** A character and what it does. */
export interface Performance {
  /** Its rig is the performer's. */
  model: Pick<Asset, 'format' | 'rig' | 'surface' | 'credits'>;
  performer: Pick<Performer, 'rig' | 'keyed' | 'poseAt'>;
  durationSeconds: number;
  fps: number;
}

type Writer = (
  model: Performance['model'],
  clip: Clip,
  options: BakeOptions,
) => Promise<{ bytes: Uint8Array; warnings: Warning[] }>;

const gltf: Writer = async (model, clip, { format, animationOnly = false }) => {
  const { writeGltf } = await import('../formats/gltf/write/write');
  return writeGltf(model, [clip], { binary: format === 'glb', animationOnly });
};

const WRITERS: Record<ExportFormat, Writer> = {
  glb: gltf,
  gltf,
  json: async (model, clip) => (await import('../formats/json/write')).writeClipJson(model, clip),
};

const MOST_FPS = 1000;

/** Samples a performance, reduces its keys if asked to, and writes it. */
export async function exportPerformance(
  { model, performer, durationSeconds, fps }: Performance,
  options: BakeOptions,
  onProgress: (done01: number) => void = () => {},
): Promise<BakeResult> {
  const { format, name, toleranceMm } = options;
  checkLimit('seconds', durationSeconds);
  if (!(fps > 0 && fps <= MOST_FPS)) {
    throw new InputError(
      'bad-option',
      text`The frame rate must be above 0, and at most ${MOST_FPS}.`,
    );
  }
  if (toleranceMm !== undefined && !(toleranceMm >= 0 && Number.isFinite(toleranceMm))) {
    throw new InputError('bad-option', text`The tolerance must be 0 millimetres or more.`);
  }

  const warnings: Warning[] = [];
  const times = exportTimes(durationSeconds, fps);
  const sampled = samplePoses(performer, times, (done) => onProgress(0.5 * done));
  let tracks = resolveFaces(model, sampled, warnings);
  if (tracks.length === 0) {
    warnings.push(
      warning('nothing-moves', text`Nothing in the export moves: it holds the rest pose.`),
    );
    tracks = [holdRest(model.rig, times)];
  }
  if (toleranceMm) {
    tracks = reduceKeys(model.rig, tracks, toleranceMm / 1000, (done) =>
      onProgress(0.5 + 0.35 * done),
    );
  }
  onProgress(0.85);
  const written = await WRITERS[format](model, { name, durationSeconds, fps, tracks }, options);
  onProgress(1);
  return {
    files: [{ name: `${name}.${EXPORT_FORMATS[format].extension}`, bytes: written.bytes }],
    warnings: [...warnings, ...written.warnings],
  };
}

/** A clip with no track has no length, so a still one keys its first bone. */
function holdRest(rig: Rig, times: Float64Array): Track {
  const target = rig.bones[0] ?? 0;
  const { rotation } = rig.nodes[target];
  const values = new Float32Array(4 * times.length).map((_, i) => rotation[i % 4]);
  return { channel: 'rotation', target, times, values, interpolation: 'linear' };
}
