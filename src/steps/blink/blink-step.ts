import { indexAtOrBefore } from '../../base/time';
import { isCue } from '../../blend/cue';
import type { PlannedStrip } from '../../blend/plan';
import type { ScheduledLayer } from '../../blend/schedule';
import { clipTime, layerWeight } from '../../blend/timing';
import type { BoundClip } from '../../rig/bound-clip';
import type { Eyelids } from '../../rig/face/eyes';
import type { Pose } from '../../rig/pose';
import type { KeyedChannels, PoseStep } from '../step';
import { BLINK_SECONDS, blinkNear, closureAfter } from './schedule';

export interface BlinkPlan {
  eyelids: Eyelids;
  /** Each character has its own, so that a cast does not blink as one. */
  seed: number;
  /** The times at which playback may go round, and which no blink may span. */
  seams: number[];
}

/** A clip does its own blinking within this many of its seconds of moving a lid. */
const OWN_BLINKS_SECONDS = 10;
/** No blink comes this near to the start or the end of such a clip. */
const CLEARANCE_SECONDS = 0.5;
/** A change of weight that is too small to be seen. */
const STILL = 1e-3;

/** Blinks wherever no clip does. */
export class BlinkStep implements PoseStep {
  readonly phase = 'body';

  constructor(
    private readonly plan: BlinkPlan,
    private readonly layers: readonly ScheduledLayer[],
  ) {}

  apply({ morphs }: Pose, time: number): void {
    const { eyelids, seed, seams } = this.plan;
    const start = blinkNear(time, seed, seams);
    const closure = start === undefined ? 0 : closureAfter(time - start);
    if (start === undefined || closure === 0 || this.givesWay(start)) return;
    if (eyelids.blocking.some((morph) => morphs[morph] > 0)) return;
    // Lids that are partly down have less far to go.
    const down = Math.max(0, ...eyelids.closing.map(({ morph, depth }) => depth * morphs[morph]));
    for (const { morph, weight } of eyelids.blink)
      morphs[morph] += weight * closure * Math.max(0, 1 - down);
  }

  markKeyed(keyed: KeyedChannels): void {
    for (const { morph } of this.plan.eyelids.blink) keyed.morph[morph] = 1;
  }

  withinLoop(start: number, end: number): PoseStep {
    return new BlinkStep({ ...this.plan, seams: [start, end, ...this.plan.seams] }, this.layers);
  }

  /** A cue counts only as the blink starts, since live play cannot know of it sooner. */
  private givesWay(start: number): boolean {
    const times = [start, start - CLEARANCE_SECONDS, start + BLINK_SECONDS + CLEARANCE_SECONDS];
    return this.layers.some(({ layer, schedule }) => {
      const lids = this.plan.eyelids.blinking.filter((morph) => layer.mask.morphs[morph] > 0);
      const blinks = (strip: PlannedStrip, time: number): boolean =>
        strip.weight > 0 &&
        (time === start || !isCue(strip)) &&
        movesNear(strip.clip, lids, clipTime(strip, time));
      return times.some(
        (time) => layerWeight(layer, time) > 0 && schedule.at(time).some((s) => blinks(s, time)),
      );
    });
  }
}

function movesNear({ times, channels }: BoundClip, morphs: number[], time: number): boolean {
  const { targets, moving, keys } = channels.morph;
  const first = Math.max(0, indexAtOrBefore(times, time - OWN_BLINKS_SECONDS));
  const last = Math.min(times.length - 1, indexAtOrBefore(times, time + OWN_BLINKS_SECONDS) + 1);
  return targets.subarray(0, moving).some((morph, slot) => {
    if (!morphs.includes(morph)) return false;
    for (let key = first + 1; key <= last; key++)
      if (Math.abs(keys[key * moving + slot] - keys[first * moving + slot]) > STILL) return true;
    return false;
  });
}
