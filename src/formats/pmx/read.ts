import { type Warning, warning } from '../../base/problem';
import { text } from '../../base/text';
import type { Joint } from '../../rig/mmd/types';
import type { Asset, ReadContext } from '../asset';
import { assembleModel } from '../mmd/assemble';
import { Cursor } from '../mmd/cursor';
import { readTriangles } from '../mmd/geometry';
import type { BodyRecord, MmdModel } from '../mmd/model';
import { BODY_BYTES, JOINT_BYTES, readBody, readJoint } from '../mmd/physics';
import { readPmxBones } from './bones';
import { readPmxMaterials } from './materials';
import { readMorphs } from './morphs';
import { NAME_BYTES, type PmxSource, readHeader } from './source';
import { readVertices } from './vertices';

/** Reads a PMX 2.0 or 2.1 model. */
export async function readPmx(bytes: Uint8Array, context: ReadContext): Promise<Asset> {
  const warnings: Warning[] = [];
  const cursor = new Cursor(bytes);
  const source = readHeader(cursor, warnings);
  const name = source.name();
  const comment = source.name();
  const vertices = readVertices(source);
  const model: MmdModel = {
    name,
    comment,
    vertices,
    indices: readTriangles(cursor, source.bytes.vertex, vertices.count),
    materials: readPmxMaterials(source),
    bones: readPmxBones(source),
    morphs: readMorphs(source),
    bodies: [],
    joints: [],
  };
  if (cursor.remaining > 0) skipDisplayFrames(source);
  if (cursor.remaining > 0) model.bodies = readBodies(source);
  if (cursor.remaining > 0) model.joints = readJoints(source);
  else warnings.push(warning('ends-early', text`The file ends before its physics is complete.`));
  if (source.hasSoftBodies && cursor.remaining >= 4 && cursor.u32() > 0) {
    source.unsupported(text`Soft bodies are not simulated.`);
  }
  return assembleModel('pmx', model, context, [...warnings, ...cursor.warnings()]);
}

function skipDisplayFrames({ cursor, bytes, name }: PmxSource): void {
  for (let frames = cursor.count(NAME_BYTES + 5); frames > 0; frames--) {
    name();
    cursor.skip(1);
    for (let items = cursor.count(2); items > 0; items--) {
      cursor.skip(cursor.u8() === 0 ? bytes.bone : bytes.morph);
    }
  }
}

function readBodies({ cursor, bytes, name }: PmxSource): BodyRecord[] {
  const count = cursor.count(NAME_BYTES + BODY_BYTES);
  return cursor.named(count, () => readBody(cursor, name(), cursor.int(bytes.bone)));
}

function readJoints({ cursor, bytes, name, unsupported }: PmxSource): Joint[] {
  return cursor.named(cursor.count(NAME_BYTES + JOINT_BYTES), () => {
    const jointName = name();
    if (cursor.u8() !== 0) unsupported(text`Every kind of joint is read as a six-axis spring.`);
    return readJoint(cursor, jointName, bytes.body);
  });
}
