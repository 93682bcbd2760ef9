import type { Object3D, Quaternion, Vector3 } from 'three';

// The whole of `kasane/player`. This file is shipped as its type declarations, so it holds types
// alone and imports nothing of ours. Add to it freely, and keep what is here.

/** An address to fetch, or a file's content. */
export type Source = string | URL | ArrayBuffer | Uint8Array;

export interface LoadOptions {
  /** Hair and cloth. By default each character has what the project says. */
  physics?: boolean;
  /** Where the files of a `.kasane.json` are. By default, beside it or beside the page. */
  baseUrl?: string | URL;
}

/**
 * Loads a `.kasane` archive or a `.kasane.json` project, and poses it at time 0.
 * It rejects with an `Error` whose message names the file and the cause.
 */
export declare function loadPlayer(source: Source, options?: LoadOptions): Promise<Player>;

/** Times are seconds and lengths are metres. A name that nothing has throws an `Error`. */
export interface Player {
  /** Holds the whole cast. Add it to a scene that has lights, and place it as you like. */
  readonly object: Object3D;
  /** The characters' names, in the project's order. */
  readonly characters: readonly string[];
  /** The names that `play` takes. */
  readonly clips: readonly string[];
  /** The length of the project's timeline. Playing does not stop or start over there. */
  readonly duration: number;
  readonly time: number;
  /** What was left out or repaired so far, in English. */
  readonly warnings: readonly string[];
  /** Moves on, sends the events that fall on the way, and poses the cast. Call it every frame. */
  update(deltaSeconds: number): void;
  /** Shows the project's own timeline at a time, and forgets what `play` and `trigger` did. */
  seek(seconds: number): void;
  /** Starts a clip now, blending from whatever its layer shows. */
  play(clip: string, options?: PlayOptions): void;
  /** Reads a motion file of any format, so that `play(name)` plays its first clip. */
  loadMotion(name: string, source: Source): Promise<void>;
  /** Fires an event on each layer that has a cue for it. Event 0 lets cues and clips go. */
  trigger(event: number, target?: Target): void;
  /** Listens until the returned function is called. */
  on(type: 'loop' | 'finished', listener: (event: ClipEvent) => void): () => void;
  /** Where a bone is in the scene, by humanoid role, name or number. By default on the first character. */
  bone(bone: string | number, character?: string): { position: Vector3; rotation: Quaternion };
  /** Eases hair and cloth in or out. It resolves once any engine that is needed has loaded. */
  setPhysics(on: boolean): Promise<void>;
  /** Takes the cast out of the scene and frees all that it holds. */
  dispose(): void;
}

/** Narrows `trigger`, which by default reaches every character and every layer. */
export interface Target {
  character?: string;
  layer?: string;
}

export interface PlayOptions {
  /** By default the first. */
  character?: string;
  /**
   * A name that no layer has makes one, over the others. By default it is the first layer, or with
   * `mask`, a layer that is kept for that mask.
   */
  layer?: string;
  /** Becomes the layer's mask. */
  mask?: Mask;
  /** How many times to play, or true for ever. By default once. */
  loop?: boolean | number;
  /** Holds the last pose, in place of giving way to what is beneath. */
  clamp?: boolean;
  /** By default 0. */
  fadeIn?: number;
  /** By default the same as `fadeIn`. */
  fadeOut?: number;
}

/** Which part of the body a layer reaches, as in a project file. */
export interface Mask {
  list?: (string | number)[];
  notlist?: (string | number)[];
  weights?: Record<string, number>;
  face?: boolean | string[];
}

/**
 * `loop` is sent each time a clip starts another pass. `finished` is sent once, when it reaches
 * its end: never for an endless loop, or for a clip that another has interrupted.
 */
export interface ClipEvent {
  type: 'loop' | 'finished';
  clip: string;
  character: string;
  layer: string;
  /** When it happened, which is at most one `update` ago. */
  time: number;
  /** The number of the cue, if it is one. */
  event?: number;
}
