import type { Track } from '../../core/clip';
import { checkLimit } from '../../core/limits';
import { InputError, type Warning, warning } from '../../core/problem';
import { listNames, text } from '../../core/text';
import type { Header, Joint } from './header';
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
    for (let i = 0; i < joints.length; i++) {
      for (const { axis, column } of joints[i].positions)
        positions[i][3 * frames + axis] = row[column];
      if (joints[i].rotations.length > 0) writeRotation(rotations[i], 4 * frames, joints[i], row);
    }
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

/** Multiplies a joint's angles left to right, in its own channel order. */
function writeRotation(out: Float32Array, o: number, joint: Joint, row: Float64Array): void {
  let x = 0;
  let y = 0;
  let z = 0;
  let w = 1;
  for (const { axis, column } of joint.rotations) {
    const half = row[column] * (Math.PI / 360);
    if (half === 0) continue;
    const s = Math.sin(half);
    const c = Math.cos(half);
    const sx = axis === 0 ? s : 0;
    const sy = axis === 1 ? s : 0;
    const sz = axis === 2 ? s : 0;
    const nextX = c * x + w * sx + y * sz - z * sy;
    const nextY = c * y + w * sy + z * sx - x * sz;
    const nextZ = c * z + w * sz + x * sy - y * sx;
    w = c * w - x * sx - y * sy - z * sz;
    x = nextX;
    y = nextY;
    z = nextZ;
  }
  out[o] = x;
  out[o + 1] = y;
  out[o + 2] = z;
  out[o + 3] = w;
}
