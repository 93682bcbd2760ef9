import { EPSILON_SECONDS, indexAtOrBefore } from '../base/time';
import type { PlannedLayer, PlannedStrip } from '../blend/plan';
import { clipTime, layerWeight, passesDone, takeover } from '../blend/timing';
import type { AnimatedCharacter } from './character';

/** What the timeline tells physics: where the pose may jump, and which bones are switched off. */
export class PhysicsSwitches {
  constructor(readonly character: AnimatedCharacter) {}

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

  /** Sets `held` to 1 for each node whose physics is off at `time`, and to 0 for the rest. */
  read(held: Uint8Array, time: number): void {
    held.fill(Number(!this.character.compiled.settings.physics));
    for (const { layer, schedule } of this.character.blender.layers) {
      if (layerWeight(layer, time) <= 0) continue;
      const showing = schedule.at(time);
      // In a blend window, the say passes from one strip to the next half way through.
      for (let i = showing.length - 1; i >= 0; i--) {
        const strip = showing[i];
        if (strip.weight <= 0 || takeover(strip, time) < 0.5) continue;
        readStrip(held, layer, strip, time);
        if (!strip.inside) break;
      }
    }
  }
}

function readStrip(held: Uint8Array, layer: PlannedLayer, strip: PlannedStrip, time: number): void {
  if (!strip.physics) holdMasked(held, layer.mask.nodes);
  for (const { node, times, on } of strip.clip.physicsSwitches ?? []) {
    const key = indexAtOrBefore(times, clipTime(strip, time) + EPSILON_SECONDS);
    if (on[key] === 0 && layer.mask.nodes[node] > 0) held[node] = 1;
  }
}

/** The last of `held` stands for bodies that have no bone. Only a mask of everything reaches them. */
function holdMasked(held: Uint8Array, mask: Float64Array): void {
  for (let node = 0; node < mask.length; node++) if (mask[node] > 0) held[node] = 1;
  if (!mask.includes(0)) held[mask.length] = 1;
}
