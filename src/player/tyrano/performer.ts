import { InputError } from '../../base/problem';
import { listNames, text } from '../../base/text';
import type { Layer, Mask } from '../../project/schema';
import type { Motion } from '../../runtime/library';
import type { CharacterInstance } from '../character';
import type { Jump } from './kag';
import type { MotionRef } from './repertoire';

export interface MotionCommand {
  kind: 'motion';
  motion: MotionRef;
  mask?: Mask;
  loop: number;
  clamp: boolean;
  fadeSeconds: number;
  physics: boolean;
  /** Where the scenario goes when it ends. */
  jump?: Jump;
}

/** What a tag asks of a character, as plain data that a save can hold. */
export type Command =
  | MotionCommand
  | { kind: 'face'; morphs: Record<string, number>; fadeSeconds: number }
  | { kind: 'event'; event: number; layer?: string };

/** A command, and when it was given on its character's clock. */
export interface PastCommand {
  time: number;
  command: Command;
}

/** The fade back to the idle, after a motion that had no fade of its own. */
const RETURN_SECONDS = 0.25;

/** One character under the scenario's direction. It remembers enough to be brought back by a load. */
export class Performer {
  /** The last command for each layer, cue and face, oldest first. Any before those no longer show. */
  private readonly history = new Map<string, PastCommand & { endsAt?: number }>();
  /** The last endless motion of the whole body. One with an end returns to it. */
  private idle?: PastCommand & { command: MotionCommand };
  private readonly motions = new WeakMap<MotionRef, Motion>();

  constructor(readonly instance: CharacterInstance) {}

  save(): PastCommand[] {
    const past = [...this.history.values()].map(({ time, command }) => ({ time, command }));
    const isIdling = past.some(
      ({ command }) =>
        command.kind === 'motion' &&
        command.motion === this.idle?.command.motion &&
        command.loop === -1,
    );
    const all = this.idle && !isIdling ? [this.idle, ...past] : past;
    return all.sort((a, b) => a.time - b.time);
  }

  hasCue(event: number, layer: string | undefined): boolean {
    return this.instance.character.layers.some(
      ({ name, cues }) => (layer ?? name) === name && cues.some((cue) => cue.event === event),
    );
  }

  /** Call it before `obey` for a motion. */
  learn(ref: MotionRef, motion: Motion): void {
    this.motions.set(ref, motion);
  }

  /** A command that is replayed after a load does not fade in. */
  obey(command: Command, isReplay = false): void {
    const { instance } = this;
    if (command.kind === 'motion') this.play(command, isReplay ? 0 : command.fadeSeconds);
    else if (command.kind === 'face') {
      instance.setFace(command.morphs, isReplay ? 0 : command.fadeSeconds);
      this.remember('face', command);
    } else {
      for (const layer of this.layersFor(command.event, command.layer))
        instance.fire(layer, command.event);
      this.remember(`event ${command.event} ${command.layer}`, command);
    }
  }

  /** Deals with the motions that have ended since the last call, and returns their jumps. */
  settle(): Jump[] {
    const jumps: Jump[] = [];
    for (const entry of [...this.history.values()]) {
      const { command, endsAt = Infinity } = entry;
      if (command.kind !== 'motion' || endsAt > this.instance.time + 1e-6) continue;
      const { jump, ...ended } = command;
      Object.assign(entry, { command: ended, endsAt: undefined });
      if (jump) jumps.push(jump);
      if (this.idle && this.returnsToIdle(command))
        this.play(this.idle.command, command.fadeSeconds || RETURN_SECONDS);
    }
    return jumps;
  }

  /** Where several characters were given one jump, the first to finish takes it. */
  dropJump({ label, scenario }: Jump): void {
    for (const entry of this.history.values()) {
      const { command } = entry;
      if (
        command.kind === 'motion' &&
        command.jump?.label === label &&
        command.jump.scenario === scenario
      )
        entry.command = { ...command, jump: undefined };
    }
  }

  private play(command: MotionCommand, fadeIn: number): void {
    const { motion: ref, mask, loop, physics, fadeSeconds: fadeOut } = command;
    const motion = this.motions.get(ref);
    if (!motion) return;
    // It holds its last pose under the fade back to the idle.
    const clamp = command.clamp || this.returnsToIdle(command);
    const settings = { loop, clamp, fadeIn, fadeOut, physics, fitBody: true, root: rootOf(motion) };
    // A pose has no length, but must be seen to arrive.
    const fadedAt = this.instance.time + fadeIn;
    const endsAt = this.instance.play(motion, { name: ref.clip, mask, settings });
    this.remember(`motion ${JSON.stringify(mask)}`, command, Math.max(endsAt, fadedAt));
    if (!mask && loop === -1) this.idle = { time: this.instance.time, command };
  }

  private returnsToIdle({ mask, clamp, loop }: MotionCommand): boolean {
    return this.idle !== undefined && !mask && !clamp && loop > 0;
  }

  private remember(slot: string, command: Command, endsAt?: number): void {
    this.history.delete(slot);
    this.history.set(slot, { time: this.instance.time, command, endsAt });
  }

  /** Event 0 releases cues and masked motions. It leaves the face, and the idle, which has nothing beneath it. */
  private layersFor(event: number, name: string | undefined): Layer[] {
    const { layers } = this.instance.character;
    const named = layers.filter((layer) => name === undefined || layer.name === name);
    if (named.length === 0)
      throw new InputError('no-such-layer', text`There is no layer "${name ?? ''}".`);
    if (event === 0) {
      const kept = [this.instance.faceLayer, this.idle && layers[0].id];
      return named.filter(({ id }) => !kept.includes(id));
    }
    const cued = named.filter(({ cues }) => cues.some((cue) => cue.event === event));
    if (cued.length > 0) return cued;
    const known = [...new Set(named.flatMap(({ cues }) => cues.map((cue) => `${cue.event}`)))];
    throw new InputError(
      'no-such-cue',
      known.length > 0
        ? text`Event ${event} has no cue. There are cues for ${listNames(known)}.`
        : text`Event ${event} has no cue. Cues come with a .kasane project.`,
    );
  }
}

/**
 * A character stays where the scenario has put it, so a walk is played on the spot. A dance keeps
 * its steps about that place, as MMD would play it.
 */
function rootOf({ file, clip }: Motion): 'authored' | 'inPlace' {
  return file.summary.format === 'vmd' && !(clip.isCycle && clip.travels) ? 'authored' : 'inPlace';
}
