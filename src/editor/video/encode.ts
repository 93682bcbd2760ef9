import {
  type AudioCodec,
  AudioSample,
  AudioSampleSource,
  BufferTarget,
  CanvasSource,
  canEncodeAudio,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  QUALITY_VERY_HIGH,
  StreamTarget,
  type VideoCodec,
  WebMOutputFormat,
} from 'mediabunny';
import { InputError } from '../../base/problem';
import { text } from '../../base/text';
import { type Encoder, type Sink, VIDEO_SOUND_RATE } from './encoder';

/** Each container's codecs, the most widely played first. */
const CONTAINERS = {
  mp4: { Format: Mp4OutputFormat, video: ['avc', 'vp9', 'av1'], audio: 'aac' },
  webm: { Format: WebMOutputFormat, video: ['vp9', 'vp8', 'av1'], audio: 'opus' },
} satisfies Record<string, { Format: unknown; video: VideoCodec[]; audio: AudioCodec }>;

const CODEC_NAMES: Partial<Record<string, string>> = { avc: 'H.264', opus: 'Opus' };

export interface VideoOptions {
  container: keyof typeof CONTAINERS;
  fps: number;
  hasSound: boolean;
  isTransparent: boolean;
  /** Without one, the file is made in memory. */
  sink?: Sink;
}

export async function openVideoEncoder(
  canvas: HTMLCanvasElement,
  { container, fps, hasSound, isTransparent, sink }: VideoOptions,
): Promise<Encoder> {
  const { Format, video, audio } = CONTAINERS[container];
  const { width, height } = canvas;
  const layout = { numberOfChannels: 2, sampleRate: VIDEO_SOUND_RATE };
  const videoCodec = await getFirstEncodableVideoCodec(video, { width, height });
  if (!videoCodec) {
    const why = text`This browser cannot encode such a video at ${width} × ${height}. Try the other container or a smaller size.`;
    throw new InputError('no-encoder', why);
  }
  const audioCodec = hasSound ? audio : undefined;
  // Many players and video sites take no other sound in an MP4, and some browsers lack it.
  if (audioCodec === 'aac' && !(await canEncodeAudio(audioCodec, layout)))
    (await import('@mediabunny/aac-encoder')).registerAacEncoder();
  if (audioCodec && !(await canEncodeAudio(audioCodec, layout))) {
    const why = text`This browser cannot encode sound. Switch the sound off, and export it as a WAV.`;
    throw new InputError('no-encoder', why);
  }

  const target = sink ? new StreamTarget(sink, { chunked: true }) : new BufferTarget();
  const output = new Output({ format: new Format(), target });
  const alpha = isTransparent ? 'keep' : 'discard';
  const frames = new CanvasSource(canvas, { codec: videoCodec, bitrate: QUALITY_VERY_HIGH, alpha });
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
      if (!(target instanceof BufferTarget)) return undefined;
      return new Blob([target.buffer ?? ''], { type: output.format.mimeType });
    },
    cancel: () => output.cancel(),
  };
}
