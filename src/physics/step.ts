import type { PoseStep } from '../steps/step';
import { applyFrame, type PhysicsFrame, type SimulatedBones } from './frame';

/** The step that puts hair and cloth into a pose. `frameAt` decides where they come from. */
export function physicsStep(
  bones: SimulatedBones,
  frameAt: (time: number) => PhysicsFrame,
): PoseStep {
  return {
    phase: 'physics',
    apply: (pose, time) => applyFrame(pose, bones, frameAt(time)),
    markKeyed({ rotation, position }) {
      for (const [slot, node] of bones.nodes.entries()) {
        rotation[node] = 1;
        position[node] |= bones.moves[slot];
      }
    },
  };
}
