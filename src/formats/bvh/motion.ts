import type { Track } from '../../core/clip';
import { checkLimit } from '../../core/limits';
import { InputError, type Warning, warning } from '../../core/problem';
import { listNames, text } from '../../core/text';
import type { Header, Joint } from './header';
import { writeRotation } from './rotation';
import type { Rows } from './rows';

export interface Motion {
  times: Float64Array;
  /** Positions are the channels as written; `settlePositions` decides what they mean. */
  tracks: Track[];
}

/** Turns rows into tracks. A bad row repeats the one before it, which keeps the timing. */
export function readMotion(rows: Rows, header: Header, warnings: Warning[]): Motion {
  const { joints, width, frameSeconds, statedFrames } = header;
  const capacity = width > 0 ? rows.capacity(width) : 0;
  if (statedFrames < capacity) checkLimit('seconds', (statedFrames - 1) * frameSeconds);
  checkLimit('unpackedBytes', capacity * bytesPerFrame(joints));
  const positions = joints.map((j) => new Float32Array(j.positions.length > 0 ? 3 * capacity : 0));
  const rotations = joints.map((j) => new Float32Array(j.rotations.length > 0 ? 4 * capacity : 0));
  const badLines: string[] = [];
  let row = new Float64Array(width);
  let spare = new Float64Array(width);
  let frames = 0;
  for (; rows.next(); frames++) {
    if (rows.read(spare)) [row, spare] = [spare, row];
    else badLines.push(String(rows.line));
    if (badLines.length > frames || frames >= capacity) {
      const line = badLines.at(0) ?? rows.line;
      throw new InputError(
        'bad-frame',
        text`Line ${line} should have ${width} numbers, one for each channel.`,
      );
    }
    writeFrame(positions, rotations, frames, joints, row);
  }

  if (frames === 0 && statedFrames > 0) {
    throw new InputError(
      'no-frames',
      text`The header promises ${statedFrames} frames, but none follow.`,
    );
  }
  if (frames > 1 && !(frameSeconds > 0)) {
    throw new InputError('bad-header', text`Frame Time is ${frameSeconds}, and must be above 0.`);
  }
  checkLimit('seconds', (frames - 1) * frameSeconds);
  if (badLines.length > 0) {
    const lines = listNames(badLines);
    warnings.push(
      warning(
        'frame-held',
        text`The frame before is repeated where a line does not have ${width} numbers: line ${lines}.`,
      ),
    );
  }
  if (frames !== statedFrames) {
    warnings.push(
      warning(
        'frame-count',
        text`The header says ${statedFrames} frames, but there are ${frames}. All ${frames} are used.`,
      ),
    );
  }

  const times = Float64Array.from({ length: frames }, (_, frame) => frame * frameSeconds);
  const tracks = joints.flatMap((_, target): Track[] => {
    const shared = { target, times, interpolation: 'linear' } as const;
    const both: Track[] = [
      { ...shared, channel: 'position', values: positions[target].subarray(0, 3 * frames) },
      { ...shared, channel: 'rotation', values: rotations[target].subarray(0, 4 * frames) },
    ];
    return both.filter(({ values }) => values.length > 0);
  });
  return { times, tracks };
}

function bytesPerFrame(joints: Joint[]): number {
  const floats = ({ positions, rotations }: Joint): number =>
    (positions.length > 0 ? 3 : 0) + (rotations.length > 0 ? 4 : 0);
  return joints.reduce((sum, joint) => sum + 4 * floats(joint), 8);
}

function writeFrame(
  positions: Float32Array[],
  rotations: Float32Array[],
  frame: number,
  joints: Joint[],
  row: Float64Array,
): void {
  for (let i = 0; i < joints.length; i++) {
    const joint = joints[i];
    for (let n = 0; n < joint.positions.length; n++) {
      const { axis, column } = joint.positions[n];
      positions[i][3 * frame + axis] = row[column];
    }
    if (joint.rotations.length > 0) writeRotation(rotations[i], 4 * frame, joint.rotations, row);
  }
}
