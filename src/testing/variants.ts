import { Quaternion } from 'three';
import { type Clip, movesNode, type Track } from '../core/clip';
import type { Vec3 } from '../core/math';
import { createNode, createRig, isWithin, type Rig } from '../core/rig';

/** Changes to a skeleton that leave its joints where they were. Nodes keep their numbers and roles. */

export interface Take {
  rig: Rig;
  clip: Clip;
}

/** Hangs a childless bone `share` of the way from a node to its first child. */
export function withLeaf(rig: Rig, parent: number, name: string, share: number): Rig {
  const child = rig.nodes.find((node) => node.parent === parent);
  const [x, y, z] = (child ?? rig.nodes[parent]).position;
  const leaf = createNode(name, parent, { position: [share * x, share * y, share * z] });
  return createRig([...rig.nodes, leaf], { roles: rig.roles });
}

/** Puts a bone between `children` and their parent, where the parent is. */
export function withLink(rig: Rig, children: number[], name: string): Rig {
  const link = createNode(name, rig.nodes[children[0]].parent);
  const nodes = rig.nodes.map((node, i) =>
    children.includes(i) ? { ...node, parent: rig.nodes.length } : node,
  );
  return createRig([...nodes, link], { roles: rig.roles });
}

/** Gives a bone a scale of `signs`, as riggers do to mirror a limb, and makes up for it below. */
export function reflected({ rig, clip }: Take, top: number, signs: Vec3): Take {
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
