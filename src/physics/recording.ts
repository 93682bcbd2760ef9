import type { Rig } from '../rig/rig';
import type { AnimatedCharacter } from './character';
import type { PhysicsFrame } from './frame';
import { StepInput } from './input';
import { type RunOptions, readStep } from './run';
import { FULL_WARM_UP } from './simulation';

/** The run that every exact pose comes from, unless it closes a loop or starts later. */
export const FROM_THE_START: RunOptions = { fromSeconds: 0, warmUp: FULL_WARM_UP };

/** Some frames of a run, concatenated, and the digest of each one's input. */
export interface RecordedFrames {
  values: Float32Array;
  digests: number[];
}

/**
 * A run `FROM_THE_START` that is made elsewhere, of the same model and chains. It gives the next few
 * frames from the step `first`, or undefined if it will not get as far as `count`.
 */
export type Recording = (first: number, count: number) => Promise<RecordedFrames | undefined>;

/** The first `count` frames of a recording, or none unless all came from this character's inputs. */
export async function readRecording(
  recording: Recording,
  character: AnimatedCharacter & { rig: Rig },
  count: number,
  onProgress?: (done01: number) => void,
): Promise<PhysicsFrame[]> {
  const input = new StepInput(character.rig);
  const frames: PhysicsFrame[] = [];
  while (frames.length < count) {
    onProgress?.(frames.length / count);
    const { values, digests } = (await recording(frames.length, count)) ?? {};
    if (!values || !digests) return [];
    const size = values.length / digests.length;
    for (const [i, digest] of digests.entries()) {
      const step = frames.length;
      if (readStep(input, character, FROM_THE_START, step).digest(step === 0) !== digest) return [];
      frames.push(values.subarray(i * size, (i + 1) * size));
    }
  }
  return frames;
}
