import { Vector3 } from 'three';
import { clamp } from '../../rig/math';
import { BandedSystem } from '../../solve/banded';
import { angleToSpan } from '../../solve/two-bone';
import { LEAST_BEND } from './costs';
import { LegCost, SLOTS, UNKNOWNS } from './leg-cost';
import { BEND, LIFT, RISE } from './leg-state';
import type { PlannedFoot } from './planned-foot';
import { ownBend, spanOf } from './unplanted';

/** After the least rounds, it stops at one that turns no joint by more than so many radians. */
const LEAST_ROUNDS = 4;
const MOST_ROUNDS = 14;
const SETTLED = 0.03;
/** No round turns a joint by more than this many radians, or moves the hips by more leg lengths. */
const MOST_STEP = 0.4;

const toFoot = new Vector3();

/**
 * How the body gives way to its planned feet over a run of frames, as `UNKNOWNS` numbers for each.
 *
 * A knee that is nearly straight moves many times as far as its ankle, so smooth corrections to the
 * feet do not make a smooth leg. This takes Gauss–Newton steps towards the least total cost, in
 * which the joints' jolts count as well as their strain. A jolt ties only three frames together, so
 * the equations are banded.
 */
export function giveWay(
  frames: readonly (readonly PlannedFoot[])[],
  legMetres: number,
): Float64Array {
  const unknowns = firstGuess(frames);
  const system = new BandedSystem(unknowns.length, 3 * UNKNOWNS - 1);
  const legs = SLOTS.map((_, side) => {
    const feet = frames.map((both) => both[side]);
    return new LegCost(feet, side, legMetres, unknowns, system);
  });
  for (let round = 1, moved = Infinity; round <= MOST_ROUNDS; round++) {
    if (round > LEAST_ROUNDS && moved < SETTLED) break;
    system.reset(unknowns.length);
    for (const leg of legs) leg.add();
    const step = system.solve();
    for (const leg of legs) leg.advance(step);
    moved = 0;
    for (let at = 0; at < step.length; at += UNKNOWNS) {
      unknowns[at + RISE] -= clamp(step[at + RISE], -MOST_STEP * legMetres, MOST_STEP * legMetres);
      for (const slots of SLOTS) {
        const bend = at + slots[BEND];
        const lift = at + slots[LIFT];
        unknowns[bend] = Math.max(
          LEAST_BEND,
          unknowns[bend] - clamp(step[bend], -MOST_STEP, MOST_STEP),
        );
        moved = Math.max(moved, Math.abs(step[bend]), Math.abs(step[lift]));
        unknowns[lift] -= clamp(step[lift], -MOST_STEP, MOST_STEP);
      }
    }
  }
  return unknowns;
}

/** The hips are as high as lets no standing knee straighten, and the other bends to suit. */
function firstGuess(frames: readonly (readonly PlannedFoot[])[]): Float64Array {
  const unknowns = new Float64Array(UNKNOWNS * frames.length);
  for (const [frame, feet] of frames.entries()) {
    const rises = feet.map((foot) => (foot.stands ? riseToKeepBend(foot) : Infinity));
    const least = Math.min(...rises);
    const rise = least < Infinity ? least : 0;
    for (const [side, foot] of feet.entries()) {
      toFoot.subVectors(foot.ankle, foot.unplanted.hip).y -= rise;
      const bend =
        rises[side] < Infinity
          ? angleToSpan(foot.unplanted.bend, toFoot.length())
          : ownBend(foot.unplanted);
      unknowns[UNKNOWNS * frame + SLOTS[side][RISE]] = rise;
      unknowns[UNKNOWNS * frame + SLOTS[side][BEND]] = Math.max(LEAST_BEND, bend);
    }
  }
  return unknowns;
}

function riseToKeepBend(foot: PlannedFoot): number {
  const { x, y, z } = toFoot.subVectors(foot.ankle, foot.unplanted.hip);
  const squared = spanOf(foot.unplanted, ownBend(foot.unplanted)) ** 2 - x ** 2 - z ** 2;
  return clamp(y + Math.sqrt(Math.max(0, squared)), -Math.abs(y) / 2, Math.abs(y) / 2);
}
