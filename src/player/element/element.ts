import { InputError, messageOf } from '../../base/problem';
import { text } from '../../base/text';
import type {
  CharacterOptions,
  ClipEvent,
  FaceOptions,
  Morphs,
  Player,
  PlayOptions,
  Source,
  Target,
} from '../api';
import { FrameLoop } from '../frame-loop';
import { Chrome } from './chrome';
import { Presentation } from './presentation';
import { watchVisibleSize } from './visibility';

/** `<kasane-player>`. docs/web-page.md describes its attributes, members and events. */
export class KasanePlayerElement extends HTMLElement {
  static readonly observedAttributes = ['src', 'loop', 'controls', 'muted'];

  #shown?: Presentation;
  #isPaused = true;
  /** Undefined while it cannot be seen. */
  #size?: [width: number, height: number];
  #loading = new Loading();
  /** Aborts when the element leaves the page. */
  #connection?: AbortController;
  /** Aborts when the current `src` is given up. */
  #source?: AbortController;
  readonly #frames = new FrameLoop((elapsed) => this.#step(elapsed));
  readonly #chrome = new Chrome(this, {
    togglePause: () => (this.paused ? this.play() : this.pause()),
    toggleMute: () => this.toggleAttribute('muted'),
    seek: (seconds) => this.seek(seconds),
    turn: (share) => {
      this.#loaded.autoCamera.yaw -= 2 * Math.PI * share;
      this.#frames.wake();
    },
  });

  get src(): string {
    return this.getAttribute('src') ?? '';
  }

  set src(address: string) {
    this.setAttribute('src', address);
  }

  get autoplay(): boolean {
    return this.hasAttribute('autoplay');
  }

  set autoplay(on: boolean) {
    this.toggleAttribute('autoplay', on);
  }

  get controls(): boolean {
    return this.hasAttribute('controls');
  }

  set controls(on: boolean) {
    this.toggleAttribute('controls', on);
  }

  get muted(): boolean {
    return this.hasAttribute('muted');
  }

  set muted(on: boolean) {
    this.toggleAttribute('muted', on);
  }

  /** How many times the timeline plays. -1 is endless, and so is the attribute with no count. */
  get loop(): number {
    const written = this.getAttribute('loop');
    if (written === null || written === 'false') return 1;
    return Number.parseFloat(written) >= 0 ? Math.max(1, Math.floor(Number(written))) : -1;
  }

  set loop(times: number | boolean) {
    this.setAttribute('loop', String(times));
  }

  /** Settles when the current `src` has loaded, or failed to. */
  get ready(): Promise<void> {
    return this.#loading.promise;
  }

  get paused(): boolean {
    return this.#isPaused;
  }

  get time(): number {
    return this.#shown?.player.time ?? 0;
  }

  get duration(): number {
    return this.#shown?.transport.duration ?? 0;
  }

  get characters(): readonly string[] {
    return this.#shown?.player.characters ?? [];
  }

  get clips(): readonly string[] {
    return this.#shown?.player.clips ?? [];
  }

  get warnings(): readonly string[] {
    return this.#shown?.warnings ?? [];
  }

  /** Starts the time. With a clip, it plays that too, as the player does. */
  play(clip?: string, options?: PlayOptions): void {
    if (clip !== undefined) this.#loaded.player.play(clip, options);
    else if (this.#shown?.transport.isSpent) this.seek(0);
    this.#setPaused(false);
  }

  pause(): void {
    this.#setPaused(true);
  }

  seek(seconds: number): void {
    this.#loaded.transport.seek(seconds);
    this.#loaded.autoCamera.cut();
    this.#frames.restart();
  }

  trigger(event: number, target?: Target): void {
    this.#loaded.player.trigger(event, target);
    this.#setPaused(false);
  }

  /** A fade needs time to pass, so while it is paused the face changes at once. */
  setFace(morphs: Morphs, options?: FaceOptions): void {
    this.#loaded.player.setFace(morphs, this.paused ? { ...options, fade: 0 } : options);
    this.#frames.wake();
  }

  prepare(clip: string, options?: PlayOptions): void {
    this.#loaded.player.prepare(clip, options);
  }

  bone(bone: string | number, character?: string): ReturnType<Player['bone']> {
    return this.#loaded.player.bone(bone, character);
  }

  async loadMotion(name: string, source: Source): Promise<void> {
    await this.ready;
    await this.#loaded.player.loadMotion(name, source);
  }

  async addCharacter(name: string, source: Source, options?: CharacterOptions): Promise<void> {
    await this.ready;
    await this.#loaded.player.addCharacter(name, source, options);
    this.#frames.wake();
  }

  removeCharacter(name: string): void {
    this.#loaded.player.removeCharacter(name);
    this.#frames.wake();
  }

  async setPhysics(on: boolean): Promise<void> {
    await this.ready;
    await this.#loaded.player.setPhysics(on);
  }

  /** As on the player. The listener stays when `src` changes. */
  on(type: ClipEvent['type'], listener: (event: ClipEvent) => void): () => void {
    const relay = (event: Event): void => listener((event as CustomEvent<ClipEvent>).detail);
    this.addEventListener(type, relay);
    return () => this.removeEventListener(type, relay);
  }

  connectedCallback(): void {
    if (this.#connection) return;
    this.#connection = new AbortController();
    watchVisibleSize(this, this.#connection.signal, (size) => {
      const wasVisible = this.#size !== undefined;
      this.#size = size;
      if (!size) this.#shown?.sound(false);
      if (wasVisible) this.#frames.wake();
      else this.#frames.restart();
    });
    this.#reload();
  }

  disconnectedCallback(): void {
    // One that is only being moved is back by then, and keeps what it has loaded.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.#connection?.abort();
      this.#connection = this.#size = undefined;
      this.#unload();
    });
  }

  attributeChangedCallback(name: string, before: string | null, value: string | null): void {
    if (!this.#connection || before === value) return;
    if (name === 'src') this.#reload();
    else this.#frames.wake();
  }

  get #loaded(): Presentation {
    if (this.#shown) return this.#shown;
    throw new InputError('not-loaded', text`The player has not loaded. Wait for its "ready".`);
  }

  #unload(): void {
    this.#source?.abort();
    this.#frames.stop();
    if (this.#shown) this.#setPaused(true);
    this.#shown?.dispose();
    this.#shown = undefined;
    this.#chrome.showControls(undefined);
    if (this.#loading.isSettled) this.#loading = new Loading();
  }

  async #reload(): Promise<void> {
    this.#unload();
    this.#source = new AbortController();
    const { signal } = this.#source;
    this.#chrome.showProgress();
    // A script may be about to set other attributes.
    await Promise.resolve();
    if (signal.aborted) return;
    try {
      const shown = await Presentation.open(this.src || undefined, {
        onProgress: (share) => {
          if (signal.aborted) return;
          // Reading what has arrived takes a time that is not known.
          this.#chrome.showProgress(share < 1 ? share : undefined);
          this.#emit('progress', { share });
        },
      });
      if (signal.aborted) shown.dispose();
      else this.#present(shown);
    } catch (error) {
      if (signal.aborted) return;
      this.#chrome.showError(messageOf(error));
      this.#loading.settle(error);
      this.#emit('error', error);
    }
  }

  #present(shown: Presentation): void {
    this.#shown = shown;
    for (const type of ['loop', 'finished'] as const)
      shown.player.on(type, (event) => this.#emit(type, event));
    shown.canvas.addEventListener('webglcontextrestored', () => this.#frames.wake());
    this.#chrome.view.append(shown.canvas);
    this.#chrome.showError(undefined);
    this.#frames.restart();
    this.#loading.settle();
    if (this.autoplay) this.#setPaused(false);
    this.#emit('load');
  }

  #step(elapsedSeconds: number): boolean {
    const [shown, size] = [this.#shown, this.#size];
    if (!shown || !size) return false;
    const { player, transport, autoCamera } = shown;
    const before = player.time;
    transport.passes = this.loop;
    if (this.paused) player.update(0);
    else {
      const { hasEnded, goesOn } = transport.advance(elapsedSeconds);
      if (!goesOn) this.#setPaused(true);
      if (hasEnded) this.#emit('ended');
    }
    // A listener may have changed `src`.
    if (shown !== this.#shown) return false;
    if (this.paused || player.time < before) autoCamera.cut();
    shown.draw(...size, elapsedSeconds);
    shown.sound(!this.paused && !this.muted);
    const { time, duration, paused } = this;
    const muted = shown.hasSound ? this.muted : undefined;
    const readout = { time, duration, paused, muted, canTurn: !shown.hasCameras };
    this.#chrome.showControls(this.controls ? readout : undefined);
    return !paused;
  }

  #setPaused(isPaused: boolean): void {
    this.#frames.wake();
    if (isPaused === this.#isPaused) return;
    this.#isPaused = isPaused;
    if (isPaused) this.#shown?.sound(false);
    this.#emit(isPaused ? 'pause' : 'play');
  }

  #emit(type: string, detail?: unknown): void {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}

/** A promise that is settled from outside, and whose failure nobody has to handle. */
class Loading {
  readonly promise: Promise<void>;
  isSettled = false;
  /** With an error, it rejects. */
  settle: (error?: unknown) => void = () => {};

  constructor() {
    this.promise = new Promise((resolve, reject) => {
      this.settle = (error) => {
        this.isSettled = true;
        if (error === undefined) resolve();
        else reject(error);
      };
    });
    this.promise.catch(() => {});
  }
}
