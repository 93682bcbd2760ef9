import { checkLimit } from '../../base/limits';
import { InputError } from '../../base/problem';
import { text } from '../../base/text';
import type { Ik, IkLink } from '../../rig/mmd/types';
import type { BoneRecord } from '../mmd/model';
import { NAME_BYTES, type PmxSource } from './source';

const FLAG = {
  tailIsBone: 0x1,
  ik: 0x20,
  appendLocal: 0x80,
  appendRotation: 0x100,
  appendPosition: 0x200,
  fixedAxis: 0x400,
  localAxes: 0x800,
  afterPhysics: 0x1000,
  outsideParent: 0x2000,
} as const;

/** The most that PMD can store. The time to solve a chain grows with the square of its length. */
const MOST_IK_LINKS = 255;

export function readPmxBones(source: PmxSource): BoneRecord[] {
  const count = source.cursor.count(NAME_BYTES + 20);
  checkLimit('bones', count);
  return source.cursor.named(count, () => readBone(source));
}

function readBone(source: PmxSource): BoneRecord {
  const { cursor, bytes } = source;
  const name = source.name();
  const position = cursor.vector();
  const parent = cursor.int(bytes.bone);
  const layer = cursor.int(4);
  const flags = cursor.u16();
  const has = (flag: keyof typeof FLAG): boolean => (flags & FLAG[flag]) !== 0;
  const bone: BoneRecord = { name, position, parent, layer, afterPhysics: has('afterPhysics') };
  cursor.skip(has('tailIsBone') ? bytes.bone : 12);
  if (has('appendRotation') || has('appendPosition')) {
    bone.append = {
      source: cursor.int(bytes.bone),
      ratio: cursor.float(),
      rotation: has('appendRotation'),
      position: has('appendPosition'),
      local: has('appendLocal'),
    };
  }
  if (has('fixedAxis')) bone.fixedAxis = cursor.vector();
  // These two matter only while editing in MMD.
  if (has('localAxes')) cursor.skip(24);
  if (has('outsideParent')) cursor.skip(4);
  if (has('ik')) bone.ik = readIk(source);
  return bone;
}

function readIk({ cursor, bytes }: PmxSource): Ik {
  const readLink = (): IkLink => ({
    node: cursor.int(bytes.bone),
    limits: cursor.u8() === 0 ? undefined : cursor.angularRange(),
  });
  const effector = cursor.int(bytes.bone);
  const iterations = cursor.int(4);
  const stepRadians = cursor.float();
  const length = cursor.count(bytes.bone + 1);
  if (length > MOST_IK_LINKS) {
    const what = text`An IK chain has ${length} links, and the limit is ${MOST_IK_LINKS}.`;
    throw new InputError('limit', what);
  }
  return { effector, iterations, stepRadians, links: Array.from({ length }, readLink) };
}
