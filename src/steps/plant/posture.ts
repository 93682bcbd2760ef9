import { Quaternion, Vector3 } from 'three';
import { BALL, HEEL, type Legs } from '../../rig/legs';
import { clamp, lerp, smoothstep } from '../../rig/math';
import type { FootPins } from './anchors';
import { giveWay } from './give-way';
import { memoized } from './grid';
import { SLOTS, UNKNOWNS } from './leg-cost';
import { BEND, LIFT, RISE } from './leg-state';
import type { PlannedFoot } from './planned-foot';
import { spanOf } from './unplanted';

/** What planting does to the body on one frame of the grid. */
export interface Posture {
  /** How far the body goes up, or down if it is negative. */
  rise: number;
  feet: FootPlacement[];
}

/** How a foot is turned about its ankle, how far that is moved, and where its pinned parts are. */
export interface FootPlacement {
  turn: Quaternion;
  shift: Vector3;
  pins: FootPins;
  /** How far its sole keeps from the floor. */
  room: number;
}

/**
 * The timeline is solved in blocks of frames that do not depend on each other. Each is solved with
 * a margin on both sides, by which it all but agrees with the next, and fades into that.
 */
const BLOCK = 64;
const FADE = 8;
const MARGIN = 12;
const BLOCKS_KEPT = 8;

/**
 * A sole may be this many leg lengths above the floor or in it, to leave its knee bent as solved.
 * The last tenth of a millimetre would move a straight knee by a centimetre.
 */
export const SOLE_GIVE = 0.001;

/**
 * The posture on each frame from `firstFrame` on. What happens where nothing `isPlanted` has no say
 * in the frames around it.
 */
export function planPostures(
  { metres }: Legs,
  feetAt: (frame: number) => readonly PlannedFoot[],
  isPlanted: (frame: number) => boolean,
  firstFrame: () => number,
): (frame: number) => Posture {
  const blockAt = memoized(
    (block) => {
      const start = Math.max(firstFrame(), block * BLOCK - FADE - MARGIN);
      const end = (block + 1) * BLOCK + MARGIN;
      const unknowns = new Float64Array(UNKNOWNS * (end - start));
      for (let from = start, to = start + 1; to <= end; to++) {
        if (to < end && isPlanted(to) === isPlanted(from)) continue;
        const run = Array.from({ length: to - from }, (_, i) => feetAt(from + i));
        unknowns.set(giveWay(run, metres), UNKNOWNS * (from - start));
        from = to;
      }
      return { start, unknowns };
    },
    { kept: BLOCKS_KEPT, isSlow: true },
  );
  const solved = (block: number, frame: number, slot: number): number => {
    const { start, unknowns } = blockAt(block);
    return unknowns[UNKNOWNS * (frame - start) + slot];
  };

  return memoized((asked) => {
    const frame = Math.max(asked, firstFrame());
    const block = Math.floor(frame / BLOCK);
    const next = smoothstep(clamp((frame - (block + 1) * BLOCK + FADE) / FADE, 0, 1));
    const unknown = (slot: number): number => {
      const own = solved(block, frame, slot);
      return next > 0 ? lerp(own, solved(block + 1, frame, slot), next) : own;
    };
    const rise = unknown(SLOTS[0][RISE]);
    const feet = feetAt(frame).map((foot, side) =>
      placementOf(
        foot,
        rise,
        unknown(SLOTS[side][BEND]),
        foot.isPinned[HEEL] ? 0 : unknown(SLOTS[side][LIFT]),
        SOLE_GIVE * metres,
      ),
    );
    return { rise, feet };
  });
}

function placementOf(
  foot: PlannedFoot,
  rise: number,
  bend: number,
  lift: number,
  give: number,
): FootPlacement {
  const { unplanted, isPinned } = foot;
  const span = spanOf(unplanted, bend);
  const ankle = foot.turned.liftedAnkle(new Vector3(), lift).add(foot.ankle).sub(unplanted.hip);
  ankle.y -= rise;
  if (foot.stands) {
    const down = Math.sqrt(Math.max(0, span ** 2 - ankle.x ** 2 - ankle.z ** 2));
    ankle.y -= clamp(ankle.y + down, -give, give);
  } else ankle.setLength(span);
  ankle.add(unplanted.hip).y += rise;

  const turn = foot.turned.liftedTurn(new Quaternion(), lift);
  const [heel, ball] = unplanted.points;
  return {
    turn,
    shift: ankle.clone().sub(heel),
    room: foot.room,
    pins: [
      isPinned[HEEL] ? ankle : undefined,
      isPinned[BALL] ? ball.clone().sub(heel).applyQuaternion(turn).add(ankle) : undefined,
    ],
  };
}
