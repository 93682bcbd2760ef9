import { checkLimit, LIMITS } from '../../base/limits';
import { InputError, type Warning, warning } from '../../base/problem';
import { listNames, text } from '../../base/text';
import type { Track } from '../../rig/clip';
import { Gaps } from './gaps';
import type { BvhHeader } from './header';
import { JointKeys } from './keys';
import type { Rows } from './rows';

interface BvhMotion {
  times: Float64Array;
  /** Positions are the channels as written; `resolvePositions` interprets them. */
  tracks: Track[];
}

/**
 * Converts rows to tracks. A row of the wrong length repeats the one before, which keeps the
 * timing. A value that is not a number repeats the previous value of its channel.
 */
export function readMotion(
  rows: Rows,
  header: BvhHeader,
  warnings: Warning[],
  trustsCount = isLikelyCount(rows, header),
): BvhMotion {
  const { joints, width, frameSeconds, statedFrames } = header;
  const room = width === 0 ? 0 : trustsCount ? statedFrames : rows.capacity(width);
  const capacity = rows.wraps ? Math.min(room, statedFrames) : room;
  if (statedFrames <= capacity) checkLimit('seconds', (statedFrames - 1) * frameSeconds);
  checkLimit('unpackedBytes', capacity * JointKeys.bytesPerFrame(joints));
  const keys = new JointKeys(joints, width, capacity);
  const badLines: string[] = [];
  const gaps = new Gaps(rows, header);
  let row = new Float64Array(width);
  let spare = new Float64Array(width);
  let frames = 0;
  let isCutShort = false;
  for (; rows.next(); frames++) {
    if (trustsCount && frames === capacity)
      return readMotion(rows.restart(), header, warnings, false);
    const count = rows.read(spare);
    const { line } = rows;
    if (count === width) {
      gaps.fill(spare, frames > 0 ? row : undefined);
      [row, spare] = [spare, row];
    } else {
      if (badLines.length === 0 && !rows.wraps && isWrapped(rows.restart(), header)) {
        return readMotion(rows.restart(true), header, warnings, false);
      }
      isCutShort = frames > 0 && frames + 1 < statedFrames && count < width && !rows.next();
      if (isCutShort) break;
      badLines.push(String(line));
    }
    if (badLines.length > frames || frames >= capacity) {
      throw new InputError(
        'bad-frame',
        text`Line ${line} should have ${width} numbers, one for each channel, but has ${count}.`,
      );
    }
    keys.add(row);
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
  warnings.push(...gaps.report());
  if (rows.comma) {
    const { line, column, word } = rows.comma;
    const what = text`Its decimal commas are read as points. The first is "${word}", on line ${line} in column ${column}.`;
    warnings.push(warning('decimal-commas', what));
  }
  if (isCutShort) {
    const what = text`The file is cut short: it has ${frames} of its ${statedFrames} frames.`;
    warnings.push(warning('ends-early', what));
  } else if (frames !== statedFrames) {
    warnings.push(
      warning(
        'frame-count',
        text`The header says ${statedFrames} frames, but there are ${frames}. All ${frames} are used.`,
      ),
    );
  }

  const times = new Float64Array(frames).map((_, frame) => frame * frameSeconds);
  return { times, tracks: keys.finish(times) };
}

/** Counting the lines takes a pass of its own, which a header that may well be right can save. */
function isLikelyCount(rows: Rows, { width, statedFrames, frameSeconds }: BvhHeader): boolean {
  const fits =
    statedFrames * width < rows.byteLength && statedFrames * frameSeconds < LIMITS.seconds;
  return fits && Number.isInteger(statedFrames) && statedFrames > 0;
}

/** Whether the file has all its numbers, but not one line per frame. */
function isWrapped(rows: Rows, { width, statedFrames }: BvhHeader): boolean {
  const nowhere = new Float64Array();
  let lines = 0;
  let numbers = 0;
  for (; rows.next(); lines++) numbers += rows.read(nowhere);
  return numbers === width * statedFrames && lines !== statedFrames;
}
