import { feetOf } from '../bind/feet/contacts';
import type { PlannedStrip } from '../blend/plan';
import { clipTime } from '../blend/timing';
import { StripWeights } from '../blend/weights';
import type { Evaluator } from '../runtime/evaluator';
import { groundSlip } from '../steps/plant/footing';
import { type ExportRange, onTimeline } from './export-range';

const SAMPLES_PER_SECOND = 30;
const MOMENT_SECONDS = 1e-3;

/**
 * How far a range walks on the spot: the ground that its feet would cover if it travelled. A game
 * moves the character by that much to keep them from sliding.
 */
export function treadmillMetres({ rig, blender }: Evaluator, range: ExportRange): number {
  const feet = feetOf(rig);
  if (!feet) return 0;
  const weights = new StripWeights(blender.layers.filter(({ layer }) => layer.mode === 'override'));
  const seconds = range.end - range.start;
  const samples = Math.ceil(seconds * SAMPLES_PER_SECOND);
  let metres = 0;
  for (let sample = 0; sample < samples; sample++) {
    const time = onTimeline(range, (seconds * (sample + 0.5)) / samples);
    for (const { strip, weight } of weights.at(time, feet.legs.both[0].hip)) {
      const contacts = feet.contactsOf(strip.clip);
      const speed = contacts ? groundSlip(strip, contacts) * rateOf(strip, time) : 0;
      metres += (weight * speed * seconds) / samples;
    }
  }
  return metres;
}

/** Seconds of its clip for each second of the timeline. A loop may go round on one side of `time`. */
function rateOf(strip: PlannedStrip, time: number): number {
  const now = clipTime(strip, time);
  const steps = [-1, 1].map((side) => clipTime(strip, time + side * MOMENT_SECONDS) - now);
  return Math.min(...steps.map(Math.abs)) / MOMENT_SECONDS;
}
