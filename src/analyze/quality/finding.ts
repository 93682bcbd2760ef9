import { type Text, text } from '../../base/text';
import type { Side } from '../../rig/roles';
import { PART_NAMES, type Part } from './parts';

/** A fault in a motion that a viewer would notice, as plain data. Times are timeline seconds. */
export interface Finding {
  kind: 'slide' | 'penetration' | 'pop' | 'lunge' | 'overlap' | 'contact';
  start: number;
  end: number;
  /** When it is at its worst, and how far it slides, sinks, jumps, drops, overlaps or misses. */
  time: number;
  metres: number;
  /** The foot, or for a pop the bone that jumps furthest. */
  side?: Side;
  bone?: string;
  /** In place of either, for a slide or a pop of the whole body. */
  wholeBody?: true;
  /** The part that is under the floor, is inside `other`, or should touch `other`. */
  part?: Part;
  other?: Part | 'floor';
  /** In place of `other`, for a hand or a foot that falls short of its pin. */
  pinned?: true;
  /** Set on a lost contact of hands that have gone past each other. */
  crossed?: true;
  /** What is likely to fix it, and the id of each strip or cue to do that to. */
  fix?: { kind: FixKind; strips: number[] };
}

export type FixKind =
  | 'plant'
  | 'join'
  | 'loop'
  | 'travel'
  | 'fadeIn'
  | 'fadeOut'
  | 'hold'
  | 'smooth'
  | 'follow'
  | 'fit'
  | 'pin'
  | 'release'
  | 'poseFix';

export const FIX_LABELS: Record<FixKind, Text> = {
  plant: text`Plant feet`,
  join: text`Smart join`,
  loop: text`Make loop`,
  travel: text`Travel from feet`,
  fadeIn: text`Fade in`,
  fadeOut: text`Fade out`,
  hold: text`Hold last pose`,
  smooth: text`Smooth`,
  follow: text`Set root to Follow`,
  fit: text`Fit to the body`,
  pin: text`Pin it there`,
  release: text`Let go there`,
  poseFix: text`Move it clear`,
};

export function describeFinding(finding: Finding): Text {
  const { kind, side, bone = '', wholeBody, part, metres } = finding;
  // A tiny character's findings are as small as it is.
  const cm = metres < 0.001 ? (100 * metres).toPrecision(1) : (100 * metres).toFixed(1);
  if (wholeBody) {
    return kind === 'pop'
      ? text`The whole body jumps ${cm} cm in one frame.`
      : text`The whole body slides ${cm} cm.`;
  }
  if (kind === 'pop') return text`"${bone}" jumps ${cm} cm in one frame.`;
  if (kind === 'lunge') return text`The body drops ${cm} cm to keep its feet planted.`;
  if (part) return describePart(finding, PART_NAMES[part], cm);
  if (!side) return text`The feet slide ${cm} cm a step, because the cycle stays in place.`;
  return side === 'left'
    ? text`The left foot slides ${cm} cm.`
    : text`The right foot slides ${cm} cm.`;
}

function describePart({ kind, other, crossed, pinned }: Finding, part: Text, cm: string): Text {
  if (pinned) return text`The ${part} is ${cm} cm from its pin, which is out of reach.`;
  if (!other) return text`The ${part} sinks ${cm} cm into the floor.`;
  if (other === 'floor')
    return text`The ${part} is ${cm} cm above the floor, which it touches in the source.`;
  if (kind === 'overlap') return text`The ${part} is ${cm} cm inside the ${PART_NAMES[other]}.`;
  if (crossed) return text`The wrists cross by ${cm} cm, and do not in the source.`;
  return other === 'rightHand'
    ? text`The hands are ${cm} cm apart, and touch in the source.`
    : text`The ${part} is ${cm} cm from the ${PART_NAMES[other]}, which it touches in the source.`;
}
