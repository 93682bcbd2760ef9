import type { Warning } from '../../base/problem';
import type { ReadContext } from '../asset';
import { missingTexture } from '../problems';
import type { ImageFile, Material, MaterialMorph, MeshSurface, MmdMaterial } from '../surface';
import type { MaterialRecord, MmdModel } from './model';

const SHARED_TOON = /(?:^|[\\/])toon(0\d|10)\.bmp$/i;

/** The model's materials, and the images that they use, each once. */
export async function buildMaterials(
  model: MmdModel,
  context: ReadContext,
  warnings: Warning[],
): Promise<Pick<MeshSurface, 'materials' | 'images'>> {
  const paths = model.materials.flatMap(({ map, sphere, toon }) => [map, sphere?.path, toon]);
  const files = new Map<string, Uint8Array | undefined>();
  for (const path of paths) {
    if (typeof path === 'string' && !files.has(path)) files.set(path, await context.resolve(path));
  }

  const used = new Map<string, number>();
  const imageOf = (path: string): number => {
    if (!used.has(path)) used.set(path, used.size);
    return used.get(path) ?? 0;
  };
  // A toon ramp beside the model overrides the shared one of that name. toon00 means no ramp.
  const toonOf = (toon: MaterialRecord['toon']): MmdMaterial['toon'] => {
    if (typeof toon !== 'string') return toon === undefined ? undefined : { shared: toon };
    const shared = files.get(toon) ? undefined : SHARED_TOON.exec(toon)?.[1];
    if (shared === undefined) return { image: imageOf(toon) };
    return shared === '00' ? undefined : { shared: Number(shared) };
  };

  const morphs = materialMorphs(model);
  const materials = model.materials.map((record, index): Material => {
    const { name, color, doubleSided, map, sphere, ambient, specular, shininess } = record;
    return {
      name,
      color,
      doubleSided,
      map: map === undefined ? undefined : imageOf(map),
      mmd: {
        ambient,
        specular,
        shininess,
        sphere: sphere && { image: imageOf(sphere.path), mode: sphere.mode },
        toon: toonOf(record.toon),
        edge: record.edge,
        castsShadow: record.castsShadow,
        receivesShadow: record.receivesShadow,
        morphs: morphs[index],
      },
    };
  });

  const images = [...used.keys()].map((name): ImageFile => ({ name, bytes: files.get(name) }));
  for (const { name, bytes } of images) {
    if (!bytes) warnings.push(missingTexture(name));
  }
  return { materials, images };
}

function materialMorphs({ materials, morphs }: MmdModel): MaterialMorph[][] {
  const lists = materials.map((): MaterialMorph[] => []);
  for (const [morph, { materials: changes = [] }] of morphs.entries()) {
    for (const { material, ...change } of changes) {
      const entry = { morph, ...change };
      for (const list of material === -1 ? lists : [lists[material]]) list?.push(entry);
    }
  }
  return lists;
}
