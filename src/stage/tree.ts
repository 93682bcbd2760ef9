import { InstancedMesh, type Material, Mesh, type Object3D, SkinnedMesh, Texture } from 'three';

export function meshesOf(root: Object3D): Mesh[] {
  return root.getObjectsByProperty('isMesh', true).filter((object) => object instanceof Mesh);
}

export function materialsOf(root: Object3D): Set<Material> {
  return new Set(meshesOf(root).flatMap(({ material }) => material));
}

/** Frees every buffer, program, texture and decoded image under `root`. */
export function disposeTree(root: Object3D): void {
  root.traverse((object) => {
    if (object instanceof SkinnedMesh) object.skeleton.dispose();
    if (object instanceof InstancedMesh) object.dispose();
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
  for (const texture of texturesOf(material)) disposeTexture(texture);
  material.dispose();
}

export function disposeTexture(texture: Texture): void {
  texture.dispose();
  if (typeof ImageBitmap === 'function' && texture.image instanceof ImageBitmap)
    texture.image.close();
}
