import type { Vec3 } from '../../rig/math';
import { toEulerCurve } from '../euler';
import { TextWriter } from '../text-writer';

/** A joint and its descendants. At rest no joint is rotated. */
export interface BvhJoint {
  /** One word. */
  name: string;
  offset: Vec3;
  children: BvhJoint[];
  /** Where its bone ends, if it has no children. */
  end: Vec3;
  /** 4 per frame. */
  rotations: ArrayLike<number>;
  /** 3 per frame: full positions in its parent's space. If absent, it stays at `offset`. */
  positions?: ArrayLike<number>;
}

/** Gives one column's value at a frame. */
type ColumnReader = (frame: number) => number;

const AXES = 'XYZ';
/** Enough for `-123456.7890` and a space. */
const NUMBER_BYTES = 13;
const DEGREES = 180 / Math.PI;

/**
 * Writes a BVH file. three.js adds a joint's position channels to its OFFSET, while Blender and
 * assimp replace it. So a joint that has them, as the root always does, gets a zero OFFSET.
 */
export function encodeBvh(root: BvhJoint, frames: number, fps: number): Uint8Array {
  const lines = ['HIERARCHY'];
  const columns: ColumnReader[] = [];

  const describe = (joint: BvhJoint, indent: string): void => {
    const { name, offset, children, positions } = joint;
    const { order, radians } = toEulerCurve(joint.rotations);
    const placed = joint === root || positions ? [0, 1, 2] : [];
    const channels = [
      ...placed.map((axis) => `${AXES[axis]}position`),
      ...order.map((axis) => `${AXES[axis]}rotation`),
    ];
    for (const k of placed) columns.push((frame) => positions?.[3 * frame + k] ?? offset[k]);
    for (const k of order.keys()) columns.push((frame) => DEGREES * radians[3 * frame + k]);
    const inner = `${indent}\t`;
    lines.push(`${indent}${joint === root ? 'ROOT' : 'JOINT'} ${name}`, `${indent}{`);
    lines.push(inner + offsetLine(placed.length > 0 ? [0, 0, 0] : offset));
    lines.push(`${inner}CHANNELS ${channels.length} ${channels.join(' ')}`);
    for (const child of children) describe(child, inner);
    if (children.length === 0) {
      lines.push(...['End Site', '{', `\t${offsetLine(joint.end)}`, '}'].map((l) => inner + l));
    }
    lines.push(`${indent}}`);
  };
  describe(root, '');
  lines.push('MOTION', `Frames: ${frames}`, frameTimeLine(1 / fps));

  // Row by row, because a long clip can exceed the maximum length of a string.
  const header = `${lines.join('\n')}\n`;
  const file = new TextWriter(header.length + frames * columns.length * NUMBER_BYTES);
  file.write(header);
  for (let frame = 0; frame < frames; frame++)
    file.write(`${columns.map((column) => decimal(column(frame))).join(' ')}\n`);
  return file.bytes;
}

/** Ten digits keep the last frame of a long clip within a microsecond of its time. */
function frameTimeLine(seconds: number): string {
  return `Frame Time: ${seconds.toPrecision(10)}`;
}

/** BVH has no field for the exporter's name, so our files are recognised by their header layout. */
export function isOurHeader(header: string, frameSeconds: number): boolean {
  const start = /^HIERARCHY\nROOT \S+\n\{\n\tOFFSET 0 0 0\n\tCHANNELS 6 /;
  return start.test(header) && header.endsWith(frameTimeLine(frameSeconds));
}

function offsetLine(offset: Vec3): string {
  return `OFFSET ${offset.map(decimal).join(' ')}`;
}

/** Four decimals: a micrometre, or the angle that moves a point that far at arm's length. */
function decimal(value: number): string {
  return String(Math.round(value * 1e4) / 1e4 + 0);
}
