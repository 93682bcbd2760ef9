import type { Pose } from '../../rig/pose';
import type { Rig } from '../../rig/rig';
import { createConstraintSteps } from './constraints';
import { createGazeApplier } from './gaze';

/**
 * What VRM does to a blended pose, in the specification's order: gaze, then node constraints.
 * On a rig of another format, it does nothing: binding has put gaze on the eye bones.
 * The finisher works in place, once for each pose, and allocates nothing.
 */
export function createVrmFinisher(rig: Rig): (pose: Pose) => void {
  const steps = rig.vrm
    ? [createGazeApplier(rig, rig.vrm.lookAt), ...createConstraintSteps(rig)]
    : [];
  return (pose) => {
    for (let i = 0; i < steps.length; i++) steps[i](pose);
  };
}
