import { Bone, type Material, Mesh, type Object3D, SkinnedMesh, Texture } from 'three';
import type { Warning } from '../core/problem';
import type { World } from '../core/world';

/** A surface as three.js objects, whatever its format. */
export interface Body {
  /**
   * One for each entry of a `World`, with the meshes hanging from them. None is another's child:
   * the figure gives each its matrix from `core`, so the picture cannot differ from the export.
   */
  anchors: Object3D[];
  /** Takes the result of `resolveMorphs`. */
  setMorphs(weights: Float64Array): void;
  warnings: Warning[];
}

export function createAnchors(count: number): Bone[] {
  return Array.from({ length: count }, () => new Bone());
}

export function placeAnchors(anchors: Object3D[], { matrices }: World): void {
  for (let node = 0; node < anchors.length; node++) {
    anchors[node].matrix.fromArray(matrices, 16 * node);
    anchors[node].matrixWorldNeedsUpdate = true;
  }
}

export function meshesOf(root: Object3D): Mesh[] {
  const meshes: Mesh[] = [];
  root.traverse((object) => {
    if (object instanceof Mesh) meshes.push(object);
  });
  return meshes;
}

export function materialsOf(root: Object3D): Set<Material> {
  return new Set(meshesOf(root).flatMap(({ material }) => material));
}

/** Frees every buffer, program, texture and decoded image under `root`. */
export function disposeTree(root: Object3D): void {
  root.traverse((object) => {
    if (object instanceof SkinnedMesh) object.skeleton.dispose();
    // Points and lines have these too.
    const { geometry, material = [] } = object as Partial<Mesh>;
    object.customDepthMaterial?.dispose();
    geometry?.dispose();
    for (const each of [material].flat()) disposeMaterial(each);
  });
}

/** A material's own textures. Its reflections belong to the scene. */
export function texturesOf(
  material: Material & { uniforms?: object; envMap?: unknown },
): Texture[] {
  const uniforms = Object.values(material.uniforms ?? {}).map(({ value }) => value);
  return [...Object.values(material), ...uniforms].filter(
    (value) => value instanceof Texture && value !== material.envMap,
  );
}

function disposeMaterial(material: Material): void {
  for (const texture of texturesOf(material)) {
    texture.dispose();
    if (typeof ImageBitmap === 'function' && texture.image instanceof ImageBitmap)
      texture.image.close();
  }
  material.dispose();
}

/** Lets the page draw and take input between the steps of a long build. */
export function breathe(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve));
}
