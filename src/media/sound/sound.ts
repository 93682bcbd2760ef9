import { text } from '../../base/text';

/** Decoded sound. It has one or two channels, of equal length, with full scale at ±1. */
export interface Sound {
  samplesPerSecond: number;
  channels: readonly Float32Array[];
}

export function soundSeconds({ samplesPerSecond, channels }: Sound): number {
  return channels[0].length / samplesPerSecond;
}

/** A copy of the part between two times, in seconds. */
export function sliceSound(
  { samplesPerSecond, channels }: Sound,
  from: number,
  to = Infinity,
): Sound {
  const [first, last] = [from, to].map((seconds) => Math.round(seconds * samplesPerSecond));
  return { samplesPerSecond, channels: channels.map((samples) => samples.slice(first, last)) };
}

export const NO_VOICE = text`It is silent, so there is nothing to move the lips to.`;

const HALF = Math.SQRT1_2;
/** Each speaker's gain in the left and right channels. */
const [CENTRE, BASS, LEFT, RIGHT] = [
  [HALF, HALF],
  [0, 0],
  [HALF, 0],
  [0, HALF],
];
/** The speakers after the front pair, by the count of channels. Six or more follow 7.1. */
const SURROUNDS: Partial<Record<number, number[][]>> = {
  3: [CENTRE],
  4: [LEFT, RIGHT],
  5: [CENTRE, LEFT, RIGHT],
};
const SEVEN_ONE = [CENTRE, BASS, LEFT, RIGHT, LEFT, RIGHT];

/** Folds surround channels, in WAV's order, into the first two, which it changes. */
export function foldToStereo(channels: readonly Float32Array[]): Float32Array[] {
  const stereo = channels.slice(0, 2);
  const shares = SURROUNDS[channels.length] ?? SEVEN_ONE;
  for (const [n, extra] of channels.slice(2).entries()) {
    for (const [side, out] of stereo.entries()) {
      const share = (shares[n] ?? CENTRE)[side];
      for (let i = 0; i < out.length; i++) out[i] += share * extra[i];
    }
  }
  return stereo;
}
