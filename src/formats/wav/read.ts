import { checkLimit } from '../../base/limits';
import { InputError, type Warning, warning } from '../../base/problem';
import { text } from '../../base/text';
import { foldToStereo, type Sound } from '../../media/sound/sound';

type ReadSample = (view: DataView, at: number) => number;

const [PCM, FLOAT, EXTENSIBLE] = [1, 3, 0xfffe];

/** By the format's tag, then by the bytes in a sample. */
const SAMPLE_READERS: Partial<Record<number, Partial<Record<number, ReadSample>>>> = {
  [PCM]: {
    1: (view, at) => view.getUint8(at) / 2 ** 7 - 1,
    2: (view, at) => view.getInt16(at, true) / 2 ** 15,
    3: (view, at) => ((view.getInt8(at + 2) << 16) | view.getUint16(at, true)) / 2 ** 23,
    4: (view, at) => view.getInt32(at, true) / 2 ** 31,
  },
  [FLOAT]: {
    4: (view, at) => view.getFloat32(at, true),
    8: (view, at) => view.getFloat64(at, true),
  },
};

/** Programs that stream a file cannot know its length, and write one of these sizes. */
const UNKNOWN_SIZES = [0, 0x7fffffff, 0xffffffff];

export interface ReadSound {
  sound: Sound;
  warnings: Warning[];
}

/** Reads a WAV of integer or float samples. Undefined for any other file, a compressed WAV included. */
export function readWav(bytes: Uint8Array): ReadSound | undefined {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const tagAt = (at: number): string => String.fromCharCode(...bytes.subarray(at, at + 4));
  if (tagAt(0) !== 'RIFF' || tagAt(8) !== 'WAVE') return undefined;
  const chunks = new Map<string, { at: number; size: number }>();
  for (let at = 12; at + 8 <= bytes.length && !(chunks.has('fmt ') && chunks.has('data')); ) {
    const size = view.getUint32(at + 4, true);
    if (['fmt ', 'data'].includes(tagAt(at))) chunks.set(tagAt(at), { at: at + 8, size });
    at += 8 + size + (size % 2);
  }
  const [format, data] = [chunks.get('fmt '), chunks.get('data')];
  const damaged = new InputError('damaged', text`The WAV file is cut short or damaged.`);
  if (!format || !data || format.size < 16 || format.at + format.size > bytes.length) throw damaged;

  const word = (offset: number): number => view.getUint16(format.at + offset, true);
  const tag = word(0) === EXTENSIBLE && format.size >= 26 ? word(24) : word(0);
  const [channelCount, frameBytes] = [word(2), word(12)];
  const samplesPerSecond = view.getUint32(format.at + 4, true);
  if (channelCount === 0 || samplesPerSecond < 1000 || samplesPerSecond > 768_000) throw damaged;
  const sampleBytes = frameBytes / channelCount;
  const read = SAMPLE_READERS[tag]?.[sampleBytes];
  if (!read) return undefined;

  const room = bytes.length - data.at;
  const size = UNKNOWN_SIZES.includes(data.size) ? room : data.size;
  const count = Math.floor(Math.min(size, room) / frameBytes);
  if (count === 0) throw new InputError('empty', text`The file holds no sound.`);
  checkLimit('seconds', count / samplesPerSecond);
  let repairs = 0;
  const channels = Array.from({ length: channelCount }, (_, channel) => {
    const samples = new Float32Array(count);
    for (let i = 0, at = data.at + channel * sampleBytes; i < count; i++, at += frameBytes) {
      const sample = Math.fround(read(view, at));
      if (Number.isFinite(sample)) samples[i] = sample;
      else repairs++;
    }
    return samples;
  });

  const warnings: Warning[] = [];
  if (size > room) {
    warnings.push(warning('ends-early', text`The file is cut short. What there is of it plays.`));
  }
  if (repairs > 0) {
    warnings.push(warning('bad-number', text`Invalid numbers were read as 0 (${repairs} in all).`));
  }
  return { sound: { samplesPerSecond, channels: foldToStereo(channels) }, warnings };
}
