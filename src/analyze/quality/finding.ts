import { type Text, text } from '../../base/text';
import type { Side } from '../../rig/roles';

/** A fault in a motion that a viewer would notice, as plain data. Times are timeline seconds. */
export interface Finding {
  kind: 'slide' | 'penetration' | 'pop' | 'lunge';
  start: number;
  end: number;
  /** When it is at its worst, and how far the foot slides or sinks, the joint jumps or the body drops. */
  time: number;
  metres: number;
  /** The foot, or for a pop the bone that jumps furthest. */
  side?: Side;
  bone?: string;
  /** In place of either, for a slide or a pop of the whole body. */
  wholeBody?: true;
  /** What is likely to fix it, and the `source` of each strip to do that to. */
  fix?: { kind: FixKind; strips: string[] };
}

export type FixKind =
  'plant' | 'join' | 'loop' | 'travel' | 'fadeIn' | 'fadeOut' | 'hold' | 'smooth' | 'follow';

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
};

export function describeFinding({ kind, side, bone = '', wholeBody, metres }: Finding): Text {
  // A tiny character's findings are as small as it is.
  const cm = metres < 0.001 ? (100 * metres).toPrecision(1) : (100 * metres).toFixed(1);
  if (wholeBody) {
    return kind === 'pop'
      ? text`The whole body jumps ${cm} cm in one frame.`
      : text`The whole body slides ${cm} cm.`;
  }
  if (kind === 'pop') return text`"${bone}" jumps ${cm} cm in one frame.`;
  if (kind === 'lunge') return text`The body drops ${cm} cm to keep its feet planted.`;
  if (kind === 'penetration') {
    return side === 'left'
      ? text`The left foot sinks ${cm} cm into the floor.`
      : text`The right foot sinks ${cm} cm into the floor.`;
  }
  if (!side) return text`The feet slide ${cm} cm a step, because the cycle stays in place.`;
  return side === 'left'
    ? text`The left foot slides ${cm} cm.`
    : text`The right foot slides ${cm} cm.`;
}
