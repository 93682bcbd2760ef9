import { InterpolateDiscrete, NormalAnimationBlendMode } from 'three';
import type { Clip, Track } from '../../core/clip';
import { type Warning, warning } from '../../core/problem';
import { listNames, text } from '../../core/text';
import type { Asset } from '../asset';
import { readContainer } from '../gltf/container';
import { morphsByNode } from '../gltf/nodes';
import { describeExport } from '../gltf/write/write';
import { type Addresses, fbxAddresses, gltfAddresses } from './addresses';

type Model = Pick<Asset, 'format' | 'rig' | 'surface'>;

const PROPERTIES = { rotation: 'quaternion', position: 'position', scale: 'scale' } as const;
const TYPES = {
  rotation: 'quaternion',
  position: 'vector',
  scale: 'vector',
  morph: 'number',
} as const;

/**
 * Writes a clip of linear or stepped tracks for `AnimationClip.parse`, under the names that
 * three.js gives the model's parts. Expressions must be resolved to morph targets first.
 */
export async function writeClipJson(
  model: Model,
  clip: Clip,
): Promise<{ bytes: Uint8Array; warnings: Warning[] }> {
  const warnings: Warning[] = [];
  const addresses = await addressesOf(model, warnings);
  const unreached = new Set<string>();
  const tracks = clip.tracks.flatMap((track) => {
    const { channel, target } = track;
    if (channel === 'gaze') return [];
    const path = channel === 'morph' ? undefined : addresses.node(target);
    const names =
      channel === 'morph'
        ? addresses.morph(target)
        : path
          ? [`${path}.${PROPERTIES[channel]}`]
          : [];
    if (names.length === 0) {
      unreached.add(
        (channel === 'morph' ? model.rig.morphs : model.rig.nodes)[target].name || `#${target}`,
      );
    }
    const keys = writeKeys(track);
    return names.map((name) => ({ name, type: TYPES[channel], ...keys }));
  });
  if (unreached.size > 0) {
    warnings.push(
      warning(
        'tracks-not-carried',
        text`three.js has no name of its own for these parts, so their tracks are left out. GLB keeps them: ${listNames([...unreached])}.`,
      ),
    );
  }
  const body = {
    name: clip.name,
    duration: clip.durationSeconds,
    tracks,
    blendMode: NormalAnimationBlendMode,
  };
  const json = JSON.stringify({ uuid: uuidOf(JSON.stringify(body)), ...body });
  return { bytes: new TextEncoder().encode(json), warnings };
}

async function addressesOf(
  { format, rig, surface }: Model,
  warnings: Warning[],
): Promise<Addresses> {
  if (surface?.kind === 'gltf') {
    return gltfAddresses(readContainer(surface.glb).json, morphsByNode(rig.morphs));
  }
  if (surface && format === 'fbx') return fbxAddresses(rig, surface);
  warnings.push(
    warning(
      'clip-needs-glb',
      text`three.js cannot load this model with its bones as they are. Export the character as GLB too, and play the clip on that.`,
    ),
  );
  const { json, morphsByMeshNode } = await describeExport(rig, surface);
  return gltfAddresses(json, morphsByMeshNode);
}

function writeKeys({ times, values, interpolation }: Track): object {
  return {
    times: Array.from(times, shortest),
    values: Array.from(values, shortest),
    ...(interpolation === 'step' ? { interpolation: InterpolateDiscrete } : {}),
  };
}

/** A short decimal that three.js reads as the same float32. */
function shortest(value: number): number {
  const exact = Math.fround(value);
  for (let digits = 7; digits < 9; digits++) {
    const short = Number(exact.toPrecision(digits));
    if (Math.fround(short) === exact) return short;
  }
  return Number(exact.toPrecision(9));
}

/**
 * The mixer tells clips apart by uuid. This one is a hash of the content (after FNV-1a),
 * so that the same project always exports the same bytes.
 */
function uuidOf(content: string): string {
  const lanes = Uint32Array.of(0x811c9dc5, 1, 2, 3);
  for (let i = 0; i < content.length; i++) {
    const lane = i & 3;
    lanes[lane] = Math.imul(
      lanes[lane] ^ lanes[(lane + 3) & 3] ^ content.charCodeAt(i),
      0x01000193,
    );
  }
  const hex = Array.from(lanes, (lane) => lane.toString(16).padStart(8, '0')).join('');
  return hex.replace(/(.{8})(.{4}).(.{3}).(.{3})(.{12})/, '$1-$2-8$3-8$4-$5');
}
