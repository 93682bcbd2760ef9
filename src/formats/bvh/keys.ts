import type { Track } from '../../rig/clip';
import type { HeaderJoint, JointChannel } from './header';
import { writeRotations } from './rotation';

/** Rows are converted this many at a time, so that each joint's channels are looked up once for all. */
const BLOCK_ROWS = 64;

/** Gathers rows of numbers as the keys of each joint's position and rotation. */
export class JointKeys {
  private frames = 0;
  private written = 0;
  private readonly block: Float64Array;
  private readonly positions: Float32Array[];
  private readonly rotations: Float32Array[];

  constructor(
    private readonly joints: HeaderJoint[],
    private readonly width: number,
    capacity: number,
  ) {
    // One allocation, which the system gets back whole. A long take's many would stay in the heap.
    const all = new Float32Array(JointKeys.floatsPerFrame(joints) * capacity);
    let used = 0;
    const room = (channels: JointChannel[], floats: number): Float32Array => {
      const start = used;
      if (channels.length > 0) used += floats * capacity;
      return all.subarray(start, used);
    };
    this.block = new Float64Array(Math.min(BLOCK_ROWS, capacity) * width);
    this.positions = joints.map(({ positions }) => room(positions, 3));
    this.rotations = joints.map(({ rotations }) => room(rotations, 4));
  }

  static bytesPerFrame(joints: HeaderJoint[]): number {
    return 8 + 4 * JointKeys.floatsPerFrame(joints);
  }

  private static floatsPerFrame(joints: HeaderJoint[]): number {
    const floats = ({ positions, rotations }: HeaderJoint): number =>
      (positions.length > 0 ? 3 : 0) + (rotations.length > 0 ? 4 : 0);
    return joints.reduce((sum, joint) => sum + floats(joint), 0);
  }

  add(row: Float64Array): void {
    this.block.set(row, (this.frames++ - this.written) * this.width);
    if (this.frames - this.written === BLOCK_ROWS) this.convertBlock();
  }

  /** The tracks of all the rows, which are at `times`. */
  finish(times: Float64Array): Track[] {
    this.convertBlock();
    const { joints, positions, rotations, frames } = this;
    return joints.flatMap((_, target): Track[] => {
      const track = (channel: Track['channel'], values: Float32Array): Track[] =>
        values.length > 0 ? [{ target, times, interpolation: 'linear', channel, values }] : [];
      return [
        ...track('position', positions[target].subarray(0, 3 * frames)),
        ...track('rotation', rotations[target].subarray(0, 4 * frames)),
      ];
    });
  }

  private convertBlock(): void {
    const { joints, width, written } = this;
    const rows = this.block.subarray(0, (this.frames - written) * width);
    for (const [joint, { positions, rotations }] of joints.entries()) {
      const out = this.positions[joint];
      for (const { axis, column } of positions) {
        for (let i = column, o = 3 * written + axis; i < rows.length; i += width, o += 3)
          out[o] = rows[i];
      }
      if (rotations.length > 0)
        writeRotations(this.rotations[joint], 4 * written, rotations, rows, width);
    }
    this.written = this.frames;
  }
}
