import { checkLimit } from '../../base/limits';
import { InputError } from '../../base/problem';
import { text } from '../../base/text';
import type { ReadSound } from '../../formats/wav/read';
import { foldToStereo } from '../../media/sound/sound';

/** Browsers decode to a rate of the caller's choice, and do not say what the file's was. */
const DECODED_RATE = 48_000;

/** Reads a WAV itself, and leaves other kinds to the browser. Workers have no Web Audio. */
export async function decodeAudio(bytes: Uint8Array): Promise<ReadSound> {
  if (bytes.length === 0) throw new InputError('empty', text`The file is empty.`);
  const { readWav } = await import('../../formats/wav/read');
  const wav = readWav(bytes);
  if (wav) return wav;
  let buffer: AudioBuffer;
  try {
    buffer = await new OfflineAudioContext(1, 1, DECODED_RATE).decodeAudioData(
      bytes.slice().buffer,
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
