import type { Object3D, PerspectiveCamera, Quaternion, Vector3 } from 'three';

// The public API of `kasane/player`. This file is shipped as its type declarations, so it holds
// only types and imports nothing of ours. Additions are fine, but nothing may be removed.

/** A URL to fetch, or a file's content. */
export type Source = string | URL | ArrayBuffer | Uint8Array;

export interface LoadOptions {
  /** Whether hair and cloth are simulated. By default each character follows the project. */
  physics?: boolean;
  /** Where the files of a `.kasane.json` are. By default, beside it or beside the page. */
  baseUrl?: string | URL;
  /**
   * How much of the project's stage is in `object`. By default its scenery. `all` adds its
   * background, floor and lights, and needs `fitStage` and a renderer with `shadowMap.enabled`.
   */
  stage?: 'none' | 'scenery' | 'all';
  /** Called as the source arrives, with a share from 0 to 1, if the server states its size. */
  onProgress?: (share: number) => void;
}

/**
 * Loads a `.kasane` archive, a `.kasane.json` project or a bare model, and poses it at time 0.
 * With no source, the player starts with no characters.
 * It rejects with an `Error` whose message names the file and the cause.
 */
export declare function loadPlayer(source?: Source, options?: LoadOptions): Promise<Player>;

/** Times are seconds and lengths are metres. An unknown name throws an `Error`. */
export interface Player {
  /** Holds all the characters. Add it to a scene that has lights, and place it as you like. */
  readonly object: Object3D;
  /** The characters' names, in the project's order and then as they were added. */
  readonly characters: readonly string[];
  /** The names that `play` takes. */
  readonly clips: readonly string[];
  /** The length of the project's timeline. Playback does not stop or repeat there. */
  readonly duration: number;
  readonly time: number;
  /** Warnings so far about what was left out or repaired, in English. */
  readonly warnings: readonly string[];
  /** Advances time, emits the events passed, and poses the characters. Call it every frame. */
  update(deltaSeconds: number): void;
  /** Jumps to a time on the project's timeline, and undoes the effects of `play` and `trigger`. */
  seek(seconds: number): void;
  /** Starts a clip now, blending from whatever its layer shows. */
  play(clip: string, options?: PlayOptions): void;
  /** Does now the work that the first such `play` would do, which holds up the page. */
  prepare(clip: string, options?: PlayOptions): void;
  /** Reads a motion file of any format, so that `play(name)` plays its first clip. */
  loadMotion(name: string, source: Source): Promise<void>;
  /** Adds a character from a model file of any format, or from a zip of one with its textures. */
  addCharacter(name: string, source: Source, options?: CharacterOptions): Promise<void>;
  /** Takes any character off the stage, and frees it. */
  removeCharacter(name: string): void;
  /** Holds a face over whatever plays, in place of the last one set. `{}` lets go. */
  setFace(morphs: Morphs, options?: FaceOptions): void;
  /** Fires an event on each layer that has a cue for it. Event 0 releases cues and clips. */
  trigger(event: number, target?: Target): void;
  /** Adds a listener, and returns a function that removes it. */
  on(type: 'loop' | 'finished', listener: (event: ClipEvent) => void): () => void;
  /** A bone's world transform, by humanoid role, name or number. Default character: the first. */
  bone(bone: string | number, character?: string): { position: Vector3; rotation: Quaternion };
  /** Fades hair and cloth in or out. It resolves once any physics engine needed has loaded. */
  setPhysics(on: boolean): Promise<void>;
  /**
   * With `stage: 'all'`, call it before each render, and leave `object` unmoved. It sets the light
   * for `time`, and fits the shadow, the background and the camera's clipping planes. `target` is
   * the point that the camera looks at, by default the first character.
   */
  fitStage(camera: PerspectiveCamera, target?: Vector3): void;
  /** Removes the characters from the scene and frees their resources. */
  dispose(): void;
}

export interface CharacterOptions {
  /** In the space of the player's `object`. By default the origin. */
  position?: [x: number, y: number, z: number];
  /** Degrees about the vertical. At 0, the default, it faces +Z. */
  heading?: number;
  /** Whether hair and cloth are simulated. By default as the player was loaded or last set. */
  physics?: boolean;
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
   * An unknown name creates a new top layer. The default is the first layer or, with `mask`, a
   * layer reserved for that mask.
   */
  layer?: string;
  /** Becomes the layer's mask. */
  mask?: Mask;
  /** How many times to play, or -1 or true for ever. By default once. */
  loop?: boolean | number;
  /** Holds the last pose, instead of fading back to the layers beneath. */
  clamp?: boolean;
  /** By default 0. */
  fadeIn?: number;
  /** By default the same as `fadeIn`. */
  fadeOut?: number;
  /** Whether a clip that was made for another body is fitted to this one. By default true. */
  fitBody?: boolean;
  /** Whether hair and cloth are simulated where it plays. By default true. */
  physics?: boolean;
  /** What becomes of its travel, as in a project file. By default `follow`. */
  root?: 'follow' | 'offset' | 'authored' | 'inPlace';
}

/** By a morph's name or a standard shape: a weight from 0 to 1, or `[seconds from now, weight]` keys. */
export type Morphs = Record<string, number | [number, number][]>;

export interface FaceOptions {
  /** By default the first. */
  character?: string;
  /** How long it takes to change to this face. By default 0.2. */
  fade?: number;
}

/** Which part of the body a layer affects, as in a project file. */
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
