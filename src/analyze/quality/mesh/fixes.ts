import type { Blender } from '../../../blend/blender';
import type { PlannedStrip } from '../../../blend/plan';
import { clipTime } from '../../../blend/timing';
import type { Finding } from '../finding';
import { fix, footFix } from '../fixes';
import { isArmPart, isFoot, type Part } from '../parts';
import { clearingJoint } from './clearing-turn';
import { type Intent, pinsOn } from './expected';
import { frameAt } from './touches';

/** In metres on a grown person. */
const WORTH_LIFTING = 0.015;

/** For a fault of the mesh, in parts that `strips` move. Undefined if no one edit would help. */
export function meshFix(
  { kind, part, start, end, time, metres }: Finding & { part: Part },
  blender: Blender,
  strips: PlannedStrip[],
  intent: Intent,
  size: number,
): Finding['fix'] {
  // A pin has the last word on its limb.
  if (pinsOn(intent, part, time).length > 0) return fix('release');
  // Fitting keeps the path of each leg.
  if (kind === 'overlap' && !isArmPart(part)) return fix('poseFix');
  const unplanted = strips.filter(({ plantFeet }) => !plantFeet);
  const unfitted = strips.filter((strip) => {
    const origin = intent.origins.get(strip.id);
    if (!origin || origin.fitBody) return false;
    // Fitting leaves a body as far under the floor as its source is.
    const frame = frameAt(origin.frames(), clipTime(strip, time));
    const sunk = frame?.sunk?.[isFoot(part) ? 'feet' : 'body'] ?? 0;
    return kind !== 'penetration' || metres > (sunk + WORTH_LIFTING) * size;
  });
  const isSunkFoot = kind === 'penetration' && isFoot(part);
  if (isSunkFoot && unplanted.length > 0) return fix('plant', ...unplanted);
  if (unfitted.length > 0) return fix('fit', ...unfitted);
  if (isSunkFoot) return footFix(blender, strips, start, end) ?? fix('poseFix');
  if (kind === 'contact') return /(Hand|Foot)$/.test(part) ? fix('pin') : undefined;
  return clearingJoint(part) && fix('poseFix');
}
