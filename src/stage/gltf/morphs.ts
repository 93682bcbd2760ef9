import {
  type BufferAttribute,
  BufferGeometry,
  type InterleavedBufferAttribute,
  type Mesh,
} from 'three';
import { MorphedAttribute, toSparse } from '../sparse-morphs';

type Attribute = BufferAttribute | InterleavedBufferAttribute;

/**
 * Gives the meshes of one node geometries of their own, in which sparse morphs replace three.js's
 * dense targets. Primitives that shared an attribute and its targets go on sharing it.
 * `morphOf` has the rig's morph for each target.
 */
export function makeMorphsSparse(meshes: Mesh[], morphOf: Map<number, number>): MorphedAttribute[] {
  const made: { sources: Attribute[]; attribute: MorphedAttribute }[] = [];
  const morphed = (base: Attribute, targets: Attribute[]): MorphedAttribute => {
    const sources = [base, ...targets];
    const known = made.find((other) => sources.every((source, i) => source === other.sources[i]));
    if (known) return known.attribute;
    const sparse = [...morphOf]
      // Where a target leaves an attribute alone, the loader puts the base in its place.
      .filter(([index]) => targets[index] && targets[index] !== base)
      .map(([index, morph]) =>
        toSparse(morph, floatsOf(targets[index], base.itemSize), base.itemSize),
      );
    const attribute = new MorphedAttribute(floatsOf(base, base.itemSize), base.itemSize, sparse);
    made.push({ sources, attribute });
    return attribute;
  };
  for (const mesh of meshes) {
    const { attributes, morphAttributes, index, groups, boundingSphere } = mesh.geometry;
    const geometry = Object.assign(new BufferGeometry(), { index, groups, boundingSphere });
    const targetsOf: Record<string, Attribute[] | undefined> = morphAttributes;
    for (const [name, base] of Object.entries(attributes)) {
      const targets = targetsOf[name];
      geometry.setAttribute(name, targets ? morphed(base, targets) : base);
    }
    mesh.geometry = geometry;
    mesh.morphTargetInfluences = undefined;
    mesh.morphTargetDictionary = undefined;
  }
  return made.map(({ attribute }) => attribute);
}

/** Undoes quantisation and interleaving. */
function floatsOf(attribute: Attribute, itemSize: number): Float32Array {
  const { array, count } = attribute;
  if (array instanceof Float32Array && array.length === count * itemSize) return array;
  const floats = new Float32Array(count * itemSize);
  const shared = Math.min(itemSize, attribute.itemSize);
  for (let i = 0; i < count; i++) {
    for (let k = 0; k < shared; k++) floats[itemSize * i + k] = attribute.getComponent(i, k);
  }
  return floats;
}
