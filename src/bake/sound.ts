import { checkLimit } from '../base/limits';
import { InputError, type Warning, warning } from '../base/problem';
import { text } from '../base/text';
import { WavFile } from '../formats/wav/write';
import { mixSounds, type PlacedSound } from '../media/sound/mix';

interface BakedSound {
  bytes: Uint8Array<ArrayBuffer>;
  samplesPerSecond: number;
  warnings: Warning[];
}

const MIXED_RATE = 48_000;

/**
 * Mixes part of the timeline into one WAV, at the sounds' own rate if they share one.
 * `onProgress` is awaited after each second, and stops the work by throwing.
 */
export async function bakeSound(
  sounds: readonly PlacedSound[],
  { start, end }: { start: number; end: number },
  onProgress?: (share: number) => void | Promise<void>,
): Promise<BakedSound> {
  checkLimit('seconds', end);
  const heard = sounds.filter((sound) => sound.start < end && sound.end > start);
  if (heard.length === 0) {
    throw new InputError('no-sound', text`No sound strip plays in this part of the timeline.`);
  }
  const rates = [...new Set(heard.map(({ sound }) => sound.samplesPerSecond))];
  const rate = rates.length === 1 ? rates[0] : MIXED_RATE;
  const count = Math.round((end - start) * rate);
  const file = new WavFile(count, rate);
  for (let at = 0; at < count; at += rate) {
    file.write(at, mixSounds(heard, start + at / rate, Math.min(rate, count - at), rate));
    await onProgress?.(at / count);
  }
  return { bytes: file.bytes, samplesPerSecond: rate, warnings: checkPeak(file.peak) };
}

/** Decoded songs often exceed full scale by a little, which is inaudible. */
const AUDIBLE_DECIBELS = 0.5;

export function checkPeak(peak: number): Warning[] {
  const decibels = 20 * Math.log10(peak);
  if (decibels < AUDIBLE_DECIBELS) return [];
  const what = text`The sound is ${decibels.toFixed(1)} dB too loud at its peak, and is clipped. Lower the gain.`;
  return [warning('sound-clipped', what)];
}
