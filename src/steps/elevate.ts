import type { RootMotion } from '../blend/root';
import type { PoseAt, PoseStep } from './step';

/** The step that raises a body to the height of its strips' `place`, if any has one. */
export function elevationSteps(root: RootMotion): PoseStep[] {
  const { elevation } = root;
  if (!elevation) return [];
  return [{ phase: 'body', apply: (pose, time) => root.raise(pose, elevation.at(time)) }];
}

/** Takes that height out again, for whatever measures a body against the floor that it stands on. */
export function onFloor(root: RootMotion, poseAt: PoseAt): PoseAt {
  const { elevation } = root;
  if (!elevation) return poseAt;
  return (out, time) => {
    poseAt(out, time);
    root.raise(out, -elevation.at(time));
  };
}
