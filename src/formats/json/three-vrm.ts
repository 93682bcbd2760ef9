import { Matrix4, Quaternion, Vector3 } from 'three';
import { frameTimes } from '../../base/time';
import { NORMALISED } from '../../bind/fit/bare-clip';
import { inOtherAxes } from '../../bind/fit/bone-axes';
import { type Clip, movesNode, type Track } from '../../rig/clip';
import { chainsTo, type Rig } from '../../rig/rig';
import { roleEntries } from '../../rig/roles';
import { createWorld, parentEntry, worldMatrix, worldPosition } from '../../rig/world';
import { forEachWorld } from '../../solve/clip-frames';
import type { Addresses } from './addresses';
import type { NamedTrack } from './write';

/**
 * three-vrm's `update` overwrites a VRM's humanoid bones from its normalised copies of them. These
 * tracks give the copies the motion that `clip` has on the bones themselves.
 */
export function threeVrmTracks(model: Rig, clip: Clip, addresses: Addresses): NamedTrack[] {
  // three-vrm works in the file's own space.
  const rig: Rig = { ...model, space: { metresPerUnit: 1, rotation: [0, 0, 0, 1] } };
  const rest = createWorld(rig);
  const frames = frameTimes(clip.durationSeconds, clip.fps);
  return roleEntries(rig.roles).flatMap(([role, node]): NamedTrack[] => {
    const path = addresses.node(node);
    const tracks = clip.tracks.filter((track) => movesNode(track) && track.target === node);
    const chain = role === 'hips' ? chainsTo(rig, [node]) : [node];
    const movers = clip.tracks.filter((track) => movesNode(track) && chain.includes(track.target));
    if (path === undefined || movers.length === 0) return [];
    if (path.endsWith(']')) return matrixTracks(rig, node, tracks, frames, path);

    const name = NORMALISED + path;
    const parent = new Quaternion();
    worldMatrix(rest, parentEntry(rig, node)).decompose(new Vector3(), parent, new Vector3());
    const own = new Quaternion(...rig.nodes[node].rotation);
    const turns = tracks
      .filter(({ channel }) => channel === 'rotation')
      .map((track) => ({ ...normalised(track, parent, own, name), role }));
    const placers = movers.filter((track) => track.target !== node || track.channel === 'position');
    if (role !== 'hips' || placers.length === 0) return turns;
    const times = placers.every(({ target }) => target === node) ? placers[0].times : frames;
    const values = new Float32Array(3 * times.length);
    forEachWorld(rig, placers, chain, times, (world, key) => {
      worldPosition(world, node).toArray(values, 3 * key);
    });
    return [
      ...turns,
      { name: `${name}.position`, type: 'vector', role, times, values, interpolation: 'linear' },
    ];
  });
}

/** three-vrm sets a bone to P⁻¹ · N · P · R: N is its copy, P its parent's rest and R its own. */
function normalised(track: Track, parent: Quaternion, rest: Quaternion, name: string): NamedTrack {
  const values = inOtherAxes(parent, track.values, parent.clone().multiply(rest).invert());
  return { ...track, name: `${name}.quaternion`, type: 'quaternion', values };
}

/**
 * The copies of unnamed bones all share one name, so no track can address them. Such a bone has its
 * matrix keyed on every frame instead, with `matrixAutoUpdate` off so that `update` has no effect.
 */
function matrixTracks(
  rig: Rig,
  node: number,
  tracks: Track[],
  times: Float64Array,
  path: string,
): NamedTrack[] {
  const values = new Float32Array(16 * times.length);
  const alone = { ...rig, nodes: rig.nodes.map((each) => ({ ...each, parent: -1 })) };
  const matrix = new Matrix4();
  forEachWorld(alone, tracks, [node], times, (world, key) => {
    worldMatrix(world, node, matrix).toArray(values, 16 * key);
  });
  const off = { times: times.subarray(0, 1), values: Float32Array.of(0) };
  return [
    { name: `${path}.matrixAutoUpdate`, type: 'bool', interpolation: 'step', ...off },
    { name: `${path}.matrix`, type: 'vector', interpolation: 'linear', times, values },
  ];
}
