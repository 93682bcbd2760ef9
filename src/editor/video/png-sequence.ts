import { BlobReader, BlobWriter, ZipWriter } from '@zip.js/zip.js/lib/zip-core-custom.js';
import type { Encoder, Sink } from './encoder';
import { pngOf } from './png';

export interface SequenceOptions {
  /** The start of each file's name. */
  name: string;
  frameCount: number;
  /** A WAV that is as long as the frames. */
  sound?: Blob;
  sink?: Sink;
}

/** A zip of numbered PNGs, from 0. */
export async function openPngSequence(
  canvas: HTMLCanvasElement,
  { name, frameCount, sound, sink }: SequenceOptions,
): Promise<Encoder> {
  const memory = new BlobWriter('application/zip');
  const zip = new ZipWriter(sink ?? memory, { level: 0, useWebWorkers: false });
  const digits = Math.max(4, String(frameCount - 1).length);
  if (sound) await zip.add(`${name}.wav`, new BlobReader(sound));
  return {
    codecs: sound ? ['PNG', 'WAV'] : ['PNG'],
    async addFrame(index) {
      const png = await pngOf(canvas);
      await zip.add(`${name}_${String(index).padStart(digits, '0')}.png`, new BlobReader(png));
    },
    async finish() {
      await zip.close();
      return sink ? undefined : memory.getData();
    },
  };
}
