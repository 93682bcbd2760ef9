import { type Bytes, counted, field, floats, int, join } from './mmd-bytes';
import { buildVmd } from './mmd-vmd';

/** A camera key in the file's own left-handed terms. */
interface CameraKeyFixture {
  frame: number;
  distance?: number;
  target?: number[];
  rotation?: number[];
  /** x1, x2, y1 and y2 for each of the six curves. */
  curves?: number[][];
  fov?: number;
}

/** A light key in the same terms. */
type LightKeyFixture = [frame: number, color: number[], direction: number[]];

export function buildCameraVmd(
  keys: readonly CameraKeyFixture[],
  lights: readonly LightKeyFixture[] = [],
): Uint8Array {
  const keyBytes = (key: CameraKeyFixture): Bytes => {
    const { frame, distance = -45, target = [0, 10, 0], rotation = [0, 0, 0], fov = 30 } = key;
    const curves = [0, 1, 2, 3, 4, 5].map((c) => key.curves?.[c] ?? [20, 107, 20, 107]);
    return [int(4, frame), floats(distance, ...target, ...rotation), curves, int(4, fov), 0];
  };
  return join(
    buildVmd({ sections: 2 }),
    int(4, keys.length),
    keys.map(keyBytes),
    counted([...lights], ([frame, color, direction]) => [
      int(4, frame),
      floats(...color, ...direction),
    ]),
  );
}

/** A dance that carries the character `seconds` metres to its left. */
export function buildDance(seconds: number): Uint8Array {
  const bones = ['センター', '左足ＩＫ', '右足ＩＫ'].flatMap((name) => [
    { name },
    { name, frame: 30 * seconds, position: [12.5 * seconds, 0, 0] },
  ]);
  return buildVmd({ bones });
}

interface WavFixture {
  rate?: number;
  channels?: number;
  bits?: number;
  /** 1 is integers, 3 is floats. */
  tag?: number;
}

/** A WAV of the given sample bytes, after a chunk of odd length that a reader has to skip. */
export function buildWav(data: Uint8Array, format: WavFixture = {}): Uint8Array {
  const { rate = 8000, channels = 1, bits = 16, tag = 1 } = format;
  const frameBytes = (channels * bits) / 8;
  const header = join(
    [field('RIFF', 4), int(4, 48 + data.length), field('WAVE', 4)],
    [field('fmt ', 4), int(4, 16), int(2, tag, channels), int(4, rate, rate * frameBytes)],
    [int(2, frameBytes, bits), field('LIST', 4), int(4, 3), [1, 2, 3, 0]],
    [field('data', 4), int(4, data.length)],
  );
  const bytes = new Uint8Array(header.length + data.length);
  bytes.set(header);
  bytes.set(data, header.length);
  return bytes;
}

/** A mono 16-bit WAV whose level, from -1 to 1, is a function of seconds. */
export function buildTone(
  seconds: number,
  level: (time: number) => number,
  rate = 8000,
): Uint8Array {
  const samples = Int16Array.from({ length: Math.round(seconds * rate) }, (_, i) =>
    Math.round(2 ** 15 * level(i / rate)),
  );
  return buildWav(new Uint8Array(samples.buffer), { rate });
}
