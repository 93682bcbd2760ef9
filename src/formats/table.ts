import { checkLimit } from '../base/limits';
import { blame, blaming, InputError } from '../base/problem';
import { text } from '../base/text';
import type { Clip } from '../rig/clip';
import type { Asset, AssetReader, FormatName, ReadContext } from './asset';
import { markCalibration } from './calibration';
import { checkExtent } from './extent';
import { startOnFirstKey } from './first-key';
import { skinningOf } from './skinning';
import { sniffFormat } from './sniff';

interface ImportFormatInfo {
  label: string;
  /** Whether it has only keys, with no range or frame 0 to say where a clip starts. */
  startsOnFirstKey?: boolean;
  /** Readers load on demand, so that a page downloads only those that it uses. */
  reader(): Promise<AssetReader>;
}

const gltf = async (): Promise<AssetReader> => (await import('./gltf/read')).readGltf;

/** Keyed by file extension, without the dot. */
export const FORMATS: Record<FormatName, ImportFormatInfo> = {
  vrm: { label: 'VRM', startsOnFirstKey: true, reader: gltf },
  vrma: { label: 'VRMA', startsOnFirstKey: true, reader: gltf },
  glb: { label: 'GLB', startsOnFirstKey: true, reader: gltf },
  gltf: { label: 'glTF', startsOnFirstKey: true, reader: gltf },
  pmx: { label: 'PMX', reader: async () => (await import('./pmx/read')).readPmx },
  pmd: { label: 'PMD', reader: async () => (await import('./pmd/read')).readPmd },
  vmd: { label: 'VMD', reader: async () => (await import('./vmd/read')).readVmd },
  vpd: { label: 'VPD', reader: async () => (await import('./vpd/read')).readVpd },
  fbx: { label: 'FBX', reader: async () => (await import('./fbx/read')).readFbx },
  dae: { label: 'COLLADA', reader: async () => (await import('./dae/read')).readDae },
  bvh: { label: 'BVH', reader: async () => (await import('./bvh/read')).readBvh },
  json: {
    label: 'AnimationClip JSON',
    startsOnFirstKey: true,
    reader: async () => (await import('./json/read')).readClipJson,
  },
};

/** The format that a file's extension implies. A script may hold an AnimationClip. */
export function formatOfName(name: string): FormatName | undefined {
  const extension = name.slice(name.lastIndexOf('.') + 1).toLowerCase();
  if (extension === 'js') return 'json';
  return Object.hasOwn(FORMATS, extension) ? (extension as FormatName) : undefined;
}

const NO_OTHER_FILES: ReadContext = { resolve: async () => undefined };

/**
 * Reads a model or a motion. The content decides the format. If it is not recognised, the extension
 * picks the reader that reports the error. Bad input throws an `InputError` naming `name`.
 */
export async function readAsset(
  bytes: Uint8Array,
  name: string,
  context: ReadContext = NO_OTHER_FILES,
): Promise<Asset> {
  if (bytes.length === 0) throw new InputError('empty', text`The file is empty.`, name);
  blaming(name, () => checkLimit('fileBytes', bytes.length));
  const format = sniffFormat(bytes) ?? formatOfName(name);
  if (!format) {
    const known = Object.values(FORMATS)
      .map(({ label }) => label)
      .join(', ');
    throw new InputError('unsupported', text`Unsupported format. Kasane reads ${known}.`, name);
  }
  const read = await FORMATS[format].reader();
  try {
    const asset = await read(bytes, context);
    checkLimit('bones', asset.rig.bones.length);
    checkLimit('morphs', asset.rig.morphs.length);
    if (FORMATS[format].startsOnFirstKey) asset.clips = asset.clips.map(startOnFirstKey);
    for (const clip of asset.clips) {
      checkLimit('seconds', clip.durationSeconds);
      clip.durationSeconds = endOnFrame(clip);
    }
    checkExtent(asset);
    if (asset.surface?.kind === 'mesh' && !asset.rig.mmd)
      asset.skinning = skinningOf(asset.surface);
    asset.warnings.push(...markCalibration(asset));
    return asset;
  } catch (error) {
    throw blame(error, name);
  }
}

/** Snaps a duration that was rounded, at worst to four decimals, back to its last frame. */
function endOnFrame({ durationSeconds, fps }: Clip): number {
  const frame = Math.round(durationSeconds * fps) / fps;
  return frame > 0 && Math.abs(frame - durationSeconds) <= 6e-5 ? frame : durationSeconds;
}
