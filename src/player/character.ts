import { Box3, MathUtils, Quaternion, type Vector3 } from 'three';
import { checkLimit } from '../base/limits';
import { InputError, type Warning } from '../base/problem';
import { nearestWord, text } from '../base/text';
import { bindInline } from '../bind/inline-clip';
import { createLayer, createStrip } from '../project/create';
import type { CueSpan } from '../project/cues/spans';
import type { Firing } from '../project/cues/track';
import type { Character, Id, Layer, Mask, Strip } from '../project/schema';
import type { BoundClip } from '../rig/bound-clip';
import type { MorphCurves } from '../rig/face/curves';
import { FACE_SHAPES } from '../rig/face/shapes';
import { findBone, type MaskEntry } from '../rig/mask';
import { morphNames } from '../rig/morphs';
import { createPose, type Pose } from '../rig/pose';
import type { Rig } from '../rig/rig';
import { roleEntries } from '../rig/roles';
import type { FileSettings } from '../rig/settings';
import { reportedRotation, worldPosition } from '../rig/world';
import type { Evaluator, LivePartners } from '../runtime/evaluator';
import type { Motion } from '../runtime/library';
import { LiveCharacter } from '../runtime/live';
import { type LoadedCharacter, loadCharacter } from '../runtime/load';
import type { OnwardPhysics } from '../runtime/physics-onward';
import { bindOptions, fileRequest } from '../runtime/request';
import { stripDefaults } from '../runtime/strip-defaults';
import { hold } from '../stage/hold';
import type { ModelInstance } from '../stage/instance';
import type { ModelPool } from '../stage/model-pool';
import type { Bindings } from './bindings';
import { type PlaybackEvent, PlaybackEvents } from './events';
import type { OpenedProject } from './source';

/** The validated arguments of `play`. */
export interface PlayRequest {
  name: string;
  layer?: string;
  mask?: Mask;
  settings: Pick<Strip, 'loop' | 'clamp' | 'fadeIn' | 'fadeOut' | 'fitBody' | 'physics'> &
    Partial<Pick<Strip, 'root'>>;
}

/** What the characters of one player share. */
export interface SharedAssets {
  models: ModelPool;
  bindings: Bindings;
}

/** A pose is needed only until it is shown, so a crowd of one rig has one. */
const poses = new WeakMap<Rig, Pose>();

const FACE_MASK: Mask = { list: [], face: true };

/** One character of a player: its model and props, what it is playing, and its physics. */
export class CharacterInstance {
  /** From its origin to its top, at rest. */
  readonly heightMetres: number;
  private live: LiveCharacter;
  private events: PlaybackEvents;
  /** The character as the project has it. */
  private readonly written: Character;
  private readonly pose: Pose;
  private readonly played = new WeakMap<Strip, BoundClip>();
  private readonly loadWarnings: Set<Warning>;
  /** The layers reserved for a mask, keyed by the mask's JSON. */
  private readonly masked = new Map<string, Id>();
  /** The layers on which a clip or a cue has been started since the last seek. */
  private readonly directed = new Set<Id>();
  private face?: MorphCurves;
  private physics?: OnwardPhysics;
  private loadingPhysics?: Promise<void>;
  private isDisposed = false;
  /** Ids made by `play` are negative, so that they never collide with the project's. */
  private lastId = 0;

  /** By default, `physics` is as the project says. */
  static async load(
    { project, library }: OpenedProject,
    index: number,
    shared: SharedAssets,
    partners: LivePartners,
    physics = project.characters[index].physics,
  ): Promise<CharacterInstance> {
    const loaded = await loadCharacter(library, project, index);
    const { settings } = fileRequest(project, loaded.character.model);
    const assets = [loaded.model, ...loaded.props.map(({ asset }) => asset)];
    const models: ModelInstance[] = [];
    try {
      for (const { rig, surface } of assets)
        models.push(await shared.models.createInstance(rig, surface));
      const instance = new CharacterInstance(
        loaded,
        settings,
        shared.bindings,
        partners,
        models[0],
        models.slice(1),
      );
      await instance.setPhysics(physics);
      return instance;
    } catch (error) {
      for (const model of models) model.dispose();
      throw error;
    }
  }

  private constructor(
    readonly loaded: LoadedCharacter,
    private readonly settings: FileSettings,
    private readonly bindings: Bindings,
    private readonly partners: LivePartners,
    readonly model: ModelInstance,
    readonly props: ModelInstance[],
  ) {
    const { character, bound, warnings } = loaded;
    model.object.name = character.name;
    model.object.position.fromArray(character.position);
    model.object.rotation.y = MathUtils.degToRad(character.heading);
    this.pose = poses.get(bound.rig) ?? createPose(bound.rig);
    poses.set(bound.rig, this.pose);
    const top = model.measure(new Box3()).max.y;
    this.heightMetres = top > 0 ? top : model.sizeMetres;
    this.loadWarnings = new Set([
      ...warnings,
      ...[model, ...props].flatMap((each) => each.warnings),
    ]);
    const clipOf = (strip: Strip): BoundClip | undefined =>
      this.played.get(strip) ?? bound.clipOf(strip);
    // `play` needs a first layer to default to, and it must stay beneath any that are made later.
    const layers = character.layers.length > 0 ? character.layers : [createLayer(--this.lastId)];
    this.written = { ...character, layers };
    this.live = new LiveCharacter({ ...bound, character: this.written, clipOf }, 0, partners);
    this.events = new PlaybackEvents(this.live);
  }

  get character(): Character {
    return this.live.bound.character;
  }

  get evaluator(): Evaluator {
    return this.live.evaluator;
  }

  get warnings(): Warning[] {
    return [
      ...this.loadWarnings,
      ...this.live.evaluator.warnings,
      ...(this.physics?.warnings ?? []),
    ];
  }

  /** On its own clock, which started when it joined the player. */
  get time(): number {
    return this.live.time;
  }

  /** Whether a clip or a cue that was started from outside still shows. */
  get isDirected(): boolean {
    return this.directedSpans().some(({ span }) => span.end > this.time);
  }

  /** How long until the clips and cues that were started end, or with none its timeline. Endless ones do not count. */
  get remainingSeconds(): number {
    const ends = this.directedSpans().map(({ layer, span }) => {
      const { playEnd, windowEnd, firing } = span;
      if (playEnd < Infinity && !chainsForEver(layer, firing)) return Math.max(playEnd, windowEnd);
      // A pose that is held for ever has still to arrive.
      return this.live.bound.clipOf(firing.cue)?.isPose ? windowEnd : 0;
    });
    const end = this.directed.size > 0 ? Math.max(0, ...ends) : this.loaded.durationSeconds;
    return Math.max(0, end - this.time);
  }

  advance(elapsedSeconds: number): PlaybackEvent[] {
    this.live.advance(this.time + elapsedSeconds);
    // A face is no clip, and has no end to report.
    return this.events.drain().filter(({ strip }) => !(strip.morphs && strip.id < 0));
  }

  seek(time: number): void {
    const character = { ...this.written, physics: this.character.physics };
    this.live = new LiveCharacter({ ...this.live.bound, character }, time, this.partners);
    this.events = new PlaybackEvents(this.live);
    this.masked.clear();
    this.directed.clear();
    this.face = undefined;
  }

  /** Seeks, and keeps the face that was set. */
  rewind(time: number): void {
    const { face } = this;
    this.seek(time);
    if (face) this.setFace(face, 0);
  }

  show(elapsedSeconds: number): void {
    const { evaluator, time } = this.live;
    if (this.physics) this.physics.poseAt(this.pose, evaluator, time, elapsedSeconds);
    else evaluator.poseAt(this.pose, time);
    this.model.setPose(this.pose);
    for (const [i, prop] of this.props.entries()) hold(this.model, prop, this.loaded.props[i].grip);
  }

  workAhead(seconds: number): void {
    for (const step of this.evaluator.steps) step.workAhead?.(this.time, this.time + seconds);
  }

  fire(layer: Layer, event: number): void {
    this.live.fire(layer.id, event);
    if (event !== 0) this.directed.add(layer.id);
  }

  /** Returns the time at which it will end, which may be Infinity. */
  play(motion: Motion, request: PlayRequest): number {
    const strip = this.prepare(motion, request);
    const layer = this.layerFor(request.layer, request.mask);
    this.live.play(layer, strip);
    this.directed.add(layer);
    return this.live.spansOf(layer).at(-1)?.playEnd ?? this.time;
  }

  /** Makes the strip that `play` starts, and binds its clip. */
  prepare(motion: Motion, { name, layer, mask, settings }: PlayRequest): Strip {
    const [first] = this.character.layers;
    const isOverlay = layer === undefined ? mask !== undefined : layer !== first.name;
    const defaults = stripDefaults(motion.file.summary, motion.clip, { isOverlay, isLive: true });
    const strip = createStrip(--this.lastId, { clip: name, ...defaults, ...settings });
    this.played.set(strip, this.bind(motion, strip));
    return strip;
  }

  /** Shows `morphs` on a layer of its own, in place of those that it last set. An empty set lets go. */
  setFace(morphs: MorphCurves, fadeIn: number): void {
    const strip = createStrip(--this.lastId, { morphs, fadeIn, fadeOut: fadeIn, clamp: true });
    const { clip, report } = bindInline(
      strip,
      { rig: this.model.rig, settings: this.settings },
      strip,
    );
    const [unmatched] = report.unmatchedMorphs;
    if (unmatched !== undefined) {
      const nearest = nearestWord(unmatched, [
        ...morphNames(this.model.rig),
        ...FACE_SHAPES.map(({ name }) => name),
      ]);
      throw new InputError(
        'no-such-morph',
        text`There is no morph "${unmatched}". Did you mean "${nearest}"?`,
      );
    }
    this.played.set(strip, clip);
    this.live.play(this.layerFor(undefined, FACE_MASK), strip);
    this.face = morphs;
  }

  /** The layer of `setFace`, once it has been called. */
  get faceLayer(): Id | undefined {
    return this.masked.get(JSON.stringify(FACE_MASK));
  }

  async setPhysics(on: boolean): Promise<void> {
    if (on !== this.character.physics) this.updateCharacter({ physics: on });
    if (!on) return;
    this.loadingPhysics ??= this.loadPhysics().catch((error) => {
      this.loadingPhysics = undefined;
      throw error;
    });
    await this.loadingPhysics;
  }

  bone(entry: MaskEntry): { position: Vector3; rotation: Quaternion } {
    const { rig, world, object } = this.model;
    const node = findBone(rig, entry);
    if (node === undefined) {
      const roles = roleEntries(rig.roles).map(([role]) => role);
      const known = [...roles, ...rig.bones.map((bone) => rig.nodes[bone].name)];
      const nearest = nearestWord(String(entry), known);
      throw new InputError(
        'no-such-bone',
        text`There is no bone "${entry}". Did you mean "${nearest}"?`,
      );
    }
    const turn = object.getWorldQuaternion(new Quaternion());
    return {
      position: worldPosition(world, node).applyMatrix4(object.matrixWorld),
      rotation: reportedRotation(world, node).premultiply(turn).normalize(),
    };
  }

  dispose(): void {
    this.isDisposed = true;
    this.physics?.dispose();
    for (const model of [...this.props, this.model]) model.dispose();
  }

  private directedSpans(): { layer: Layer; span: CueSpan }[] {
    return this.character.layers.flatMap((layer) => {
      const span = this.directed.has(layer.id) && this.live.spansOf(layer.id).at(-1);
      return span ? { layer, span } : [];
    });
  }

  private bind(motion: Motion, strip: Strip): BoundClip {
    const model = { rig: this.model.rig, settings: this.settings };
    const { clip, report } = this.bindings.of(motion, model, bindOptions(strip, this.written));
    for (const warning of report.warnings) this.loadWarnings.add(warning);
    return clip;
  }

  private async loadPhysics(): Promise<void> {
    const { createOnwardPhysics } = await import('../runtime/physics-onward');
    const physics = await createOnwardPhysics(this.live.evaluator);
    if (this.isDisposed) physics.dispose();
    else this.physics = physics;
  }

  /** Finds or creates the layer that `play` targets, and gives it `mask`. */
  private layerFor(name: string | undefined, mask: Mask | undefined): Id {
    const { layers } = this.character;
    const key = JSON.stringify(mask);
    const found =
      name !== undefined
        ? layers.find((layer) => layer.name === name)
        : layers.find(({ id }) => !mask || id === this.masked.get(key));
    if (found) {
      if (mask && JSON.stringify(found.mask) !== key) {
        this.updateCharacter({
          layers: layers.map((layer) => (layer === found ? { ...found, mask } : layer)),
        });
      }
      return found.id;
    }
    checkLimit('layers', layers.length + 1);
    // While another layer is soloed, the new one must be too, or it would be silent.
    const solo = layers.some((layer) => layer.solo);
    const made = createLayer(--this.lastId, { name: name ?? '', mask, solo });
    if (name === undefined && mask) this.masked.set(key, made.id);
    // The face stays on top.
    const place = layers.length - Number(layers.length > 0 && layers.at(-1)?.id === this.faceLayer);
    this.updateCharacter({ layers: layers.toSpliced(place, 0, made) });
    return made.id;
  }

  private updateCharacter(changes: Partial<Character>): void {
    this.live.update({ ...this.live.bound, character: { ...this.character, ...changes } });
  }
}

/** Whether a cue's `next` leads round in a circle. */
function chainsForEver({ cues }: Layer, { cue, releasedAt }: Firing): boolean {
  const visited = new Set<number>();
  for (let { next } = cue; next !== undefined && releasedAt === undefined; ) {
    if (visited.has(next)) return true;
    visited.add(next);
    next = cues.find(({ event }) => event === next)?.next;
  }
  return false;
}
