import { checkLimit } from '../../base/limits';
import { InputError } from '../../base/problem';
import { text } from '../../base/text';
import { type MorphRecord, PANELS } from '../mmd/model';
import { NAME_BYTES, type PmxSource } from './source';

const KIND = { group: 0, vertex: 1, bone: 2, uv: 3, material: 8, flip: 9, impulse: 10 } as const;

export function readMorphs(source: PmxSource): MorphRecord[] {
  const { cursor } = source;
  const count = cursor.count(NAME_BYTES + 6);
  checkLimit('morphs', count);
  return cursor.named(count, () => {
    const name = source.name();
    const group = PANELS[cursor.u8()];
    return { name, group, ...readEffect(source, name) };
  });
}

function readEffect(source: PmxSource, name: string): Omit<MorphRecord, 'name'> {
  const { cursor, bytes } = source;
  const list = <T>(recordBytes: number, read: () => T): T[] =>
    Array.from({ length: cursor.count(recordBytes) }, read);
  const kind = cursor.u8();
  switch (kind) {
    case KIND.group:
    case KIND.flip:
      return {
        flip: kind === KIND.flip,
        members: list(bytes.morph + 4, () => ({
          morph: cursor.int(bytes.morph),
          weight: cursor.float(),
        })),
      };
    case KIND.vertex:
      return { mesh: readOffsets(source, 'position') };
    case KIND.uv:
      return { mesh: readOffsets(source, 'uv') };
    case KIND.bone:
      return {
        bones: list(bytes.bone + 28, () => ({
          node: cursor.int(bytes.bone),
          position: cursor.vector(),
          rotation: cursor.quaternion(),
        })),
      };
    case KIND.material:
      return { materials: list(bytes.material + 113, () => readMaterialChange(source)) };
    case KIND.impulse:
      source.unsupported(text`Impulse morphs have no effect.`);
      list(bytes.body + 25, () => cursor.skip(bytes.body + 25));
      return {};
    default:
      if (kind > KIND.impulse) {
        throw new InputError('damaged', text`The morph "${name}" is of an unknown kind.`);
      }
      source.unsupported(text`Morphs of additional UVs have no effect.`);
      readOffsets(source, 'uv');
      return {};
  }
}

function readOffsets(
  { cursor, bytes }: PmxSource,
  attribute: 'position' | 'uv',
): MorphRecord['mesh'] {
  const isUv = attribute === 'uv';
  const width = isUv ? 2 : 3;
  const vertices = new Uint32Array(cursor.count(bytes.vertex + (isUv ? 16 : 12)));
  const offsets = new Float32Array(width * vertices.length);
  for (let i = 0; i < vertices.length; i++) {
    vertices[i] = cursor.uint(bytes.vertex);
    offsets.set(isUv ? cursor.rgba().slice(0, 2) : cursor.vector(), width * i);
  }
  return { attribute, vertices, offsets };
}

function readMaterialChange({
  cursor,
  bytes,
}: PmxSource): NonNullable<MorphRecord['materials']>[0] {
  return {
    material: cursor.int(bytes.material),
    operation: cursor.u8() === 0 ? 'multiply' : 'add',
    color: cursor.rgba(),
    specular: cursor.triple(),
    shininess: cursor.float(),
    ambient: cursor.triple(),
    edgeColor: cursor.rgba(),
    edgeSize: cursor.float(),
    mapTint: cursor.rgba(),
    sphereTint: cursor.rgba(),
    toonTint: cursor.rgba(),
  };
}
