import type { Project } from '../../project/schema';
import type { ScenePlayer } from '../player';

/** What a step of time came to. The first time that the last pass ends, it is `ended`. */
export interface Step {
  hasEnded: boolean;
  /** Whether anything is left to move. */
  goesOn: boolean;
}

/** Gives a player, whose time runs on for ever, an end and repeats. */
export class Transport {
  /** How many times the timeline plays. -1 is endless. */
  passes = 1;
  private pass = 1;
  private isOver = false;
  /** Whether the timeline ends in an endless strip, and so carries on by itself. */
  private readonly runsOn: boolean;

  constructor(
    private readonly player: ScenePlayer,
    project: Project,
    readonly duration: number,
  ) {
    const lastStrips = project.characters
      .flatMap(({ layers }) => layers.filter(({ mute }) => !mute))
      .map(({ strips }) => strips.toSorted((a, b) => a.start - b.start).at(-1));
    this.runsOn = project.duration === undefined && lastStrips.some((strip) => strip?.loop === -1);
  }

  get repeats(): boolean {
    return this.passes === -1 || this.pass < this.passes;
  }

  /** Whether it has ended, and nothing moves any more. */
  get isSpent(): boolean {
    const { cast, ownCast } = this.player;
    return this.isOver && !this.runsOn && !this.isDirected && cast.length === ownCast.length;
  }

  seek(seconds: number): void {
    this.player.seek(seconds);
    this.pass = 1;
    this.isOver = false;
  }

  advance(elapsedSeconds: number): Step {
    const { player, duration } = this;
    const end = this.runsOn ? (Math.floor(player.time / duration) + 1) * duration : duration;
    const toEnd = duration > 0 ? Math.max(0, end - player.time) : Infinity;
    player.update(Math.min(elapsedSeconds, toEnd));
    // A listener may have moved the time.
    if (elapsedSeconds < toEnd || player.time < end - duration / 1e6)
      return { hasEnded: false, goesOn: true };

    const left = elapsedSeconds - toEnd;
    const hasEnded = !this.repeats && !this.isOver;
    this.isOver = !this.repeats;
    if (this.isSpent) return { hasEnded, goesOn: false };
    // Starting again would cut off a clip that the page has played.
    if (this.repeats && !this.isDirected) {
      this.pass++;
      player.rewind(0);
      player.update(left % duration);
    } else player.update(left);
    return { hasEnded, goesOn: true };
  }

  private get isDirected(): boolean {
    return this.player.ownCast.some(({ isDirected }) => isDirected);
  }
}
