import {
  type BufferGeometry,
  InstancedMesh,
  type Material,
  Mesh,
  type Object3D,
  SkinnedMesh,
  Texture,
} from 'three';

export function meshesOf(root: Object3D): Mesh[] {
  return root.getObjectsByProperty('isMesh', true).filter((object) => object instanceof Mesh);
}

export function materialsOf(root: Object3D): Set<Material> {
  return new Set(meshesOf(root).flatMap(({ material }) => material));
}

/** The geometries, attributes, materials, textures and images under `roots`. */
export function resourcesOf(roots: readonly Object3D[]): Set<unknown> {
  const found: unknown[] = [];
  for (const root of roots) {
    root.traverse((object) => {
      const { geometry, materials } = drawingOf(object);
      const textures = materials.flatMap(texturesOf);
      found.push(geometry, geometry?.index, ...Object.values(geometry?.attributes ?? {}));
      found.push(...materials, ...textures, ...textures.map(({ image }) => image));
    });
  }
  return new Set(found);
}

/** Frees every buffer, program, texture and decoded image under `root`, but those that are `kept`. */
export function disposeTree(root: Object3D, kept: ReadonlySet<unknown> = new Set()): void {
  root.traverse((object) => {
    if (object instanceof SkinnedMesh) object.skeleton.dispose();
    if (object instanceof InstancedMesh) object.dispose();
    object.customDepthMaterial?.dispose();
    const { geometry, materials } = drawingOf(object);
    if (geometry && !kept.has(geometry)) disposeGeometry(geometry, kept);
    for (const material of materials) if (!kept.has(material)) disposeMaterial(material, kept);
  });
}

/** Points and lines have these too. */
function drawingOf(object: Object3D): { geometry?: BufferGeometry; materials: Material[] } {
  const { geometry, material = [] } = object as Partial<Mesh>;
  return { geometry, materials: [material].flat() };
}

/** three.js frees every buffer that a geometry has, whatever else uses it. */
function disposeGeometry(geometry: BufferGeometry, kept: ReadonlySet<unknown>): void {
  for (const [name, attribute] of Object.entries(geometry.attributes))
    if (kept.has(attribute)) geometry.deleteAttribute(name);
  if (kept.has(geometry.index)) geometry.setIndex(null);
  geometry.dispose();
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

function disposeMaterial(material: Material, kept: ReadonlySet<unknown>): void {
  for (const texture of texturesOf(material)) {
    if (!kept.has(texture.image)) disposeTexture(texture);
    else if (!kept.has(texture)) texture.dispose();
  }
  material.dispose();
}

export function disposeTexture(texture: Texture): void {
  texture.dispose();
  if (typeof ImageBitmap === 'function' && texture.image instanceof ImageBitmap)
    texture.image.close();
}
