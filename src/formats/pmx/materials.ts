import { text } from '../../base/text';
import { clamp } from '../../rig/math';
import type { MaterialRecord } from '../mmd/model';
import { NAME_BYTES, type PmxSource } from './source';

const FLAG = {
  doubleSided: 1,
  groundShadow: 2,
  shadow: 4,
  shaded: 8,
  edge: 16,
  pointsOrLines: 0xc0,
} as const;
const SPHERE_MODES: Partial<Record<number, 'multiply' | 'add'>> = { 1: 'multiply', 2: 'add' };
const SUB_TEXTURE = 3;

/** Reads the texture table and the materials that index it. */
export function readPmxMaterials(source: PmxSource): MaterialRecord[] {
  const { cursor } = source;
  const textures = Array.from({ length: cursor.count(4) }, () => source.string().trim());
  return cursor.named(cursor.count(NAME_BYTES + 78), () => readMaterial(source, textures));
}

function readMaterial(source: PmxSource, textures: string[]): MaterialRecord {
  const { cursor, bytes } = source;
  const texture = (): string | undefined => textures[cursor.int(bytes.texture)] || undefined;
  const name = source.name();
  const color = cursor.rgba();
  const specular = cursor.triple();
  const shininess = cursor.float();
  const ambient = cursor.triple();
  const flags = cursor.u8();
  const edge = { color: cursor.rgba(), size: cursor.float() };
  const map = texture();
  const path = texture();
  const sphereKind = cursor.u8();
  const mode = SPHERE_MODES[sphereKind];
  const toon = cursor.u8() === 0 ? texture() : clamp(cursor.u8() + 1, 1, 10);
  source.string(); // The author's memo.
  if (path && sphereKind === SUB_TEXTURE) source.unsupported(text`Sub-textures are not drawn.`);
  if (flags & FLAG.pointsOrLines) {
    source.unsupported(text`Materials made of points or lines are drawn as triangles.`);
  }
  return {
    name,
    color,
    specular,
    shininess,
    ambient,
    doubleSided: (flags & FLAG.doubleSided) !== 0,
    castsShadow: (flags & (FLAG.groundShadow | FLAG.shadow)) !== 0,
    receivesShadow: (flags & FLAG.shaded) !== 0,
    edge: flags & FLAG.edge ? edge : undefined,
    map,
    sphere: path && mode ? { path, mode } : undefined,
    toon,
    indexCount: cursor.u32(),
  };
}
