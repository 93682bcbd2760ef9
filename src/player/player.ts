import { Group, type PerspectiveCamera, type Quaternion, type Vector3 } from 'three';
import { checkLimit } from '../base/limits';
import { describe, InputError, type Warning } from '../base/problem';
import { type Lease, Shared } from '../base/shared';
import { listNames, text } from '../base/text';
import { isInline } from '../bind/inline-clip';
import { morphsSchema } from '../project/schema';
import type { LivePartners } from '../runtime/evaluator';
import type { Motion } from '../runtime/library';
import { findCharacter } from '../runtime/load';
import { ModelPool } from '../stage/model-pool';
import type { RenderQuality } from '../stage/studio';
import type {
  CharacterOptions,
  ClipEvent,
  FaceOptions,
  LoadOptions,
  Morphs,
  Player,
  PlayOptions,
  Source,
  Target,
} from './api';
import { Bindings } from './bindings';
import { CharacterInstance, type SharedAssets } from './character';
import { type ClipRegistry, noSuchClip, readClips } from './clip-registry';
import type { PlaybackEvent } from './events';
import { checkSeconds, readArgument, readCharacterOptions, readPlayOptions } from './options';
import { type OpenedProject, openMotion, openProject, sourceKey } from './source';
import type { PlayerStage } from './stage';
import { Turns } from './turns';

type Listener = (event: ClipEvent) => void;

/** A source that has been opened, with the clips in it. */
interface ReadSource {
  opened: OpenedProject;
  registry: ClipRegistry;
}

/** Reads all that a project plays, and poses it at time 0. */
export async function createPlayer(
  opened: OpenedProject,
  { physics, stage: part = 'scenery' }: LoadOptions = {},
  quality: RenderQuality = 'full',
): Promise<ScenePlayer> {
  const { project } = opened;
  const { registry, warnings } = await readClips(opened);
  const instances: CharacterInstance[] = [];
  const shared = { models: new ModelPool(), bindings: new Bindings() };
  try {
    const partners: LivePartners = (name) => instances[findCharacter(project, name)]?.evaluator;
    for (const index of project.characters.keys())
      instances.push(await CharacterInstance.load(opened, index, shared, partners, physics));
    const hasStage = part === 'all' || (part === 'scenery' && project.stage.scenery.length > 0);
    const stage = hasStage
      ? await (await import('./stage')).createPlayerStage(opened, part === 'all', quality)
      : undefined;
    return new ScenePlayer({ opened, registry }, instances, shared, warnings, physics, stage);
  } catch (error) {
    for (const instance of instances) instance.dispose();
    throw error;
  }
}

/** The members of `Player` are documented in `api.ts`. */
export class ScenePlayer implements Player {
  readonly object = new Group();
  readonly duration: number;
  /** The characters on stage. */
  cast: readonly CharacterInstance[] = [];
  /** Of those, the ones that were added, each with its source. */
  private readonly guests = new Map<CharacterInstance, Lease<ReadSource>>();
  private readonly sources = new Shared<unknown, ReadSource>();
  private readonly turns = new Turns();
  private now = 0;
  private readonly listeners = { loop: new Set<Listener>(), finished: new Set<Listener>() };
  private isDisposed = false;

  constructor(
    private readonly own: ReadSource,
    instances: CharacterInstance[],
    private readonly shared: SharedAssets,
    private readonly loadWarnings: Warning[],
    private physics: boolean | undefined,
    readonly stage?: PlayerStage,
  ) {
    this.object.name = own.opened.project.name;
    for (const instance of instances) this.admit(instance);
    if (stage) this.object.add(stage.object);
    loadWarnings.push(...(stage?.warnings ?? []));
    this.duration = instances.at(0)?.loaded.durationSeconds ?? 0;
    this.update(0);
  }

  get characters(): string[] {
    return this.cast.map(({ character }) => character.name);
  }

  /** The project's own characters that are still on stage. */
  get ownCast(): CharacterInstance[] {
    return this.cast.filter((instance) => !this.guests.has(instance));
  }

  get time(): number {
    return this.now;
  }

  get clips(): string[] {
    return [...new Set(this.registries.flatMap(({ names }) => names))];
  }

  get warnings(): string[] {
    const all = [...this.loadWarnings, ...this.cast.flatMap(({ warnings }) => warnings)];
    return [...new Set(all.map(describe))];
  }

  update(deltaSeconds: number): void {
    this.now += checkSeconds(deltaSeconds);
    const passed = this.cast
      .flatMap((instance) =>
        instance.advance(deltaSeconds).map((each) => clipEvent(instance, each, this.now)),
      )
      .sort((a, b) => a.time - b.time);
    // Listeners run before posing, so that what they start shows in this same frame.
    for (const event of passed)
      for (const listener of [...this.listeners[event.type]]) listener(event);
    for (const instance of this.cast) instance.show(deltaSeconds);
    this.turns.take(this.cast, deltaSeconds);
  }

  seek(seconds: number): void {
    checkLimit('seconds', checkSeconds(seconds));
    this.now = seconds;
    // All are moved before any is posed, since a pin reads another character.
    for (const instance of this.cast) instance.seek(seconds);
    for (const instance of this.cast) instance.show(0);
  }

  /** Starts the timeline again from `seconds`. Faces stay, and added characters play on. */
  rewind(seconds: number): void {
    this.now = seconds;
    for (const instance of this.ownCast) instance.rewind(seconds);
    for (const instance of this.ownCast) instance.show(0);
  }

  play(name: string, options: PlayOptions = {}): void {
    const { character, ...request } = readPlayOptions(options);
    const instance = this.instance(character);
    instance.play(this.motionFor(instance, name), { name, ...request });
  }

  prepare(name: string, options: PlayOptions = {}): void {
    const { character, ...request } = readPlayOptions(options);
    const instance = this.instance(character);
    instance.prepare(this.motionFor(instance, name), { name, ...request });
  }

  setFace(morphs: Morphs, { character, fade = 0.2 }: FaceOptions = {}): void {
    const curves = readArgument(morphsSchema, morphs, 'setFace', 'morphs');
    this.instance(character).setFace(curves, checkSeconds(fade));
  }

  async loadMotion(name: string, source: Source): Promise<void> {
    const file = await openMotion(source, name);
    const { registry } = this.own;
    registry.addAs(name, file);
    for (const other of this.registries) if (other !== registry) other.delete(name);
    this.loadWarnings.push(...file.summary.warnings);
  }

  async addCharacter(name: string, source: Source, options: CharacterOptions = {}): Promise<void> {
    const { physics = this.physics, ...place } = readCharacterOptions(options);
    this.checkRoomFor(name);
    const lease = await this.open(source, name);
    const { opened } = lease.value;
    const [first, ...others] = opened.project.characters;
    const project = { ...opened.project, characters: [{ ...first, ...place, name }, ...others] };
    let instance: CharacterInstance | undefined;
    try {
      instance = await CharacterInstance.load(
        { ...opened, project },
        0,
        this.shared,
        () => undefined,
        physics,
      );
      // The stage may have changed while it loaded.
      this.checkRoomFor(name);
    } catch (error) {
      instance?.dispose();
      lease.release();
      throw error;
    }
    this.guests.set(instance, lease);
    this.admit(instance);
    instance.show(0);
  }

  removeCharacter(name: string): void {
    const instance = this.instance(String(name));
    this.cast = this.cast.filter((other) => other !== instance);
    this.guests.get(instance)?.release();
    this.guests.delete(instance);
    instance.dispose();
  }

  /** The clip that a name means to a character. An added one looks in its own model first. */
  findClip(instance: CharacterInstance, name: string): Motion | undefined {
    const registries = [this.guests.get(instance)?.value.registry, ...this.registries];
    return registries.map((registry) => registry?.get(name)).find(Boolean);
  }

  trigger(event: number, { character, layer: name }: Target = {}): void {
    const instances = character === undefined ? this.liveInstances() : [this.instance(character)];
    const all = instances.flatMap((instance) =>
      instance.character.layers.map((layer) => ({ instance, layer })),
    );
    const named = all.filter(({ layer }) => name === undefined || layer.name === name);
    if (name !== undefined && named.length === 0) {
      const names = listNames([...new Set(all.map(({ layer }) => `"${layer.name}"`))]);
      throw new InputError('no-such-layer', text`There is no layer "${name}". There are ${names}.`);
    }
    const cued = named.filter(
      ({ layer }) => event === 0 || layer.cues.some((cue) => cue.event === event),
    );
    if (cued.length === 0) {
      const known = new Set(named.flatMap(({ layer }) => layer.cues.map((cue) => `${cue.event}`)));
      throw new InputError(
        'no-such-cue',
        known.size > 0
          ? text`Event ${event} has no cue. There are cues for ${listNames([...known])}.`
          : text`Event ${event} has no cue, and neither has any other.`,
      );
    }
    for (const { instance, layer } of cued) instance.fire(layer, event);
  }

  on(type: ClipEvent['type'], listener: Listener): () => void {
    if (!Object.hasOwn(this.listeners, type)) {
      throw new InputError(
        'bad-option',
        text`A player sends "loop" and "finished", not "${type}".`,
      );
    }
    this.listeners[type].add(listener);
    return () => void this.listeners[type].delete(listener);
  }

  bone(bone: string | number, character?: string): { position: Vector3; rotation: Quaternion } {
    return this.instance(character).bone(bone);
  }

  async setPhysics(on: boolean): Promise<void> {
    this.physics = on;
    await Promise.all(this.liveInstances().map((instance) => instance.setPhysics(on)));
  }

  fitStage(camera: PerspectiveCamera, target?: Vector3): void {
    if (!this.isDisposed)
      this.stage?.fit(
        this.now,
        this.cast.map(({ model }) => model),
        camera,
        target,
      );
  }

  /** An animation frame that was already scheduled may still call `update`, which does nothing. */
  dispose(): void {
    this.isDisposed = true;
    for (const instance of this.cast) instance.dispose();
    this.cast = [];
    for (const source of this.guests.values()) source.release();
    this.guests.clear();
    this.stage?.dispose();
    for (const listeners of Object.values(this.listeners)) listeners.clear();
    this.object.removeFromParent();
  }

  /** The player's own clips, then those of each added character. */
  private get registries(): ClipRegistry[] {
    return [this.own, ...[...this.guests.values()].map(({ value }) => value)].map(
      ({ registry }) => registry,
    );
  }

  /** Characters that are added from one source read it once, and so share their model and clips. */
  private open(source: Source, name: string): Promise<Lease<ReadSource>> {
    const key = sourceKey(source);
    return this.sources.take(key, async () => {
      if (key === this.own.opened.key) return this.own;
      const opened = await openProject(source, {}, name);
      return { opened, registry: (await readClips(opened)).registry };
    });
  }

  private admit(instance: CharacterInstance): void {
    this.cast = [...this.cast, instance];
    this.object.add(instance.model.object);
    for (const model of [instance.model, ...instance.props]) this.stage?.light(model);
  }

  private checkRoomFor(name: string): void {
    checkLimit('characters', this.liveInstances().length + 1);
    if (typeof name !== 'string' || name === '')
      throw new InputError('bad-option', text`A character needs a name.`);
    if (this.characters.includes(name))
      throw new InputError('name-taken', text`There is a character "${name}" already.`);
  }

  private motionFor(instance: CharacterInstance, name: string): Motion {
    const motion = this.findClip(instance, name);
    if (!motion) throw noSuchClip(name, this.clips);
    return motion;
  }

  private liveInstances(): readonly CharacterInstance[] {
    if (this.isDisposed) throw new InputError('disposed', text`The player has been disposed of.`);
    return this.cast;
  }

  private instance(name: string | undefined): CharacterInstance {
    const cast = this.liveInstances();
    if (cast.length === 0)
      throw new InputError(
        'no-such-character',
        text`The player has no characters. Add one with addCharacter.`,
      );
    const characters = cast.map(({ character }) => character);
    return cast[findCharacter({ ...this.own.opened.project, characters }, name)];
  }
}

function clipEvent(instance: CharacterInstance, event: PlaybackEvent, now: number): ClipEvent {
  const { character, loaded } = instance;
  const { type, layer, strip } = event;
  const time = event.time + (now - instance.time);
  const file = loaded.files.find(({ summary }) => summary.path === (strip.file ?? character.model));
  const clip = isInline(strip) ? '' : (strip.clip ?? file?.summary.clips[0]?.name ?? '');
  const cue = strip.event === undefined ? {} : { event: strip.event };
  return { type, clip, character: character.name, layer: layer.name, time, ...cue };
}
