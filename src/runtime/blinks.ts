import { warning } from '../base/problem';
import { text } from '../base/text';
import { eyelidsOf } from '../bind/face/eyelids';
import type { Plan } from '../project/compile';
import type { Rig } from '../rig/rig';
import type { BlinkPlan } from '../steps/blink/blink-step';
import { seedOf } from '../steps/blink/schedule';
import type { Surroundings } from './surroundings';

export const NO_EYELIDS = text`The character has no morph that closes its eyes. Choose one as "blink" in its face table.`;

/** A character that has no eyelids gets no blinks, and a warning in its `plan`. */
export function planBlinks(
  name: string,
  rig: Rig,
  plan: Plan,
  { settings = {}, duration = plan.durationSeconds }: Surroundings,
): BlinkPlan | undefined {
  const eyelids = eyelidsOf({ rig, settings });
  if (eyelids) return { eyelids, seed: seedOf(name), seams: [duration] };
  plan.warnings.push(warning('no-eyelids', text`"blink" has no effect. ${NO_EYELIDS}`));
  return undefined;
}
