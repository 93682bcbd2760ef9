import type { Cursor } from '../mmd/cursor';
import type { MaterialRecord } from '../mmd/model';

/** The ramps of a model that has no table of its own. */
export const SHARED_TOONS = Array.from(
  { length: 10 },
  (_, i) => `toon${String(i + 1).padStart(2, '0')}.bmp`,
);

/** A material whose ramp is still an index into the toon table, which comes later in the file. */
interface PmdMaterial extends MaterialRecord {
  toon: number;
}

/** MMD's convention for a material that casts no shadow. */
const SHADOWLESS_ALPHA = Math.fround(0.98);

export function readPmdMaterials(cursor: Cursor): PmdMaterial[] {
  return cursor.named(cursor.count(70), (index) => {
    const color = cursor.rgba();
    return {
      name: `材質${index + 1}`,
      color,
      doubleSided: color[3] < 1,
      castsShadow: color[3] !== SHADOWLESS_ALPHA,
      receivesShadow: color[3] !== SHADOWLESS_ALPHA,
      shininess: cursor.float(),
      specular: cursor.triple(),
      ambient: cursor.triple(),
      toon: cursor.u8(),
      edge: cursor.u8() === 0 ? undefined : { color: [0, 0, 0, 1], size: 1 },
      indexCount: cursor.u32(),
      ...splitTextures(cursor.name(20)),
    };
  });
}

/** The field holds a texture, a sphere map, or both as `a.bmp*b.sph`. */
function splitTextures(field: string): Pick<MaterialRecord, 'map' | 'sphere'> {
  const found: Pick<MaterialRecord, 'map' | 'sphere'> = {};
  for (const path of field.split('*').map((part) => part.trim())) {
    if (/\.spa$/i.test(path)) found.sphere = { path, mode: 'add' };
    else if (/\.sph$/i.test(path) || (path && found.map)) found.sphere = { path, mode: 'multiply' };
    else if (path) found.map = path;
  }
  return found;
}
