import { InterpolateDiscrete, NormalAnimationBlendMode } from 'three';
import type { Clip, Track } from '../../core/clip';
import { type Warning, warning } from '../../core/problem';
import { listNames, text } from '../../core/text';
import type { Asset } from '../asset';
import { creditLine } from '../credit-line';
import { readContainer } from '../gltf/container';
import { morphsByNode } from '../gltf/nodes';
import { describeExport } from '../gltf/write/write';
import { type Addresses, fbxAddresses, gltfAddresses } from './addresses';

type Model = Pick<Asset, 'format' | 'rig' | 'surface' | 'credits'>;

const GLTF_FORMATS: Model['format'][] = ['gltf', 'glb', 'vrm', 'vrma'];

const PROPERTIES = { rotation: 'quaternion', position: 'position', scale: 'scale' } as const;
const TYPES = {
  rotation: 'quaternion',
  position: 'vector',
  scale: 'vector',
  morph: 'number',
} as const;

export interface WrittenClipJson {
  bytes: Uint8Array;
  warnings: Warning[];
  /** The names under which a track was written: one for each object that it sets. */
  namesOf(track: Track): string[];
}

/**
 * Writes clips of linear or stepped tracks for `AnimationClip.parse`, under the names that three.js
 * gives the model's parts: one clip, or else a list. Expressions must be resolved to morph targets
 * first. A track for a node after the rig's last moves the mixer's own root.
 */
export async function writeClipJson(model: Model, clips: Clip[]): Promise<WrittenClipJson> {
  const { rig } = model;
  const warnings: Warning[] = [];
  const addresses = await addressesOf(model, warnings);
  const namesOf = ({ channel, target }: Track): string[] => {
    if (channel === 'gaze') return [];
    if (channel === 'morph') return addresses.morph(target);
    const path = target < rig.nodes.length ? addresses.node(target) : '';
    return path === undefined ? [] : [`${path}.${PROPERTIES[channel]}`];
  };
  const unreached = clips
    .flatMap(({ tracks }) => tracks)
    .filter((track) => track.channel !== 'gaze' && namesOf(track).length === 0)
    .map(({ channel, target }) => {
      return (channel === 'morph' ? rig.morphs : rig.nodes)[target].name || `#${target}`;
    });
  if (unreached.length > 0) {
    warnings.push(
      warning(
        'tracks-not-carried',
        text`three.js has no name of its own for these parts, so their tracks are left out. GLB keeps them: ${listNames([...new Set(unreached)])}.`,
      ),
    );
  }
  const written = clips.map((clip) => writeClip(clip, namesOf, creditLine(model.credits)));
  const json = written.length === 1 ? written[0] : `[${written.join(',')}]`;
  return { bytes: new TextEncoder().encode(json), warnings, namesOf };
}

function writeClip(clip: Clip, namesOf: (track: Track) => string[], copyright?: string): string {
  const tracks = clip.tracks.flatMap((track) => {
    const { channel } = track;
    if (channel === 'gaze') return [];
    const keys = writeKeys(track);
    return namesOf(track).map((name) => ({ name, type: TYPES[channel], ...keys }));
  });
  const body = JSON.stringify({
    name: clip.name,
    duration: clip.durationSeconds,
    tracks,
    blendMode: NormalAnimationBlendMode,
    userData: copyright && JSON.stringify({ copyright }),
  });
  return `{"uuid":"${uuidOf(body)}",${body.slice(1)}`;
}

async function addressesOf(
  { format, rig, surface }: Model,
  warnings: Warning[],
): Promise<Addresses> {
  if (surface?.kind === 'gltf') {
    return gltfAddresses(readContainer(surface.glb).json, morphsByNode(rig.morphs));
  }
  if (surface && format === 'fbx') return fbxAddresses(rig, surface);
  // A glTF file with no mesh has no surface, but three.js loads its nodes all the same.
  if (!GLTF_FORMATS.includes(format)) {
    warnings.push(
      warning(
        'clip-needs-glb',
        text`three.js cannot load this model with its bones as they are. Export the character as GLB too, and play the clip on that.`,
      ),
    );
  }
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
