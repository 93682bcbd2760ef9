import type { Stereo } from '../../media/sound/mix';
import { clamp } from '../../rig/math';

const HEADER_BYTES = 44;
const FRAME_BYTES = 4;
const FULL_SCALE = 2 ** 15;

/** A 16-bit stereo WAV, which is the kind that MMD plays. It starts silent. */
export class WavFile {
  readonly bytes: Uint8Array<ArrayBuffer>;
  /** The loudest sample so far. Anything above 1 is clipped. */
  peak = 0;
  private readonly view: DataView;

  constructor(sampleCount: number, samplesPerSecond: number) {
    const dataBytes = FRAME_BYTES * sampleCount;
    this.bytes = new Uint8Array(HEADER_BYTES + dataBytes);
    this.view = new DataView(this.bytes.buffer);
    const tags = { RIFF: 0, WAVE: 8, 'fmt ': 12, data: 36 };
    for (const [tag, at] of Object.entries(tags)) this.bytes.set(new TextEncoder().encode(tag), at);
    this.view.setUint32(4, this.bytes.length - 8, true);
    this.view.setUint32(16, 16, true);
    const [pcm, channels, bits] = [1, 2, 16];
    this.view.setUint16(20, pcm, true);
    this.view.setUint16(22, channels, true);
    this.view.setUint32(24, samplesPerSecond, true);
    this.view.setUint32(28, samplesPerSecond * FRAME_BYTES, true);
    this.view.setUint16(32, FRAME_BYTES, true);
    this.view.setUint16(34, bits, true);
    this.view.setUint32(40, dataBytes, true);
  }

  write(firstSample: number, block: Stereo): void {
    for (const [side, samples] of block.entries()) {
      let at = HEADER_BYTES + FRAME_BYTES * firstSample + 2 * side;
      for (let i = 0; i < samples.length; i++, at += FRAME_BYTES) {
        this.peak = Math.max(this.peak, Math.abs(samples[i]));
        const level = clamp(Math.round(samples[i] * FULL_SCALE), -FULL_SCALE, FULL_SCALE - 1);
        this.view.setInt16(at, level, true);
      }
    }
  }
}
