import { InputError } from '../../base/problem';
import { listNames, nearestWord, text } from '../../base/text';
import { Actor, type Billing, type Place, type SavedActor } from './actor';
import { type SavedCamera, ScenarioCamera } from './camera';
import type { Jump } from './kag';
import type { Command, Performer } from './performer';
import { type MotionFiles, type MotionRef, Repertoire } from './repertoire';
import { frameStage } from './shots';

/** What a game's save holds of Kasane. Saves outlive releases, so keys may only be added. */
export interface SavedCompany {
  actors: SavedActor[];
  motions: [string, MotionRef][];
  camera: SavedCamera;
  jump?: Jump;
}

/** A character, and the actor that it is part of. */
export interface Role {
  actor: Actor;
  performer: Performer;
}

/** All that the scenario has on stage, with no DOM and no clock. A load makes a new one. */
export class Company {
  actors: Actor[] = [];
  readonly camera = new ScenarioCamera();
  readonly repertoire: Repertoire;
  /** The jump of a motion that has ended, until the scenario can take it. */
  jump?: Jump;
  /** The save that it is being brought back from, which stands for it until then. */
  private restoring?: SavedCompany;
  private isDisposed = false;

  constructor(
    files: MotionFiles,
    private readonly onEnter: (actor: Actor) => void,
    saved?: SavedCompany,
  ) {
    this.repertoire = new Repertoire(files, saved?.motions);
    this.restoring = saved;
  }

  /** The actors that tags can name. */
  get present(): Actor[] {
    return this.actors.filter(({ isLeaving }) => !isLeaving);
  }

  actor(name: string): Actor {
    const actor = this.present.find(({ billing }) => billing.name === name);
    if (!actor) throw this.notOnStage(name);
    return actor;
  }

  /** A name is an actor's, for all of its characters, or that of one character in a project. With none, everyone. */
  roles(names?: readonly string[]): Role[] {
    const all = this.present.flatMap((actor) =>
      actor.performers.map((performer) => ({ actor, performer })),
    );
    const found = names?.flatMap((name) => {
      const billed = all.filter(({ actor }) => actor.billing.name === name);
      const own = all.filter(({ performer }) => performer.instance.character.name === name);
      if (billed.length + own.length === 0) throw this.notOnStage(name);
      return billed.length > 0 ? billed : own;
    });
    return [...new Set(found ?? all)];
  }

  /**
   * Fades an actor in, and any other of its name out. `prepare` runs before it can be seen. If that
   * fails, the stage stays as it was.
   */
  async enter(
    billing: Billing,
    place: Place,
    seconds: number,
    prepare: (actor: Actor) => Promise<void>,
  ): Promise<Actor> {
    const actor = await Actor.load(billing);
    try {
      await prepare(actor);
      if (this.isDisposed) throw new InputError('disposed', text`The game was loaded meanwhile.`);
    } catch (error) {
      actor.player.dispose();
      throw error;
    }
    const isFirst = this.actors.length === 0;
    this.present.find((other) => other.billing.name === billing.name)?.opacity.moveTo([0], seconds);
    actor.place.moveTo(place, 0);
    actor.opacity.moveTo([1], seconds);
    actor.glide(0);
    this.actors.push(actor);
    this.onEnter(actor);
    if (this.camera.isAutomatic) {
      const cast = this.roles().map(({ performer }) => performer.instance);
      this.camera.moveTo(frameStage(cast), isFirst ? 0 : seconds);
    }
    return actor;
  }

  /** What a name means to a character: a clip of its own, unless the scenario has kept one as that. */
  motionNamed({ actor, performer }: Role, name: string): MotionRef {
    const kept = this.repertoire.find(name);
    const isOwn = actor.player.findClip(performer.instance, name) !== undefined;
    if (kept && !(isOwn && kept.isExtra)) return kept;
    if (isOwn) return { clip: name };
    const known = [...this.repertoire.names, ...actor.player.clips];
    throw new InputError(
      'no-such-clip',
      known.length > 0
        ? text`There is no motion "${name}". Did you mean "${nearestWord(name, known)}"?`
        : text`There is no motion "${name}". Load one with storage.`,
    );
  }

  /** Reads what a command needs, so that its performer can obey it at once. */
  async rehearse({ actor, performer }: Role, command: Command): Promise<void> {
    if (command.kind !== 'motion') return;
    const { address, clip } = command.motion;
    const motion =
      address === undefined
        ? actor.player.findClip(performer.instance, clip)
        : await this.repertoire.open(address, clip);
    if (!motion) throw new InputError('no-such-clip', text`There is no motion "${clip}".`, address);
    performer.learn(command.motion, motion);
  }

  /** Lets time pass for everything. */
  advance(elapsedSeconds: number): void {
    this.glide(elapsedSeconds);
    for (const actor of this.actors) this.perform(actor, elapsedSeconds);
  }

  /** Lets time pass for fades, moves and the camera. */
  glide(elapsedSeconds: number): void {
    this.camera.advance(elapsedSeconds);
    for (const actor of this.actors) actor.glide(elapsedSeconds);
    const gone = this.actors.filter(({ isLeaving, opacity }) => isLeaving && !opacity.isMoving);
    for (const { player } of gone) player.dispose();
    this.actors = this.actors.filter((actor) => !gone.includes(actor));
  }

  /** Lets time pass for one actor's motions. */
  perform(actor: Actor, elapsedSeconds: number): void {
    actor.player.update(elapsedSeconds);
    const jumps = actor.performers.flatMap((performer) => performer.settle());
    for (const jump of actor.isLeaving ? [] : jumps) {
      this.jump = jump;
      for (const { performer } of this.roles()) performer.dropJump(jump);
    }
  }

  save(): SavedCompany {
    return (
      this.restoring ?? {
        actors: this.present.map((actor) => actor.save()),
        motions: this.repertoire.save(),
        camera: this.camera.save(),
        jump: this.jump,
      }
    );
  }

  /** Brings back the save that it was made with. What cannot be is reported, and left out. */
  async restore(report: (error: unknown) => void): Promise<void> {
    if (!this.restoring) return;
    const { actors, camera, jump } = this.restoring;
    this.camera.restore({ ...camera, isAutomatic: false });
    for (const { place, time, commands, ...billing } of actors) {
      const replay = (actor: Actor): Promise<void> => this.replay(actor, commands, time, report);
      if (!this.isDisposed) await this.enter(billing, place, 0, replay).catch(report);
    }
    this.camera.restore(camera);
    this.jump ??= jump;
    this.restoring = undefined;
  }

  /** Takes everyone off the stage at once. */
  clear(): void {
    for (const { player, opacity } of this.actors) {
      // A wait for one who has left is over.
      opacity.moveTo([0], 0);
      player.dispose();
    }
    this.actors = [];
    this.jump = undefined;
  }

  dispose(): void {
    this.isDisposed = true;
    this.clear();
  }

  /** Gives each command again at its own time, so that every motion is where it was. */
  private async replay(
    actor: Actor,
    commands: SavedActor['commands'],
    until: number,
    report: (error: unknown) => void,
  ): Promise<void> {
    const { player, performers } = actor;
    const all = performers.flatMap((performer, i) =>
      (commands[i] ?? []).map((past) => ({ ...past, performer })),
    );
    for (const { time, command, performer } of all.sort((a, b) => a.time - b.time)) {
      player.update(Math.max(0, time - player.time));
      try {
        await this.rehearse({ actor, performer }, command);
        performer.obey(command, true);
      } catch (error) {
        report(error);
      }
    }
    player.update(Math.max(0, until - player.time));
  }

  private notOnStage(name: string): InputError {
    const names = this.present.map(({ billing }) => `"${billing.name}"`);
    return new InputError(
      'no-such-character',
      names.length > 0
        ? text`"${name}" is not on stage. There are ${listNames(names)}.`
        : text`"${name}" is not on stage. Show it with [kasane_show] first.`,
    );
  }
}
