import {
  BufferAttribute,
  BufferGeometry,
  Color,
  DynamicDrawUsage,
  LineSegments,
  Matrix4,
  Quaternion,
  Vector3,
} from 'three';
import type { Vec3 } from '../rig/math';
import type { BodyShape, Joint, RigidBody } from '../rig/mmd/types';
import type { Rig } from '../rig/rig';
import type { Collider } from '../rig/vrm/types';
import { createWorld, type World, worldMatrix } from '../rig/world';
import { WIRE_COLORS } from './palette';
import {
  boxOutline,
  capsuleOutline,
  crossOutline,
  discOutline,
  sphereOutline,
} from './physics-outlines';
import { disposeTree } from './tree';
import { createWireMaterial, WIRE_ORDER, type Wires } from './wires';

/** What is simulated on a character. The radii of strands and colliders are metres. */
export interface PhysicsParts {
  rig: Rig;
  bodies: readonly RigidBody[];
  joints: readonly Joint[];
  strands: readonly { node: number; tail: Vec3; hitRadius: number }[];
  colliders: readonly Collider[];
}

/** Lines in the space of one entry of a `World`. */
interface Outline {
  entry: number;
  points: Vector3[];
  color: string;
}

const JOINT_UNITS = 0.18;
const PLANE_METRES = 0.25;

export function createWires(parts: PhysicsParts): Wires {
  const rest = createWorld(parts.rig);
  const outlines = [...bodyOutlines(parts, rest), ...springOutlines(parts, rest)];
  const colors = outlines.flatMap(({ points, color }) => {
    const linear = new Color(color).toArray();
    return points.flatMap(() => linear);
  });
  const positions = new BufferAttribute(new Float32Array(colors.length), 3);
  const geometry = new BufferGeometry()
    .setAttribute('position', positions.setUsage(DynamicDrawUsage))
    .setAttribute('color', new BufferAttribute(Float32Array.from(colors), 3));
  const material = createWireMaterial({ vertexColors: true, opacity: 0.8 });
  const object = new LineSegments(geometry, material);
  object.frustumCulled = false;
  object.renderOrder = WIRE_ORDER;
  const [matrix, moved] = [new Matrix4(), new Vector3()];
  return {
    object,
    update(world) {
      let o = 0;
      for (const { entry, points } of outlines) {
        worldMatrix(world, entry, matrix);
        for (const point of points) {
          moved.copy(point).applyMatrix4(matrix);
          positions.setXYZ(o++, moved.x, moved.y, moved.z);
        }
      }
      positions.needsUpdate = true;
    },
    dispose: () => disposeTree(object),
  };
}

function bodyOutlines({ rig, bodies, joints }: PhysicsParts, rest: World): Outline[] {
  const top = rig.nodes.length;
  const onBone = (
    node: number,
    at: RigidBody | Joint,
    points: Vector3[],
    color: string,
  ): Outline => {
    const entry = node < 0 ? top : node;
    const place = new Matrix4()
      .makeRotationFromQuaternion(new Quaternion(...at.rotation))
      .setPosition(...at.position);
    const toBone = worldMatrix(rest, entry)
      .invert()
      .multiply(worldMatrix(rest, top))
      .multiply(place);
    return { entry, color, points: points.map((point) => point.applyMatrix4(toBone)) };
  };
  // A simulated body without a bone is not in the pose, so it is drawn on a neighbour's bone.
  const boneOf = (body: number): number => {
    const { node, mode } = bodies[body];
    if (node >= 0 || mode === 'follow') return node;
    const joined = joints.flatMap((joint) => (joint.bodies.includes(body) ? joint.bodies : []));
    return joined.map((other) => bodies[other].node).find((other) => other >= 0) ?? -1;
  };
  return [
    ...bodies.map((body, i) =>
      onBone(boneOf(i), body, shapeOutline(body.shape), WIRE_COLORS[body.mode]),
    ),
    ...joints.map((joint) =>
      onBone(boneOf(joint.bodies[1]), joint, crossOutline(JOINT_UNITS), WIRE_COLORS.joint),
    ),
  ];
}

function shapeOutline(shape: BodyShape): Vector3[] {
  if (shape.kind === 'box') return boxOutline(shape.halfExtents);
  const half = shape.kind === 'capsule' ? shape.length / 2 : 0;
  return capsuleOutline(new Vector3(0, -half, 0), new Vector3(0, half, 0), shape.radius);
}

function springOutlines({ strands, colliders }: PhysicsParts, rest: World): Outline[] {
  const inUnitsOf = (node: number, metres: number): number =>
    metres / worldMatrix(rest, node).getMaxScaleOnAxis();
  const colliderOutline = (collider: Collider): Vector3[] => {
    const { node } = collider;
    const centre = new Vector3(...collider.offset);
    if (collider.shape === 'plane') {
      const normal = new Vector3(...collider.normal).normalize();
      return discOutline(centre, normal, inUnitsOf(node, PLANE_METRES));
    }
    const end = collider.shape === 'capsule' ? new Vector3(...collider.tail) : centre;
    return capsuleOutline(centre, end, inUnitsOf(node, collider.radius));
  };
  return [
    ...colliders.map((collider) => ({
      entry: collider.node,
      points: colliderOutline(collider),
      color: WIRE_COLORS.collider,
    })),
    ...strands.map(({ node, tail, hitRadius }) => {
      const tip = new Vector3(...tail);
      const points = [new Vector3(), tip, ...sphereOutline(tip, inUnitsOf(node, hitRadius))];
      return { entry: node, points, color: WIRE_COLORS.spring };
    }),
  ];
}
