import { checkLimit } from '../../base/limits';
import { baseName } from '../../base/paths';
import { blame, InputError } from '../../base/problem';
import { text } from '../../base/text';
import type { ReadSound } from '../../formats/wav/read';
import { foldToStereo } from '../../media/sound/sound';
import { bytesOf, type FileContent } from '../../project/file-table';
import type { WorkerRequest } from './results';

/** Browsers decode to a rate of the caller's choice, and do not say what the file's was. */
const DECODED_RATE = 48_000;

const decoded = new WeakMap<Blob, Promise<ReadSound>>();

/** Decodes a sound, once. It runs on the page, because workers have no Web Audio. */
export async function decodeSound(path: string, { blob }: FileContent): Promise<ReadSound> {
  const result = decoded.get(blob) ?? decode(blob);
  decoded.set(blob, result);
  try {
    return await result;
  } catch (error) {
    decoded.delete(blob);
    throw blame(error, path);
  }
}

export function soundRequest(path: string, content: FileContent): WorkerRequest<ReadSound> {
  return {
    key: `sound ${path}`,
    slot: `sound ${path}`,
    paths: [path],
    label: text`Reading ${baseName(path)}…`,
    fetch: () => decodeSound(path, content),
  };
}

async function decode(blob: Blob): Promise<ReadSound> {
  if (blob.size === 0) throw new InputError('empty', text`The file is empty.`);
  const { readWav } = await import('../../formats/wav/read');
  const wav = readWav(await bytesOf(blob));
  if (wav) return wav;
  let buffer: AudioBuffer;
  try {
    buffer = await new OfflineAudioContext(1, 1, DECODED_RATE).decodeAudioData(
      await blob.arrayBuffer(),
    );
  } catch {
    throw new InputError(
      'bad-sound',
      text`The sound cannot be read. It is damaged, or of a kind that this browser does not play. A WAV works in every browser.`,
    );
  }
  checkLimit('seconds', buffer.duration);
  const channels = Array.from({ length: buffer.numberOfChannels }, (_, n) =>
    buffer.getChannelData(n),
  );
  return {
    sound: { samplesPerSecond: buffer.sampleRate, channels: foldToStereo(channels) },
    warnings: [],
  };
}
