import type { PlannedStrip } from '../../../blend/plan';
import type { ScheduledLayer } from '../../../blend/schedule';
import { clipTime } from '../../../blend/timing';
import { StripWeights } from '../../../blend/weights';
import type { Rig } from '../../../rig/rig';
import { isRole, type Role } from '../../../rig/roles';
import { endOf, type Timed } from '../../../steps/timed';
import { limbRoot, type Part, partOfRole, rolesPlacing } from '../parts';
import { withNeighbours } from './lost-contacts';
import { frameAt, HANDS, type Touch, type TouchFrame } from './touches';

/** What is known of a strip whose motion was made for another body. */
export interface StripOrigin {
  fitBody: boolean;
  /** As the strip plays them, mirrored or not. */
  frames(): readonly TouchFrame[];
}

/** As a project has it. */
interface Pin extends Timed {
  bone: Role;
  to?: { character?: string; bone?: string | number };
}

/** What a character is meant to do with its body. */
export interface Intent {
  /** By the id of the strip or cue. */
  origins: ReadonlyMap<number, StripOrigin>;
  pins: readonly Pin[];
}

/** The pins that have a hold on the limb of a part at a time. */
export function pinsOn({ pins }: Intent, part: Part, time: number): Pin[] {
  return pins.filter(
    (pin) =>
      limbRoot(partOfRole(pin.bone)) === limbRoot(part) &&
      time >= pin.start - pin.fadeIn &&
      time <= endOf(pin) + pin.fadeOut,
  );
}

/** Strips that agree on a touch must have this much of the weight on every joint that makes it. */
const WHOLE = 0.95;

/** Works out which of its strips' touches a blend should still make. */
export class ExpectedTouches {
  private readonly overrides: StripWeights;
  private readonly additions: StripWeights;

  constructor(
    private readonly rig: Rig,
    layers: readonly ScheduledLayer[],
    private readonly intent: Intent,
  ) {
    this.overrides = new StripWeights(layers.filter(({ layer }) => layer.mode === 'override'));
    this.additions = new StripWeights(layers.filter(({ layer }) => layer.mode === 'additive'));
  }

  at(time: number): TouchFrame {
    const frames = this.stripsOn(time, ['hips', 'leftLowerArm', 'rightLowerArm']).flatMap(
      (strip) => this.frameOf(strip, time) ?? [],
    );
    const touches = [...new Set(frames.flatMap((frame) => frame.touches))].filter((touch) =>
      this.isAgreed(time, touch, (frame) => frame.touches.includes(touch)),
    );
    const hands = frames.findLast((frame) => frame.hands)?.hands;
    const isAlike = (frame: TouchFrame): boolean => frame.hands?.keepSides === hands?.keepSides;
    return { touches, hands: hands && this.isAgreed(time, HANDS, isAlike) ? hands : undefined };
  }

  /** The strips that move any of `roles`. Additive ones only adjust what these do. */
  stripsOn(time: number, roles: readonly Role[]): PlannedStrip[] {
    const strips = this.nodesOf(roles).flatMap((node) =>
      this.overrides.at(time, node).map(({ strip }) => strip),
    );
    return [...new Set(strips)];
  }

  /** A pose fix or a pin puts a limb where the user wants it, so no more is expected of that limb. */
  private isAgreed(time: number, touch: Touch, holds: (frame: TouchFrame) => boolean): boolean {
    if (this.isPinnedElsewhere(time, touch)) return false;
    const agrees = (strip: PlannedStrip): boolean => {
      const frame = this.frameOf(strip, time);
      return frame !== undefined && holds(frame);
    };
    return this.nodesOf(rolesOf(touch)).every(
      (node) =>
        this.overrides.sum(time, node, agrees) >= WHOLE &&
        this.additions.sum(time, node, ({ clip }) => clip.isPose) <= 1 - WHOLE,
    );
  }

  /** A pin to the very thing that should be touched is still held to that. */
  private isPinnedElsewhere(time: number, touch: Touch): boolean {
    const leadsAway = (from: Part, goal: Touch['other']): boolean =>
      pinsOn(this.intent, from, time).some(({ to: { character, bone } = {} }) => {
        const role = String(bone);
        if (goal === 'floor' || character !== undefined || !isRole(role)) return true;
        return !withNeighbours(goal).includes(partOfRole(role));
      });
    return (
      leadsAway(touch.part, touch.other) || (touch === HANDS && leadsAway('rightHand', 'leftHand'))
    );
  }

  private frameOf(strip: PlannedStrip, time: number): TouchFrame | undefined {
    const origin = this.intent.origins.get(strip.id);
    return origin && frameAt(origin.frames(), clipTime(strip, time));
  }

  private nodesOf(roles: readonly Role[]): number[] {
    return roles.flatMap((role) => this.rig.roles[role] ?? []);
  }
}

/** The joints that bring two things together. */
export function rolesOf({ part, other }: { part: Part; other?: Touch['other'] }): Role[] {
  const isFloor = other === undefined || other === 'floor';
  return [...rolesPlacing(part), ...rolesPlacing(isFloor ? 'hips' : other)];
}
