import { Matrix4, Vector3 } from 'three';
import type { RigNode } from '../../rig/rig';
import { isClose, isInvertible, toMatrix } from '../../rig/transform';
import type { DaeSkin } from './skin';

/**
 * Blender 2.7 could write a skin's mesh and bind matrices in a space that mirrors its nodes' space.
 * The two reflections cancel when it is drawn, but the bind pose is unusable as a rest pose.
 * Returns a skin that is drawn the same, with an unmirrored bind pose.
 */
export function withoutReflection(skin: DaeSkin, nodes: readonly RigNode[]): DaeSkin {
  // Each joint's transform from its bind pose to its saved pose, the top joint first.
  const moves = skin.joints
    .filter(({ inverseBind }) => isInvertible(inverseBind))
    .sort((a, b) => a.node - b.node)
    .map(({ node, inverseBind }) => savedWorld(nodes, node).multiply(inverseBind));
  if (moves.length === 0 || !moves.every((move) => move.determinant() < 0)) return skin;
  const [top] = moves;
  const isSavedAsBound = moves.every(({ elements }) => isClose(top.elements, elements, 1e-3));
  const reflection = isSavedAsBound ? top : nearestAxisReflection(top);
  const inverse = reflection.clone().invert();
  return {
    bindShape: reflection.clone().multiply(skin.bindShape),
    joints: skin.joints.map((joint) => ({
      ...joint,
      inverseBind: joint.inverseBind.clone().multiply(inverse),
    })),
  };
}

function savedWorld(nodes: readonly RigNode[], node: number): Matrix4 {
  const world = new Matrix4();
  for (let at = node; at >= 0; at = nodes[at].parent) world.premultiply(toMatrix(nodes[at]));
  return world;
}

/** The axis-aligned reflection that is closest to `move`, which also includes a pose. */
function nearestAxisReflection(move: Matrix4): Matrix4 {
  const likeness = ({ elements }: Matrix4): number =>
    elements.reduce((sum, value, i) => sum + value * move.elements[i], 0);
  return axisReflections().reduce((best, each) => (likeness(each) > likeness(best) ? each : best));
}

function axisReflections(): Matrix4[] {
  const directions = [0, 1, 2].flatMap((axis) =>
    [1, -1].map((sign) => new Vector3().setComponent(axis, sign)),
  );
  return directions.flatMap((x) =>
    directions
      .filter((y) => x.dot(y) === 0)
      .map((y) => new Matrix4().makeBasis(x, y, y.clone().cross(x))),
  );
}
