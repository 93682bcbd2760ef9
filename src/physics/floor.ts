import type { Rig } from '../rig/rig';
import { createWorld, type World } from '../rig/world';
import { STEP_SECONDS } from './character';
import { type Snapshot, snapshotOf } from './snapshot';

/** The floor drops this many times as far as the body is under it, and so is soon out of reach. */
const GIVE = 5;
/** It comes back up at this speed, which lifts hair without throwing it. */
const RISE_SIZES_A_SECOND = 1;
/** No hair hangs further below the body than this. */
const REACH_SIZES = 2;
/** A knee or an ankle that is less deep than this is only a badly fitted motion. */
const LEG_DEPTH_SIZES = 0.1;

/**
 * The height of the floor that hair and cloth rest on, in metres. It is the character's own ground,
 * wherever that stands on the stage. It gives way to a body that goes under it, to swim or to
 * climb down, since the hair must go along.
 */
export class Floor {
  height = 0;
  /** How far it has given way, as a height above the ground: 0 or less. */
  private given = 0;
  /** The entries of a `World` that it watches, and how deep each may go. */
  private readonly watched: { entry: number; slack: number }[];
  private readonly size: number;

  /** A rig that is no humanoid is watched at `anchors`, which its hair hangs from. */
  constructor(rig: Rig, anchors: readonly number[]) {
    const rest = createWorld(rig);
    const { hips, head, leftLowerLeg, rightLowerLeg, leftFoot, rightFoot } = rig.roles;
    const standing = (entries: readonly (number | undefined)[]): number[] =>
      entries.filter((entry) => entry !== undefined).filter((entry) => heightOf(rest, entry) > 0);
    const trunk = standing(hips === undefined ? anchors : [hips, head]);
    const legs = standing([leftLowerLeg, rightLowerLeg, leftFoot, rightFoot]);
    this.size = Math.max(0, ...trunk.map((entry) => heightOf(rest, entry)));
    this.watched = [
      ...trunk.map((entry) => ({ entry, slack: 0 })),
      ...legs.map((entry) => ({ entry, slack: LEG_DEPTH_SIZES * this.size })),
    ];
  }

  /** Takes one step. `ground` is how high a strip's `place` has raised the character. */
  follow(world: World, ground: number, isCut: boolean): void {
    let depth = 0;
    for (const { entry, slack } of this.watched)
      depth = Math.max(depth, ground - heightOf(world, entry) - slack);
    const wanted = -Math.min(GIVE * depth, depth + REACH_SIZES * this.size);
    const risen = this.given + RISE_SIZES_A_SECOND * this.size * STEP_SECONDS;
    const lowest = -depth - REACH_SIZES * this.size;
    this.given = isCut ? wanted : Math.min(wanted, Math.max(risen, lowest));
    this.height = ground + this.given;
  }

  snapshot(): Snapshot {
    const { given } = this;
    return snapshotOf([], () => {
      this.given = given;
    });
  }
}

function heightOf({ matrices }: World, entry: number): number {
  return matrices[16 * entry + 13];
}
