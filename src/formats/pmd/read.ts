import { InputError, type Warning } from '../../base/problem';
import { text } from '../../base/text';
import type { Asset, ReadContext } from '../asset';
import { assembleModel } from '../mmd/assemble';
import { Cursor } from '../mmd/cursor';
import { readTriangles, readVertexStart } from '../mmd/geometry';
import type { BodyRecord } from '../mmd/model';
import {
  createVertices,
  type MmdModel,
  type MorphRecord,
  PANELS,
  type Vertices,
} from '../mmd/model';
import { BODY_BYTES, JOINT_BYTES, readBody, readJoint } from '../mmd/physics';
import { readPmdBones } from './bones';
import { readPmdMaterials, SHARED_TOONS } from './materials';

const NAME_BYTES = 20;
const COMMENT_BYTES = 256;
const FRAME_NAME_BYTES = 50;
/** Replaces an index past the end of the base list, so that it is reported as a missing vertex. */
const NO_VERTEX = 0xffffffff;

/** Reads a PMD model. Everything after the morphs is optional, as older files lack it. */
export async function readPmd(bytes: Uint8Array, context: ReadContext): Promise<Asset> {
  const cursor = new Cursor(bytes);
  if (cursor.remaining < 3 || cursor.name(3) !== 'Pmd') {
    throw new InputError('wrong-format', text`This is not a PMD model.`);
  }
  cursor.skip(4); // The version, which has only ever been 1.
  const warnings: Warning[] = [];
  const name = cursor.name(NAME_BYTES);
  const comment = cursor.name(COMMENT_BYTES);
  const vertices = readVertices(cursor);
  const indices = readTriangles(cursor, 2, vertices.count);
  const records = readPmdMaterials(cursor);
  const bones = readPmdBones(cursor, warnings);
  const morphs = readMorphs(cursor);
  if (cursor.remaining > 0) skipLabels(cursor, bones.length + morphs.length);
  const toons = SHARED_TOONS.map((shared) => (cursor.remaining > 0 ? cursor.name(100) : shared));
  const materials = records.map((record) => ({ ...record, toon: toons[record.toon] || undefined }));
  const bodies = cursor.remaining > 0 ? readBodies(cursor, bones) : [];
  const joints = cursor.named(cursor.remaining > 0 ? cursor.count(JOINT_BYTES) : 0, () =>
    readJoint(cursor, cursor.name(NAME_BYTES), 4),
  );
  const model = { name, comment, vertices, indices, materials, bones, morphs, bodies, joints };
  return assembleModel('pmd', model, context, [...warnings, ...cursor.warnings()]);
}

function readVertices(cursor: Cursor): Vertices {
  const vertices = createVertices(cursor.count(38));
  for (let vertex = 0; vertex < vertices.count; vertex++) {
    readVertexStart(cursor, vertices, vertex);
    vertices.bones.set([cursor.int(2), cursor.int(2)], 4 * vertex);
    const weight = cursor.u8() / 100;
    vertices.weights.set([weight, 1 - weight], 4 * vertex);
    vertices.edgeScales[vertex] = cursor.u8() === 0 ? 1 : 0;
  }
  return vertices;
}

/** The first morph is only a list of vertices, which the others index. It is left out. */
function readMorphs(cursor: Cursor): MorphRecord[] {
  const [base, ...morphs] = cursor.named(cursor.count(NAME_BYTES + 5, 2), () => {
    const name = cursor.name(NAME_BYTES);
    const vertices = new Uint32Array(cursor.count(16));
    const group = PANELS[cursor.u8()];
    const offsets = new Float32Array(3 * vertices.length);
    for (let i = 0; i < vertices.length; i++) {
      vertices[i] = cursor.u32();
      offsets.set(cursor.vector(), 3 * i);
    }
    return { name, group, vertices, offsets };
  });
  return morphs.map(({ name, group, vertices: places, offsets }) => {
    const vertices = places.map((place) => base.vertices[place] ?? NO_VERTEX);
    return { name, group, mesh: { attribute: 'position', vertices, offsets } };
  });
}

/** Skips the display lists of MMD's panels, and the English names. */
function skipLabels(cursor: Cursor, namedParts: number): void {
  cursor.skip(2 * cursor.u8());
  const frames = cursor.u8();
  cursor.skip(FRAME_NAME_BYTES * frames);
  cursor.skip(3 * cursor.u32());
  if (cursor.remaining > 0 && cursor.u8() !== 0) {
    cursor.skip(NAME_BYTES * (1 + namedParts) + COMMENT_BYTES + FRAME_NAME_BYTES * frames);
  }
}

/** A body's position is stored relative to its bone, or to the first bone if it has none. */
function readBodies(cursor: Cursor, bones: MmdModel['bones']): BodyRecord[] {
  return cursor.named(cursor.count(BODY_BYTES), () => {
    const body = readBody(cursor, cursor.name(NAME_BYTES), cursor.int(2));
    const origin = (bones[body.node] ?? bones[0])?.position ?? [0, 0, 0];
    for (let k = 0; k < 3; k++) body.position[k] += origin[k];
    return body;
  });
}
