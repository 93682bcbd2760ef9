import {
  type AudioCodec,
  AudioSample,
  AudioSampleSource,
  BufferTarget,
  CanvasSource,
  getFirstEncodableAudioCodec,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  QUALITY_HIGH,
  type VideoCodec,
  WebMOutputFormat,
} from 'mediabunny';
import { InputError } from '../../base/problem';
import { text } from '../../base/text';
import type { Stereo } from '../../media/sound/mix';

/** The one rate that every codec takes. */
export const VIDEO_SOUND_RATE = 48_000;

/** Each container's codecs, the most widely played first. */
const CONTAINERS = {
  mp4: { Format: Mp4OutputFormat, video: ['avc', 'vp9', 'av1'], audio: ['aac', 'opus'] },
  webm: { Format: WebMOutputFormat, video: ['vp9', 'vp8', 'av1'], audio: ['opus'] },
} satisfies Record<string, { Format: unknown; video: VideoCodec[]; audio: AudioCodec[] }>;

const CODEC_NAMES: Partial<Record<string, string>> = { avc: 'H.264', opus: 'Opus' };

export interface EncoderOptions {
  container: keyof typeof CONTAINERS;
  fps: number;
  hasSound: boolean;
}

/** Each step resolves when the encoder has room for the next, so nothing is ever dropped. */
export interface Encoder {
  codecs: string[];
  /** Takes what is on the canvas now. */
  addFrame(index: number): Promise<void>;
  addSound(block: Stereo, firstSample: number): Promise<void>;
  finish(): Promise<Blob>;
  cancel(): Promise<void>;
}

export async function openEncoder(
  canvas: HTMLCanvasElement,
  { container, fps, hasSound }: EncoderOptions,
): Promise<Encoder> {
  const { Format, video, audio } = CONTAINERS[container];
  const { width, height } = canvas;
  const layout = { numberOfChannels: 2, sampleRate: VIDEO_SOUND_RATE };
  const videoCodec = await getFirstEncodableVideoCodec(video, { width, height });
  if (!videoCodec) {
    const why = text`This browser cannot encode such a video at ${width} × ${height}. Try the other container or a smaller size.`;
    throw new InputError('no-encoder', why);
  }
  const audioCodec = hasSound ? await getFirstEncodableAudioCodec(audio, layout) : undefined;
  if (audioCodec === null) {
    const why = text`This browser cannot encode sound. Switch the sound off, and export it as a WAV.`;
    throw new InputError('no-encoder', why);
  }

  const output = new Output({ format: new Format(), target: new BufferTarget() });
  const frames = new CanvasSource(canvas, { codec: videoCodec, bitrate: QUALITY_HIGH });
  const samples = audioCodec && new AudioSampleSource({ codec: audioCodec, bitrate: 192_000 });
  output.addVideoTrack(frames, { frameRate: fps });
  if (samples) output.addAudioTrack(samples);
  await output.start();
  return {
    codecs: [videoCodec, ...(audioCodec ? [audioCodec] : [])].map(
      (codec) => CODEC_NAMES[codec] ?? codec.toUpperCase(),
    ),
    addFrame: (index) => frames.add(index / fps, 1 / fps),
    async addSound([left, right], firstSample) {
      const data = new Float32Array(2 * left.length);
      data.set(left);
      data.set(right, left.length);
      const timestamp = firstSample / VIDEO_SOUND_RATE;
      const sample = new AudioSample({ ...layout, format: 'f32-planar', data, timestamp });
      try {
        await samples?.add(sample);
      } finally {
        sample.close();
      }
    },
    async finish() {
      await output.finalize();
      return new Blob([output.target.buffer ?? ''], { type: output.format.mimeType });
    },
    cancel: () => output.cancel(),
  };
}
