import type { Stereo } from '../../media/sound/mix';

/** The one rate that every codec takes. */
export const VIDEO_SOUND_RATE = 48_000;

/** Takes a file as it is made. A write with a position goes there, and any other follows the last. */
export type Sink = WritableStream<
  Uint8Array<ArrayBuffer> | { type: 'write'; data: Uint8Array<ArrayBuffer>; position: number }
>;

/** Turns a canvas into a file. Each step resolves when there is room for the next, so nothing is ever dropped. */
export interface Encoder {
  codecs: string[];
  /** Takes what is on the canvas now. */
  addFrame(index: number): Promise<void>;
  /** Absent if the file has no sound track. */
  addSound?(block: Stereo, firstSample: number): Promise<void>;
  /** Gives the file, unless it went to a sink. */
  finish(): Promise<Blob | undefined>;
  cancel?(): Promise<void>;
}
