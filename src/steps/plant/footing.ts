import { EPSILON_SECONDS } from '../../base/time';
import { contactsOf } from '../../bind/feet/contacts';
import type { PlannedStrip } from '../../blend/plan';
import type { ScheduledLayer } from '../../blend/schedule';
import { Shares } from '../../blend/shares';
import { clipTime } from '../../blend/timing';
import { intervalAt } from '../../rig/contacts';
import { FOOT_PARTS, type Leg } from '../../rig/legs';
import type { Rig } from '../../rig/rig';
import { sampleGround } from '../../rig/sample';

/** An `inPlace` strip whose clip travels faster than this, in metres a second, runs on the spot. */
const STANDING = 0.1;

/**
 * What the strips that move one leg say about its foot, through windows, fades, masks and layers.
 * A part of the foot is down when the strips that have it down have at least half of the say.
 * `at` fills the public fields.
 */
export class Footing {
  /** By part. */
  readonly down = [false, false];
  /** The share of the strips that count. */
  say = 0;
  /** The one of them with the greatest share. */
  lead: PlannedStrip | undefined;
  private readonly shares: Shares<PlannedStrip>;
  private readonly counted = new Set<PlannedStrip>();
  private readonly downShares = [0, 0];

  constructor(
    private readonly rig: Rig,
    layers: readonly ScheduledLayer[],
    private readonly leg: Leg,
    counts: (strip: PlannedStrip) => boolean,
  ) {
    const reaching = layers
      .map((each) => ({ ...each, reach: each.layer.mask.nodes[leg.hip] }))
      .filter(({ layer, reach }) => layer.mode === 'override' && reach > 0);
    const movers = reaching
      .flatMap(({ layer }) => layer.strips)
      .filter(({ clip }) => clip.channels.rotation.targets.includes(leg.hip));
    this.shares = new Shares(reaching, new Map(movers.map((strip) => [strip, strip])));
    for (const strip of movers) if (counts(strip)) this.counted.add(strip);
  }

  at(time: number): this {
    // A strip still shows at the instant it ends, if none follows it.
    if (this.weigh(time, time) === 0) this.weigh(time - 2 * EPSILON_SECONDS, time);
    for (const part of FOOT_PARTS) this.down[part] = this.downShares[part] >= 0.5 - 1e-9;
    return this;
  }

  /** Returns the share of all strips, whether they count or not. */
  private weigh(since: number, time: number): number {
    const { shares, owners, count } = this.shares.weigh(since, time);
    const { downShares } = this;
    let total = 0;
    let most = 0;
    this.say = downShares[0] = downShares[1] = 0;
    this.lead = undefined;
    for (let i = 0; i < count; i++) {
      const strip = owners[i];
      total += shares[i];
      if (!strip || !this.counted.has(strip)) continue;
      this.say += shares[i];
      if (shares[i] > most) [most, this.lead] = [shares[i], strip];
      if (runsOnTheSpot(this.rig, strip)) continue;
      const foot = contactsOf(this.rig, strip.clip)?.feet[this.leg.side === 'left' ? 0 : 1];
      const source = clipTime(strip, time);
      for (const part of FOOT_PARTS) {
        if (foot && intervalAt(foot.parts[part], source)) downShares[part] += shares[i];
      }
    }
    return total;
  }
}

const first = new Float64Array(4);
const last = new Float64Array(4);

/** Whether a strip's grounded feet are meant to slip away beneath it, so that nothing can pin them. */
function runsOnTheSpot(rig: Rig, strip: PlannedStrip): boolean {
  const { clip, root, out } = strip;
  if (contactsOf(rig, clip)?.slip) return true;
  if (root !== 'inPlace' || !clip.ground) return false;
  sampleGround(first, clip, clip.ground, strip.in);
  sampleGround(last, clip, clip.ground, out);
  return Math.hypot(last[0] - first[0], last[2] - first[2]) > STANDING * (out - strip.in);
}
