import type { ScheduledLayer } from '../blend/schedule';
import { layerWeight, stripWeight, takeover } from '../blend/timing';

/**
 * Returns a function that marks the MMD helper goals whose chains are played already solved at a
 * time, by a strip with half the weight or more. Undefined if no strip has any such chain.
 */
export function createSolvedMarker(
  all: readonly ScheduledLayer[],
): ((solved: Uint8Array, time: number) => void) | undefined {
  const layers = all.filter(({ layer }) => layer.strips.some((s) => s.clip.solvedGoals?.length));
  if (layers.length === 0) return undefined;
  return (solved, time) => {
    solved.fill(0);
    for (const { layer, schedule } of layers) {
      const showing = schedule.at(time);
      let left = layerWeight(layer, time);
      for (let i = showing.length - 1; i >= 0; i--) {
        const strip = showing[i];
        const share = left * takeover(strip, time);
        const weight = share * stripWeight(strip, time);
        for (const goal of strip.clip.solvedGoals ?? [])
          if (weight * layer.mask.nodes[goal] >= 0.5) solved[goal] = 1;
        left -= strip.inside ? weight : share;
      }
    }
  };
}
