import { Quaternion } from 'three';
import { type Clip, movesNode, type Track } from '../rig/clip';
import type { Vec3 } from '../rig/math';
import { createNode, createRig, isWithin, type Rig } from '../rig/rig';
import { createWorld, worldMatrix, worldPosition } from '../rig/world';
import { GltfFile } from './gltf-file';

/** Changes to a skeleton that leave its joints where they were. Nodes keep their numbers and roles. */

interface RigWithClip {
  rig: Rig;
  clip: Clip;
}

/** Adds a leaf bone `share` of the way from a node to its first child. */
export function withLeaf(rig: Rig, parent: number, name: string, share: number): Rig {
  const child = rig.nodes.find((node) => node.parent === parent);
  const [x, y, z] = (child ?? rig.nodes[parent]).position;
  const leaf = createNode(name, parent, { position: [share * x, share * y, share * z] });
  return createRig([...rig.nodes, leaf], { roles: rig.roles });
}

/** Inserts a bone between `children` and their parent, at the parent's position. */
export function withLink(rig: Rig, children: number[], name: string): Rig {
  const link = createNode(name, rig.nodes[children[0]].parent);
  const nodes = rig.nodes.map((node, i) =>
    children.includes(i) ? { ...node, parent: rig.nodes.length } : node,
  );
  return createRig([...nodes, link], { roles: rig.roles });
}

/** Gives a bone a scale of `signs`, as riggers do to mirror a limb, and compensates below it. */
export function reflected({ rig, clip }: RigWithClip, top: number, signs: Vec3): RigWithClip {
  const isBelow = (node: number): boolean => node !== top && isWithin(rig, node, top);
  const [x, y, z] = signs;
  const factors = { position: signs, rotation: [y * z, x * z, x * y, 1], scale: [1, 1, 1] };
  const nodes = rig.nodes.map((node, i) => {
    if (!isBelow(i)) return i === top ? { ...node, scale: signs } : node;
    const [px, py, pz] = node.position.map((value, k) => value * signs[k]);
    const turn = new Quaternion().fromArray(node.rotation.map((v, k) => v * factors.rotation[k]));
    return { ...node, position: [px, py, pz] as Vec3, rotation: turn.toArray() };
  });
  const tracks = clip.tracks.map((track): Track => {
    if (!movesNode(track) || !isBelow(track.target)) return track;
    const by = factors[track.channel as keyof typeof factors];
    return { ...track, values: track.values.map((value, i) => value * by[i % by.length]) };
  });
  return { rig: { ...rig, nodes }, clip: { ...clip, tracks } };
}

/** A skeleton as a .gltf, with its clip if it has one, and a triangle at each of the `skinned` nodes. */
export function gltfOf(rig: Rig, skinned: readonly number[], clip?: Clip): Uint8Array {
  const file = new GltfFile();
  const world = createWorld(rig);
  const joints = [...rig.nodes.keys()];
  const nodes = rig.nodes.map(({ name, position, rotation, scale }, node) => ({
    name,
    translation: position,
    rotation,
    scale,
    children: joints.filter((child) => rig.nodes[child].parent === node),
  }));
  const animations = [clip ?? []].flat().map(({ tracks }) =>
    file.animation(
      'take',
      tracks.map(({ target, channel, times, values }) => [
        target,
        channel === 'position' ? 'translation' : channel,
        [...times],
        [...values],
      ]),
    ),
  );
  if (skinned.length === 0) return file.bytes({ nodes, animations });
  const corners = skinned.flatMap((node) => {
    const { x, y, z } = worldPosition(world, node);
    return [x, y, z, x + 0.01, y, z, x, y + 0.01, z];
  });
  const perCorner = (row: (node: number) => number[]): number[] =>
    skinned.flatMap((node) => [row(node), row(node), row(node)].flat());
  const attributes = {
    POSITION: file.accessor('VEC3', corners),
    JOINTS_0: file.accessor('VEC4', Uint16Array.from(perCorner((node) => [node, 0, 0, 0]))),
    WEIGHTS_0: file.accessor(
      'VEC4',
      perCorner(() => [1, 0, 0, 0]),
    ),
  };
  const inverses = joints.flatMap((node) => worldMatrix(world, node).invert().elements);
  return file.bytes({
    nodes: [...nodes, { name: 'Body', mesh: 0, skin: 0 }],
    meshes: [{ primitives: [{ attributes }] }],
    skins: [{ joints, inverseBindMatrices: file.accessor('MAT4', inverses) }],
    animations,
  });
}
