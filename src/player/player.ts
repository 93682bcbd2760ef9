import { Group, type PerspectiveCamera, type Quaternion, type Vector3 } from 'three';
import { z } from 'zod';
import { checkLimit } from '../base/limits';
import { describe, InputError, type Warning } from '../base/problem';
import { listNames, text } from '../base/text';
import { isInline } from '../bind/inline-clip';
import { maskSchema, morphsSchema, type Project } from '../project/schema';
import { createLibrary } from '../runtime/library';
import { findCharacter } from '../runtime/load';
import type { ClipEvent, FaceOptions, Morphs, Player, PlayOptions, Source, Target } from './api';
import type { CharacterInstance, PlayRequest } from './character';
import type { ClipRegistry } from './clip-registry';
import type { PlaybackEvent } from './events';
import { readSource, webHost } from './source';
import type { PlayerStage } from './stage';

type Listener = (event: ClipEvent) => void;

const playOptions = z.strictObject({
  character: z.string().optional(),
  layer: z.string().optional(),
  mask: maskSchema.optional(),
  loop: z.union([z.boolean(), z.number().positive(), z.literal([-1, Infinity])]).default(1),
  clamp: z.boolean().default(false),
  fadeIn: z.number().min(0).default(0),
  fadeOut: z.number().min(0).optional(),
  fitBody: z.boolean().default(true),
});

/** The members are documented in `api.ts`. */
export class ScenePlayer implements Player {
  readonly object = new Group();
  readonly characters: string[];
  readonly duration: number;
  private now = 0;
  private readonly listeners = { loop: new Set<Listener>(), finished: new Set<Listener>() };
  private isDisposed = false;

  constructor(
    private readonly project: Project,
    private instances: CharacterInstance[],
    private readonly registry: ClipRegistry,
    private readonly loadWarnings: Warning[],
    private readonly stage?: PlayerStage,
  ) {
    this.object.name = project.name;
    this.object.add(...instances.map(({ model }) => model.object));
    if (stage) this.object.add(stage.object);
    loadWarnings.push(...(stage?.warnings ?? []));
    this.characters = project.characters.map(({ name }) => name);
    this.duration = instances[0].loaded.durationSeconds;
    this.update(0);
  }

  get time(): number {
    return this.now;
  }

  get clips(): string[] {
    return this.registry.names;
  }

  get warnings(): string[] {
    const all = [...this.loadWarnings, ...this.instances.flatMap(({ warnings }) => warnings)];
    return [...new Set(all.map(describe))];
  }

  update(deltaSeconds: number): void {
    this.now += checkSeconds(deltaSeconds);
    const passed = this.instances
      .flatMap((instance) => instance.advance(this.now).map((each) => clipEvent(instance, each)))
      .sort((a, b) => a.time - b.time);
    // Listeners run before posing, so that what they start shows in this same frame.
    for (const event of passed)
      for (const listener of [...this.listeners[event.type]]) listener(event);
    for (const instance of this.instances) instance.show(deltaSeconds);
  }

  seek(seconds: number): void {
    checkLimit('seconds', checkSeconds(seconds));
    this.now = seconds;
    // All are moved before any is posed, since a pin reads another character.
    for (const instance of this.instances) instance.seek(seconds);
    for (const instance of this.instances) instance.show(0);
  }

  play(name: string, options: PlayOptions = {}): void {
    const { character, ...request } = readPlayOptions(options);
    this.instance(character).play(this.registry.find(name), { name, ...request });
  }

  prepare(name: string, options: PlayOptions = {}): void {
    const { character, ...request } = readPlayOptions(options);
    this.instance(character).prepare(this.registry.find(name), { name, ...request });
  }

  setFace(morphs: Morphs, { character, fade = 0.2 }: FaceOptions = {}): void {
    const parsed = morphsSchema.safeParse(morphs);
    if (!parsed.success) {
      const [{ path, message }] = parsed.error.issues;
      const place = ['morphs', ...path].join('.');
      throw new InputError('bad-option', text`setFace cannot use its ${place}. ${message}`);
    }
    this.instance(character).setFace(parsed.data, checkSeconds(fade));
  }

  async loadMotion(name: string, source: Source): Promise<void> {
    const { name: path, bytes, url } = await readSource(source, name);
    const beside = url && webHost(url);
    const library = createLibrary({
      readFile: async (wanted) => (wanted === path ? bytes : beside?.readFile(wanted)),
      listFiles: async () => [],
    });
    const file = await library.load(path);
    this.registry.addAs(name, file);
    this.loadWarnings.push(...file.summary.warnings);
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
    await Promise.all(this.liveInstances().map((instance) => instance.setPhysics(on)));
  }

  fitStage(camera: PerspectiveCamera, target?: Vector3): void {
    if (!this.isDisposed) this.stage?.fit(this.now, camera, target);
  }

  /** An animation frame that was already scheduled may still call `update`, which does nothing. */
  dispose(): void {
    this.isDisposed = true;
    for (const instance of this.instances) instance.dispose();
    this.instances = [];
    this.stage?.dispose();
    for (const listeners of Object.values(this.listeners)) listeners.clear();
    this.object.removeFromParent();
  }

  private liveInstances(): CharacterInstance[] {
    if (this.isDisposed) throw new InputError('disposed', text`The player has been disposed of.`);
    return this.instances;
  }

  private instance(name: string | undefined): CharacterInstance {
    return this.liveInstances()[findCharacter(this.project, name)];
  }
}

function readPlayOptions(options: PlayOptions): Omit<PlayRequest, 'name'> & { character?: string } {
  const parsed = playOptions.safeParse(options);
  if (!parsed.success) {
    const [{ path, message }] = parsed.error.issues;
    const option = ['options', ...path].join('.');
    throw new InputError('bad-option', text`play cannot use its ${option}. ${message}.`);
  }
  const { character, layer, mask, loop: times, ...rest } = parsed.data;
  const loop = times === true || times === Infinity ? -1 : times || 1;
  return {
    character,
    layer,
    mask,
    settings: { ...rest, loop, fadeOut: rest.fadeOut ?? rest.fadeIn },
  };
}

function checkSeconds(seconds: number): number {
  if (seconds >= 0 && seconds < Infinity) return seconds;
  throw new InputError('bad-option', text`A time must be 0 seconds or more, not ${seconds}.`);
}

function clipEvent({ character, loaded }: CharacterInstance, event: PlaybackEvent): ClipEvent {
  const { type, time, layer, strip } = event;
  const file = loaded.files.find(({ summary }) => summary.path === (strip.file ?? character.model));
  const clip = isInline(strip) ? '' : (strip.clip ?? file?.summary.clips[0]?.name ?? '');
  const cue = strip.event === undefined ? {} : { event: strip.event };
  return { type, clip, character: character.name, layer: layer.name, time, ...cue };
}
