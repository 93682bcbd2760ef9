import { checkLimit } from '../../base/limits';
import { type Warning, warning } from '../../base/problem';
import { listNames, text } from '../../base/text';
import type { Append, IkLink, Range } from '../../rig/mmd/types';
import type { Cursor } from '../mmd/cursor';
import type { BoneRecord } from '../mmd/model';

const TYPE = { copiesRotation: 5, twist: 8, sharesRotation: 9 } as const;

/** PMD stores no limits, and MMD gives these to any link named as a knee. */
const KNEE: Range = { min: [Math.PI / 360, 0, 0], max: [Math.PI, 0, 0] };

/** Reads the bones and the IK list that follows them. */
export function readPmdBones(cursor: Cursor, warnings: Warning[]): BoneRecord[] {
  const count = cursor.count(39, 2);
  checkLimit('bones', count);
  const records = cursor.named(count, () => ({
    name: cursor.name(20),
    parent: cursor.int(2),
    tail: cursor.int(2),
    type: cursor.u8(),
    ikField: cursor.int(2),
    position: cursor.vector(),
  }));
  const bones = records.map(({ name, parent, tail, type, ikField, position }) => {
    const bone: BoneRecord = { name, parent, position, layer: 0, afterPhysics: false };
    if (type === TYPE.copiesRotation) bone.append = follow(ikField, 1);
    if (type === TYPE.sharesRotation) bone.append = follow(tail, ikField / 100);
    if (type === TYPE.twist && records[tail]) {
      const [x, y, z] = records[tail].position;
      bone.fixedAxis = [x - position[0], y - position[1], z - position[2]];
    }
    return bone;
  });
  readIks(cursor, bones, warnings);
  return bones;
}

function follow(source: number, ratio: number): Append {
  return { source, ratio, rotation: true, position: false, local: false };
}

function readIks(cursor: Cursor, bones: BoneRecord[], warnings: Warning[]): void {
  const readLink = (): IkLink => {
    const node = cursor.int(2);
    return { node, limits: bones[node]?.name.includes('ひざ') ? KNEE : undefined };
  };
  const skipped: string[] = [];
  const count = cursor.count(11, 2);
  for (let i = 0; i < count; i++) {
    const goal = cursor.u16();
    const effector = cursor.int(2);
    const length = cursor.u8();
    const iterations = cursor.u16();
    const stepRadians = 4 * cursor.float();
    const links = Array.from({ length }, readLink);
    const bone = bones.at(goal);
    if (!bone || bone.ik) {
      skipped.push(bone?.name ?? `#${goal + 1}`);
      continue;
    }
    bone.ik = { effector, links, iterations, stepRadians };
    // Its own deform layer makes it solve after every bone, in the order of this list.
    bone.layer = i + 1;
  }
  if (skipped.length > 0) {
    const what = text`IK chains whose goal is missing or already in use were skipped: ${listNames(skipped)}.`;
    warnings.push(warning('bad-link', what));
  }
}
