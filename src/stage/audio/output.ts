import type { Stereo } from '../../media/sound/mix';

/** What is needed of an `AudioContext`. */
export interface AudioOutput {
  samplesPerSecond: number;
  /** The time on its clock of what is being heard, and the earliest at which a block can start. */
  now(): { heard: number; earliest: number } | undefined;
  /** Plays a block at a time on its clock. Blocks that abut have no seam. */
  queue(block: Stereo, atSeconds: number): void;
  silence(): void;
}

/** Time for the first block to be mixed before it is due. */
const LEAD_SECONDS = 0.03;

/** It is open until `signal` aborts. */
export function connectAudioOutput(signal?: AbortSignal): AudioOutput {
  const context = new AudioContext();
  signal?.addEventListener('abort', () => context.close());
  const playing = new Set<AudioBufferSourceNode>();
  // Browsers keep a page silent until it has been clicked or typed in.
  for (const gesture of ['pointerdown', 'pointerup', 'keydown']) {
    addEventListener(gesture, () => context.state === 'suspended' && context.resume(), {
      capture: true,
      signal,
    });
  }
  const { sampleRate } = context;
  return {
    samplesPerSecond: sampleRate,
    now() {
      if (context.state !== 'running') return undefined;
      const { currentTime, outputLatency = 0 } = context;
      const earliest = Math.ceil((currentTime + LEAD_SECONDS) * sampleRate) / sampleRate;
      return { heard: currentTime - outputLatency, earliest };
    },
    queue(block, atSeconds) {
      const buffer = new AudioBuffer({ length: block[0].length, numberOfChannels: 2, sampleRate });
      for (const [channel, samples] of block.entries()) buffer.copyToChannel(samples, channel);
      const source = new AudioBufferSourceNode(context, { buffer });
      source.connect(context.destination);
      source.onended = () => playing.delete(source);
      playing.add(source);
      // A block that is late loses its start, so that the rest is still in its place.
      source.start(atSeconds, Math.max(0, context.currentTime - atSeconds));
    },
    silence() {
      for (const source of playing) source.stop();
      playing.clear();
    },
  };
}
