import { Box3, Vector3 } from 'three';
import { BALL, FOOT_PARTS, type FootPart, HEEL, type Leg } from '../../rig/legs';
import { LEAP_FRAMES } from './touches';
import type { UnplantedLeg } from './unplanted';

/** The spot on the floor over which each part of a foot is pinned, if it is. One such pair is a hold. */
export type FootPins = readonly [heel: Vector3 | undefined, ball: Vector3 | undefined];

/** What anchors are made from, by grid frame: a foot as it would be with no planting. */
export interface FootSource {
  isDown(frame: number, part: FootPart): boolean;
  /** Whether it is flat on the floor from one frame to `LEAP_FRAMES` later. It is quick to ask. */
  staysFlat(frame: number): boolean;
  unplanted(frame: number): UnplantedLeg;
}

/** The time from a foot's landing until it has wholly left the ground, as far as it has been followed. */
interface StancePhase {
  start: number;
  known: number;
  /** One for each change in which parts are down, placed as if the foot stayed where it landed. */
  holds: { from: number; hold: FootPins }[];
  /** Moves them all to the middle of where the foot would have slid, which strains the leg least. */
  shift: Vector3;
}

/** A footprint is fitted to this many frames at most, so that standing for ever needs no end. */
const FIT_FRAMES = 120;
const MOST_STANCES = 16;

/**
 * Where one foot is pinned. Within a stance each hold follows from the one before it: a foot that
 * rolls from heel to ball leaves one footprint, and one that twists on its ball keeps that spot.
 * No stance depends on another, so the cost of a frame does not grow with the timeline.
 */
export class Anchors {
  private stances: StancePhase[] = [];
  private inherited?: { frame: number; hold: FootPins };

  constructor(
    private readonly leg: Leg,
    private readonly source: FootSource,
  ) {}

  /** Undefined while the foot is in the air. */
  at(frame: number): FootPins | undefined {
    if (!this.stands(frame)) return undefined;
    const stance = this.stanceAt(frame);
    const { hold } = this.follow(stance, frame);
    return [hold[HEEL]?.clone().add(stance.shift), hold[BALL]?.clone().add(stance.shift)];
  }

  /** Keeps a foot that stands at `frame` where an earlier plan had pinned it. */
  inherit(frame: number, hold: FootPins | undefined): void {
    this.inherited = hold && { frame, hold };
  }

  private stands(frame: number): boolean {
    return this.source.isDown(frame, HEEL) || this.source.isDown(frame, BALL);
  }

  private stanceAt(frame: number): StancePhase {
    const before = this.stances
      .filter(({ start }) => start <= frame)
      .sort((a, b) => a.start - b.start)
      .at(-1);
    let start = frame;
    while (start > (before?.known ?? -Infinity)) {
      if (this.source.staysFlat(start - LEAP_FRAMES)) start -= LEAP_FRAMES;
      else if (this.stands(start - 1)) start--;
      else break;
    }
    if (before && start <= before.known) return before;
    const stance = this.land(start);
    this.stances = [...this.stances.slice(1 - MOST_STANCES), stance];
    return stance;
  }

  private land(start: number): StancePhase {
    const kept = this.inherited?.frame === start ? this.inherited.hold : undefined;
    const holds = [{ from: start, hold: this.nextHold(kept, start) }];
    const stance: StancePhase = { start, known: start, holds, shift: new Vector3() };
    if (kept) return stance;
    const slid = new Box3();
    const offset = new Vector3();
    for (let frame = start; frame < start + FIT_FRAMES && this.stands(frame); frame++) {
      const { hold } = this.follow(stance, frame);
      const part = hold[HEEL] ? HEEL : BALL;
      const { points, shin } = this.source.unplanted(frame);
      if (hold[part]) offset.subVectors(points[part], hold[part]);
      // A foot that jumps so far is at a cut, and where it goes then says nothing of this footprint.
      if (frame > start && slid.distanceToPoint(offset) > shin / 2) break;
      slid.expandByPoint(offset);
    }
    slid.getCenter(stance.shift).setY(0);
    return stance;
  }

  /** Follows a stance up to one of its frames, and returns the hold there. */
  private follow(stance: StancePhase, frame: number): StancePhase['holds'][number] {
    const { holds } = stance;
    while (stance.known < frame) {
      if (this.source.staysFlat(stance.known)) {
        stance.known += LEAP_FRAMES;
        continue;
      }
      const from = stance.known + 1;
      const { hold } = holds[holds.length - 1];
      const changes = FOOT_PARTS.some(
        (part) => this.source.isDown(from, part) !== Boolean(hold[part]),
      );
      if (changes) holds.push({ from, hold: this.nextHold(hold, from) });
      stance.known = from;
    }
    return holds.findLast(({ from }) => from <= frame) ?? holds[0];
  }

  private nextHold(before: FootPins | undefined, frame: number): FootPins {
    const { source } = this;
    let [heel, ball] = before ?? [];
    if (!heel && !ball) {
      const part = source.isDown(frame, HEEL) ? HEEL : BALL;
      const landed = source.unplanted(frame).points[part].clone().setY(0);
      [heel, ball] = part === HEEL ? [landed, undefined] : [undefined, landed];
    }
    return [
      source.isDown(frame, HEEL) ? (heel ?? ball?.clone().sub(this.flatFoot(frame))) : undefined,
      source.isDown(frame, BALL) ? (ball ?? heel?.clone().add(this.flatFoot(frame))) : undefined,
    ];
  }

  /** From heel to ball, flat on the floor and pointing as the foot does while it is flat from `start`. */
  private flatFoot(start: number): Vector3 {
    const { source, leg } = this;
    const ahead = new Vector3();
    for (let frame = start; frame < start + FIT_FRAMES; frame++) {
      ahead.add(source.unplanted(frame).points[BALL]).sub(source.unplanted(frame).points[HEEL]);
      if (!FOOT_PARTS.every((part) => source.isDown(frame + 1, part))) break;
    }
    const rise = leg.floor[BALL] - leg.floor[HEEL];
    const length = Math.sqrt(Math.hypot(...leg.toBall) ** 2 - rise ** 2);
    return ahead.setY(0).setLength(length);
  }
}
