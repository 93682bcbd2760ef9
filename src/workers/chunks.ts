import type { BoundChannel, BoundClip } from '../rig/bound-clip';
import { CHANNELS } from '../rig/clip';
import type { CompiledCharacter } from '../runtime/evaluator';

/** 2 MB. A message is copied in one task, so sending a long dance whole would block the page. */
export const CHUNK_LENGTH = 2 ** 19;

/** A compiled character without the keys of its channels, which follow, concatenated, in chunks. */
export interface ChunkManifest {
  compiled: CompiledCharacter;
  /** Each channel's range within the concatenated keys. */
  places: Map<BoundChannel, [start: number, end: number]>;
  length: number;
}

/** `compiled` is left as it is, and each chunk is copied only when it is asked for. */
export function toChunks(compiled: CompiledCharacter): {
  manifest: ChunkManifest;
  chunks: Generator<Float32Array>;
} {
  const places: ChunkManifest['places'] = new Map();
  const starts = new Map<Float32Array, number>();
  const clips = new Map<BoundClip, BoundClip>();
  let length = 0;

  function emptyChannel(channel: BoundChannel): BoundChannel {
    const { keys } = channel;
    if (!starts.has(keys)) {
      starts.set(keys, length);
      length += keys.length;
    }
    const start = starts.get(keys) ?? 0;
    const empty = { ...channel, keys: new Float32Array() };
    places.set(empty, [start, start + keys.length]);
    return empty;
  }

  function emptyClip(clip: BoundClip): BoundClip {
    const channels = { ...clip.channels };
    for (const name of CHANNELS) {
      channels[name] = emptyChannel(channels[name]);
    }
    const empty = { ...clip, channels };
    clips.set(clip, empty);
    return empty;
  }

  const emptyStrip = <Strip extends { clip: BoundClip }>(strip: Strip): Strip => ({
    ...strip,
    clip: clips.get(strip.clip) ?? emptyClip(strip.clip),
  });
  const emptyCharacter = ({ layers, staging, ...rest }: CompiledCharacter): CompiledCharacter => ({
    ...rest,
    layers: layers.map((layer) => ({
      ...layer,
      strips: layer.strips.map(emptyStrip),
      standby: layer.standby?.map(emptyStrip),
    })),
    staging: staging && {
      ...staging,
      partners: staging.partners.map((each) => ({
        ...each,
        compiled: emptyCharacter(each.compiled),
      })),
    },
  });
  const emptied = emptyCharacter(compiled);
  const manifest = { compiled: emptied, places, length };
  return { manifest, chunks: cut(starts.keys(), length) };
}

function* cut(arrays: Iterable<Float32Array>, length: number): Generator<Float32Array> {
  let left = length;
  let chunk = new Float32Array(Math.min(left, CHUNK_LENGTH));
  let filled = 0;
  for (const array of arrays) {
    for (let at = 0; at < array.length; ) {
      const piece = array.subarray(at, at + chunk.length - filled);
      chunk.set(piece, filled);
      at += piece.length;
      filled += piece.length;
      if (filled < chunk.length) continue;
      left -= filled;
      yield chunk;
      chunk = new Float32Array(Math.min(left, CHUNK_LENGTH));
      filled = 0;
    }
  }
}

/** Reassembles a compiled character as its chunks arrive. */
export class ChunkAssembler {
  readonly compiled: CompiledCharacter;
  private readonly keys: Float32Array;
  private filled = 0;

  constructor({ compiled, places, length }: ChunkManifest) {
    this.compiled = compiled;
    this.keys = new Float32Array(length);
    for (const [channel, place] of places) channel.keys = this.keys.subarray(...place);
  }

  get isWhole(): boolean {
    return this.filled === this.keys.length;
  }

  add(chunk: Float32Array): void {
    this.keys.set(chunk, this.filled);
    this.filled += chunk.length;
  }
}
