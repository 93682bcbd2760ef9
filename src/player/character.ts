import { MathUtils, Quaternion, type Vector3 } from 'three';
import { checkLimit } from '../base/limits';
import { InputError, type Warning } from '../base/problem';
import { nearestWord, text } from '../base/text';
import { bindInline } from '../bind/inline-clip';
import { createLayer, createStrip } from '../project/create';
import type { Character, Id, Layer, Mask, Strip } from '../project/schema';
import type { BoundClip } from '../rig/bound-clip';
import type { MorphCurves } from '../rig/face/curves';
import { findBone, type MaskEntry } from '../rig/mask';
import { morphNames } from '../rig/morphs';
import { createPose, type Pose } from '../rig/pose';
import { roleEntries } from '../rig/roles';
import type { FileSettings } from '../rig/settings';
import { reportedRotation, worldPosition } from '../rig/world';
import type { Evaluator, LivePartners } from '../runtime/evaluator';
import { bindMotion, type Motion } from '../runtime/library';
import { LiveCharacter } from '../runtime/live';
import type { LoadedCharacter } from '../runtime/load';
import type { OnwardPhysics } from '../runtime/physics-onward';
import { bindOptions } from '../runtime/request';
import { stripDefaults } from '../runtime/strip-defaults';
import { hold } from '../stage/hold';
import { createModelInstance, type ModelInstance } from '../stage/instance';
import { type PlaybackEvent, PlaybackEvents } from './events';

/** The validated arguments of `play`. */
export interface PlayRequest {
  name: string;
  layer?: string;
  mask?: Mask;
  settings: Pick<Strip, 'loop' | 'clamp' | 'fadeIn' | 'fadeOut' | 'fitBody'>;
}

const FACE_MASK: Mask = { list: [], face: true };

/** One character of a player: its model and props, what it is playing, and its physics. */
export class CharacterInstance {
  private live: LiveCharacter;
  private events: PlaybackEvents;
  /** The character as the project has it. */
  private readonly written: Character;
  private readonly pose: Pose;
  /** Each motion's bound clips, keyed by the JSON of their bind options. */
  private readonly bound = new WeakMap<Motion, Map<string, BoundClip>>();
  private readonly played = new WeakMap<Strip, BoundClip>();
  private readonly loadWarnings: Warning[];
  /** The layers reserved for a mask, keyed by the mask's JSON. */
  private readonly masked = new Map<string, Id>();
  private physics?: OnwardPhysics;
  private loadingPhysics?: Promise<void>;
  private isDisposed = false;
  /** Ids made by `play` are negative, so that they never collide with the project's. */
  private lastId = 0;

  static async create(
    loaded: LoadedCharacter,
    settings: FileSettings,
    partners: LivePartners,
  ): Promise<CharacterInstance> {
    const assets = [loaded.model, ...loaded.props.map(({ asset }) => asset)];
    const models: ModelInstance[] = [];
    try {
      for (const { rig, surface } of assets) models.push(await createModelInstance(rig, surface));
    } catch (error) {
      for (const model of models) model.dispose();
      throw error;
    }
    return new CharacterInstance(loaded, settings, partners, models[0], models.slice(1));
  }

  private constructor(
    readonly loaded: LoadedCharacter,
    private readonly settings: FileSettings,
    private readonly partners: LivePartners,
    readonly model: ModelInstance,
    readonly props: ModelInstance[],
  ) {
    const { character, bound, warnings } = loaded;
    model.object.name = character.name;
    model.object.position.fromArray(character.position);
    model.object.rotation.y = MathUtils.degToRad(character.heading);
    this.pose = createPose(bound.rig);
    this.loadWarnings = [...warnings, ...[model, ...props].flatMap((each) => each.warnings)];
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

  advance(time: number): PlaybackEvent[] {
    this.live.advance(time);
    // A face is no clip, and has no end to report.
    return this.events.drain().filter(({ strip }) => !(strip.morphs && strip.id < 0));
  }

  seek(time: number): void {
    const character = { ...this.written, physics: this.character.physics };
    this.live = new LiveCharacter({ ...this.live.bound, character }, time, this.partners);
    this.events = new PlaybackEvents(this.live);
    this.masked.clear();
  }

  show(elapsedSeconds: number): void {
    const { evaluator, time } = this.live;
    if (this.physics) this.physics.poseAt(this.pose, evaluator, time, elapsedSeconds);
    else evaluator.poseAt(this.pose, time);
    this.model.setPose(this.pose);
    for (const [i, prop] of this.props.entries()) hold(this.model, prop, this.loaded.props[i].grip);
  }

  fire(layer: Layer, event: number): void {
    this.live.fire(layer.id, event);
  }

  play(motion: Motion, request: PlayRequest): void {
    const strip = this.prepare(motion, request);
    this.live.play(this.layerFor(request.layer, request.mask), strip);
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
      const nearest = nearestWord(unmatched, morphNames(this.model.rig));
      throw new InputError(
        'no-such-morph',
        text`There is no morph "${unmatched}". Did you mean "${nearest}"?`,
      );
    }
    this.played.set(strip, clip);
    this.live.play(this.layerFor(undefined, FACE_MASK), strip);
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

  private bind(motion: Motion, strip: Strip): BoundClip {
    const options = bindOptions(strip, this.written);
    const key = JSON.stringify(options);
    const known = this.bound.get(motion) ?? new Map<string, BoundClip>();
    let clip = known.get(key);
    if (!clip) {
      const made = bindMotion(motion, { rig: this.model.rig, settings: this.settings }, options);
      if (known.size === 0) this.loadWarnings.push(...made.report.warnings);
      clip = made.clip;
      this.bound.set(motion, known.set(key, clip));
    }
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
    this.updateCharacter({ layers: [...layers, made] });
    return made.id;
  }

  private updateCharacter(changes: Partial<Character>): void {
    this.live.update({ ...this.live.bound, character: { ...this.character, ...changes } });
  }
}
