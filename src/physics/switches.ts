import { EPSILON_SECONDS, indexAtOrBefore } from '../base/time';
import type { PlannedStrip } from '../blend/plan';
import type { ScheduledLayer } from '../blend/schedule';
import { clipTime, passesDone } from '../blend/timing';
import { StripWeights } from '../blend/weights';
import type { AnimatedCharacter } from './character';

/** What the timeline tells physics: where the pose may jump, and which bones are switched off. */
export class PhysicsSwitches {
  /** Each layer is weighed alone, so that none can switch on what another has switched off. */
  private readonly layers: (ScheduledLayer & { weights: StripWeights; peak: number })[];

  constructor(readonly character: AnimatedCharacter) {
    this.layers = character.blender.layers
      .filter(({ layer }) => layer.strips.some(hasSwitches))
      .map(({ layer, schedule }) => ({
        layer,
        schedule,
        // A strip inside another cannot switch on what the outer one has switched off.
        weights: new StripWeights(
          [{ layer, schedule }],
          (strip, node, time) => !strip.inside || !strip.physics || isOff(strip, node, time),
        ),
        peak:
          typeof layer.weight === 'number'
            ? layer.weight
            : layer.weight.reduce((most, [, weight]) => Math.max(most, weight), 0),
      }));
  }

  /**
   * Whether a strip starts, ends or loops between two times. Treating a smooth join as a cut does
   * no harm, since only what is abrupt in it is taken out.
   */
  mayCut(from: number, to: number): boolean {
    return this.character.blender.layers.some(({ schedule }) => {
      const [before, now] = [schedule.at(from), schedule.at(to)];
      return (
        now.length !== before.length ||
        now.some(
          (strip, i) => strip !== before[i] || passesDone(strip, from) !== passesDone(strip, to),
        )
      );
    });
  }

  /**
   * Sets `held` to 1 for each node whose physics is off at `time`, and to 0 for the rest. It is off
   * while the strips that switch it off have half of their full weight or more, so it changes half
   * way through a fade or a window.
   */
  read(held: Uint8Array, time: number): void {
    held.fill(Number(!this.character.compiled.settings.physics));
    for (const { layer, schedule, weights, peak } of this.layers) {
      if (!schedule.at(time).some(hasSwitches)) continue;
      const mask = layer.mask.nodes;
      const isHeld = (node: number, byBone: boolean): boolean => {
        let off = 0;
        for (const { strip, weight } of weights.at(time, node)) {
          if (!strip.physics || (byBone && isOff(strip, node, time))) off += weight / strip.weight;
        }
        return off > 0 && off >= (peak * mask[node]) / 2;
      };
      for (let node = 0; node < mask.length; node++) if (isHeld(node, true)) held[node] = 1;
      // The last entry stands for bodies that have no bone. Only a mask of everything reaches them.
      if (!mask.includes(0) && isHeld(0, false)) held[mask.length] = 1;
    }
  }
}

function hasSwitches({ physics, clip }: PlannedStrip): boolean {
  return !physics || Boolean(clip.physicsSwitches?.length);
}

/** Whether a strip's clip has switched a bone's physics off, as a VMD can. */
function isOff(strip: PlannedStrip, node: number, time: number): boolean {
  const keys = strip.clip.physicsSwitches?.find((each) => each.node === node);
  return keys?.on[indexAtOrBefore(keys.times, clipTime(strip, time) + EPSILON_SECONDS)] === 0;
}
