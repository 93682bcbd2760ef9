import { stoppingPoint } from '../base/interrupt';
import { LIMITS } from '../base/limits';
import type { Blender } from '../blend/blender';
import { CHANNELS } from '../rig/clip';
import type { Pose } from '../rig/pose';
import type { KeyedChannels, PoseStep } from './step';

/** The ground path is laid from the start, this many seconds at a time. */
const STRETCH_SECONDS = 2;

/** A character's first step, which lays its layers over the rest pose. */
export class BlendStep implements PoseStep {
  readonly phase = 'body';
  readonly overwrites = true;
  private laidSeconds = 0;

  constructor(private readonly blender: Blender) {}

  apply(pose: Pose, time: number): void {
    while (this.laidSeconds + STRETCH_SECONDS < Math.min(time, LIMITS.seconds)) {
      this.laidSeconds += STRETCH_SECONDS;
      this.blender.root.path.at(this.laidSeconds);
      stoppingPoint();
    }
    this.blender.poseAt(pose, time);
  }

  markKeyed(keyed: KeyedChannels): void {
    for (const { layer } of this.blender.layers) {
      const { nodes, morphs, gaze } = layer.mask;
      const masks = { rotation: nodes, position: nodes, scale: nodes, morph: morphs, gaze: [gaze] };
      for (const { channels } of new Set(layer.strips.map(({ clip }) => clip))) {
        for (const channel of CHANNELS) {
          for (const target of channels[channel].targets) {
            if (masks[channel][target] > 0) keyed[channel][target] = 1;
          }
        }
      }
    }
    for (const node of this.blender.root.travelling) keyed.position[node] = 1;
    for (const node of this.blender.root.steered) keyed.rotation[node] = 1;
  }

  resume(earlier: readonly PoseStep[], since: number): void {
    const step = earlier.find((each) => each instanceof BlendStep);
    if (step) this.blender.resume(step.blender, since);
    this.laidSeconds = since;
  }
}
