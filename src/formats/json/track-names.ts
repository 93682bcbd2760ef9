import { type Warning, warning } from '../../base/problem';
import { listNames, text } from '../../base/text';
import type { Clip } from '../../rig/clip';
import type { Asset } from '../asset';
import { readContainer } from '../gltf/container';
import { morphsByNode } from '../gltf/nodes';
import { describeExport } from '../gltf/write/write';
import { type Addresses, fbxAddresses, gltfAddresses } from './addresses';
import { threeVrmTracks } from './three-vrm';
import { EXPRESSION_PREFIX } from './tracks';
import type { NamedTrack } from './write';

type TargetModel = Pick<Asset, 'format' | 'rig' | 'surface'>;

export type TrackNamer = (clip: Clip) => NamedTrack[];

const GLTF_FORMATS: TargetModel['format'][] = ['gltf', 'glb', 'vrm', 'vrma'];

const PROPERTIES = { rotation: 'quaternion', position: 'position', scale: 'scale' } as const;
const TYPES = {
  rotation: 'quaternion',
  position: 'vector',
  scale: 'vector',
  morph: 'number',
} as const;

/**
 * Returns a function that names a clip's linear or stepped tracks as three.js names the model's
 * parts, one for each object that a track sets. A track for a node past the rig's last moves the
 * mixer's root. Parts that cannot be addressed are reported in `warnings`.
 */
export async function createTrackNamer(
  model: TargetModel,
  warnings: Warning[],
): Promise<TrackNamer> {
  const { rig } = model;
  const addresses = await addressesOf(model, warnings);
  const namesOf = (channel: keyof typeof TYPES, target: number): string[] => {
    if (channel === 'morph') {
      const { name, expression } = rig.morphs[target];
      return expression ? [`${EXPRESSION_PREFIX}${name}.weight`] : addresses.morph(target);
    }
    const path = target < rig.nodes.length ? addresses.node(target) : '';
    return path === undefined ? [] : [`${path}.${PROPERTIES[channel]}`];
  };
  return (clip) => {
    const unreached = new Set<string>();
    const tracks = clip.tracks.flatMap(({ channel, target, ...keys }): NamedTrack[] => {
      if (channel === 'gaze') return [];
      const names = namesOf(channel, target);
      const parts = channel === 'morph' ? rig.morphs : rig.nodes;
      if (names.length === 0) unreached.add(parts[target].name || `#${target}`);
      return names.map((name) => ({ name, type: TYPES[channel], ...keys }));
    });
    if (unreached.size > 0) {
      const what = text`three.js has no name of its own for these parts, so their tracks are left out. GLB keeps them: ${listNames([...unreached])}.`;
      warnings.push(warning('tracks-not-carried', what));
    }
    return rig.vrm ? [...tracks, ...threeVrmTracks(rig, clip, addresses)] : tracks;
  };
}

async function addressesOf(
  { format, rig, surface }: TargetModel,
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
