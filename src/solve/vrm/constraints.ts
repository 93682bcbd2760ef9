import { Quaternion, Vector3 } from 'three';
import type { Pose } from '../../rig/pose';
import { chainsTo, type Rig } from '../../rig/rig';
import type { Constraint } from '../../rig/vrm/types';
import {
  createWorld,
  parentEntry,
  updateWorld,
  type World,
  worldPosition,
  worldRotation,
} from '../../rig/world';

/** Writes the rotation that a constraint asks for at full weight. */
type ConstraintSolver = (out: Quaternion, pose: Pose) => void;

/** One step for each of a VRM's node constraints, to be run in order. Each replaces a rotation. */
export function createConstraintSteps(rig: Rig): ((pose: Pose) => void)[] {
  const constraints = rig.vrm?.constraints ?? [];
  if (constraints.length === 0) return [];
  const world = createWorld(rig);
  const [goal, result] = [new Quaternion(), new Quaternion()];
  return constraints.map((constraint) => {
    const { node, weight } = constraint;
    const rest = restRotation(rig, node);
    const solve = createSolver(rig, constraint, world);
    return (pose) => {
      solve(goal, pose);
      result
        .copy(rest)
        .slerp(goal, weight)
        .toArray(pose.rotations, 4 * node);
    };
  });
}

function restRotation(rig: Rig, node: number): Quaternion {
  return new Quaternion(...rig.nodes[node].rotation);
}

function createSolver(rig: Rig, constraint: Constraint, world: World): ConstraintSolver {
  const { node, source } = constraint;
  const rest = restRotation(rig, node);
  const fromSourceRest = restRotation(rig, source).invert();
  if (constraint.kind === 'rotation') {
    return (out, { rotations }) => {
      out
        .fromArray(rotations, 4 * source)
        .premultiply(fromSourceRest)
        .premultiply(rest);
    };
  }

  // The axis in the parent's space, where the source's change and the result both are.
  const axis = new Vector3(...constraint.axis).applyQuaternion(rest);
  const [direction, origin, turn] = [new Vector3(), new Vector3(), new Quaternion()];
  if (constraint.kind === 'roll') {
    return (out, { rotations }) => {
      turn.fromArray(rotations, 4 * source).multiply(fromSourceRest);
      direction.copy(axis).applyQuaternion(turn);
      out.setFromUnitVectors(direction, axis).multiply(turn).multiply(rest);
    };
  }

  const nodes = chainsTo(rig, [node, source]);
  return (out, pose) => {
    updateWorld(world, rig, pose, nodes);
    worldPosition(world, source, direction).sub(worldPosition(world, node, origin));
    direction.applyQuaternion(worldRotation(world, parentEntry(rig, node), turn).invert());
    if (direction.lengthSq() === 0) direction.copy(axis);
    out.setFromUnitVectors(axis, direction.normalize()).multiply(rest);
  };
}
