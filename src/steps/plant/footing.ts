import { EPSILON_SECONDS } from '../../base/time';
import type { PlannedStrip } from '../../blend/plan';
import type { ScheduledLayer } from '../../blend/schedule';
import { clipTime } from '../../blend/timing';
import { StripWeights, type WeightedStrip } from '../../blend/weights';
import { type Contacts, type Feet, intervalAt } from '../../rig/contacts';
import { FOOT_PARTS, type Leg } from '../../rig/legs';
import { sampleGround } from '../../rig/sample';
import { contactDepth } from './contact-depth';

/** An `inPlace` strip whose clip travels faster than this, in metres a second, runs on the spot. */
const STANDING = 0.1;

/**
 * Whether one foot is on the ground in the blend. A part of the foot is down when the strips that
 * have it down have half the leg's weight or more. Gaits that `sync` mixes vote by `contactDepth`.
 * `at` fills the public fields.
 */
export class Footing {
  /** By part. */
  readonly down = [false, false];
  /** The total weight of the strips that count. */
  weight = 0;
  /** The heaviest of them. */
  lead: PlannedStrip | undefined;
  private readonly weights: StripWeights;
  private readonly downWeights = [0, 0];

  constructor(
    private readonly feet: Feet,
    layers: readonly ScheduledLayer[],
    private readonly leg: Leg,
    private readonly counts: (strip: PlannedStrip) => boolean = () => true,
    private readonly countsOnTheSpot = false,
  ) {
    this.weights = new StripWeights(layers.filter(({ layer }) => layer.mode === 'override'));
  }

  at(time: number): this {
    const { downWeights } = this;
    let most = 0;
    this.weight = downWeights[0] = downWeights[1] = 0;
    this.lead = undefined;
    const strips = this.stripsAt(time);
    const isInStep = strips.length > 1 && strips.some(({ strip }) => strip.retiming?.follows);
    for (const { strip, weight } of strips) {
      if (!this.counts(strip)) continue;
      this.weight += weight;
      if (weight > most) [most, this.lead] = [weight, strip];
      const contacts = this.feet.contactsOf(strip.clip);
      if (!contacts || (!this.countsOnTheSpot && groundSlip(strip, contacts) > 0)) continue;
      const { parts } = contacts.feet[this.leg.side === 'left' ? 0 : 1];
      const source = clipTime(strip, time);
      for (const part of FOOT_PARTS) {
        downWeights[part] +=
          isInStep && strip.gait
            ? (weight * (1 + contactDepth(strip, strip.gait, parts[part], source))) / 2
            : weight * Number(intervalAt(parts[part], source) !== undefined);
      }
    }
    for (const part of FOOT_PARTS) this.down[part] = downWeights[part] >= 0.5 - 1e-9;
    return this;
  }

  /** At the instant that a strip ends, it counts only if no other goes on moving the leg. */
  private stripsAt(time: number): readonly WeightedStrip[] {
    const { weights, leg } = this;
    const going = weights.at(time, leg.hip, time);
    return going.length > 0 ? going : weights.at(time, leg.hip, time - 2 * EPSILON_SECONDS);
  }
}

const first = new Float64Array(4);
const last = new Float64Array(4);

/**
 * How fast a strip's grounded feet are meant to slip away beneath it, in metres for each second of
 * its clip. Nothing can pin them unless that is 0.
 */
export function groundSlip(strip: PlannedStrip, contacts: Contacts): number {
  const { clip, root, out } = strip;
  if (contacts.slip) return Math.hypot(...contacts.slip);
  if (root !== 'inPlace' || !clip.ground) return 0;
  sampleGround(first, clip, clip.ground, strip.in);
  sampleGround(last, clip, clip.ground, out);
  const speed = Math.hypot(last[0] - first[0], last[2] - first[2]) / (out - strip.in);
  return speed > STANDING ? speed : 0;
}
