import { PropertyBinding } from 'three';
import type { Clip } from '../../rig/clip';
import type { Rig, RigNode } from '../../rig/rig';
import type { World } from '../../rig/world';
import { ownName } from '../humanoid/names';

/** A clip's skeleton and a character's, with their nodes paired by name. */
export interface PairedRigs {
  clip: Clip;
  source: Rig;
  target: Rig;
  /** The target's node for each of the source's, or -1. */
  pairs: number[];
  /** The source at rest, and the target. */
  from: World;
  to: World;
}

/** A name as three.js's loaders write it. */
export const mangle = (name: string): string => PropertyBinding.sanitizeNodeName(name);

/** Ways to read a name, from the strictest. The source's comes first in each pair. */
const NAME_FORMS: [(name: string) => string, (name: string) => string][] = [
  [(name) => name, (name) => name],
  [mangle, mangle],
  // GLTFLoader numbers a name that it has met before.
  [(name) => mangle(name).replace(/_\d+$/, ''), mangle],
  [withoutPrefix, withoutPrefix],
];

function withoutPrefix(name: string): string {
  return mangle(ownName(name)).replace(/^mixamorig\d*_?/, '');
}

/** Bones first, since a mesh often has the name of the bone that it hangs from. */
function bonesFirst(rig: Rig): number[] {
  return [...new Set([...rig.bones, ...rig.nodes.keys()])];
}

/** Whether `source` has the target's very nodes, perhaps with more after them, as its export does. */
export function isCopy(source: Rig, target: Rig): boolean {
  const { length } = target.nodes;
  const isAlike = ({ name, parent }: RigNode, i: number): boolean =>
    name === source.nodes[i].name &&
    parent === (source.nodes[i].parent < length ? source.nodes[i].parent : -1);
  return source.nodes.length >= length && target.nodes.every(isAlike);
}

/** For each node of `source`, the node of `target` with its name, or -1. Repeats pair up in order. */
export function matchNodes(source: Rig, target: Rig): number[] {
  if (isCopy(source, target))
    return source.nodes.map((_, node) => (node in target.nodes ? node : -1));
  const addressed = new Map(
    source.kind === 'names' ? target.nodes.map(({ address }, node) => [address, node]) : [],
  );
  const pairs = source.nodes.map(({ name }) => addressed.get(name) ?? -1);
  const lastFirst = bonesFirst(target).reverse();
  for (const [readSource, readTarget] of NAME_FORMS) {
    const taken = new Set(pairs);
    const free = new Map<string, number[]>();
    for (const node of lastFirst.filter((other) => !taken.has(other))) {
      const name = readTarget(target.nodes[node].name);
      const sameName = free.get(name);
      if (sameName) sameName.push(node);
      else if (name) free.set(name, [node]);
    }
    for (const node of bonesFirst(source).filter((other) => pairs[other] < 0)) {
      pairs[node] = free.get(readSource(source.nodes[node].name))?.pop() ?? -1;
    }
  }
  return pairs;
}

/** The morph of `target` that a bare clip means by a mesh's name and an index, or -1. */
export function matchIndexedMorph(source: Rig, morph: number, target: Rig): number {
  const wanted = source.morphs[morph].target;
  if (!wanted) return -1;
  const mesh = source.nodes[wanted.node].name;
  const track = `${mesh}.morphTargetInfluences[${wanted.index}]`;
  const addressed = target.morphs.findIndex(({ addresses }) => addresses?.includes(track));
  if (addressed >= 0) return addressed;
  const candidates = [...target.morphs.keys()].filter(
    (i) => target.morphs[i].target?.index === wanted.index,
  );
  for (const [readSource, readTarget] of NAME_FORMS) {
    const found = candidates.find(
      (i) => readTarget(target.nodes[target.morphs[i].target?.node ?? 0].name) === readSource(mesh),
    );
    if (found !== undefined) return found;
  }
  return candidates.length === 1 ? candidates[0] : -1;
}
