import type { Warning } from '../../base/problem';
import type { ReadContext } from '../asset';
import { missingTexture } from '../problems';
import type { ImageFile, Material } from '../surface';

/** An image that a material names. */
export interface ImageSource {
  /** As the file has them, the likeliest first. */
  paths: string[];
  embedded?: Uint8Array;
}

/** For faces that name no material. */
export function plainMaterial(): Material {
  return { name: '', color: [0.8, 0.8, 0.8, 1], doubleSided: true };
}

/** Numbers the materials and images that meshes use, each once. `Key` is a file's material. */
export class Palette<Key> {
  readonly materials: Material[] = [];
  private readonly materialIndices = new Map<Key | undefined, number>();
  private readonly sources: ImageSource[] = [];

  constructor(private readonly read: (key: Key, palette: Palette<Key>) => Material) {}

  material(key: Key | undefined): number {
    const known = this.materialIndices.get(key);
    if (known !== undefined) return known;
    this.materialIndices.set(key, this.materials.length);
    return this.materials.push(key === undefined ? plainMaterial() : this.read(key, this)) - 1;
  }

  /** Whether any of `materials` has a colour map. */
  isTextured(materials: number[]): boolean {
    return materials.some((material) => this.materials[material].map !== undefined);
  }

  image(source: ImageSource): number {
    const known = this.sources.findIndex(({ paths }) => paths[0] === source.paths[0]);
    return known >= 0 ? known : this.sources.push(source) - 1;
  }

  /** The images in the order of their numbers, with a warning for each that is not found. */
  async loadImages(context: ReadContext, warnings: Warning[]): Promise<ImageFile[]> {
    const images = await Promise.all(this.sources.map((source) => loadImage(source, context)));
    for (const { name, bytes } of images) {
      if (!bytes) warnings.push(missingTexture(name));
    }
    return images;
  }
}

async function loadImage(
  { paths, embedded }: ImageSource,
  context: ReadContext,
): Promise<ImageFile> {
  const [name] = paths;
  // Copied, or posting the image from a worker would post the whole file's buffer with it.
  if (embedded) return { name, bytes: new Uint8Array(embedded) };
  for (const path of new Set(paths)) {
    const bytes = await context.resolve(path);
    if (bytes) return { name, bytes };
  }
  return { name };
}
