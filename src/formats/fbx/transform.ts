import { Euler, type EulerOrder, MathUtils, Matrix4, Quaternion, Vector3 } from 'three';
import { DEGREE, type Vec3 } from '../../rig/math';
import type { Transform } from '../../rig/transform';
import type { Properties } from './document';

/** By `RotationOrder`. FBX names the axis that acts first, and three.js the one that acts last. */
export const EULER_ORDERS: EulerOrder[] = ['ZYX', 'YZX', 'XZY', 'ZXY', 'YXZ', 'XYZ'];

/**
 * By `InheritType`. `ownAxes` applies the inherited scale along the child's axes, `matrix` along
 * the parent's, and `compensated` (Maya's segment scale compensation) ignores the parent's scale.
 */
const INHERITANCE = ['ownAxes', 'matrix', 'compensated'] as const;

/** The three properties that takes animate. The rotation is Euler angles in degrees. */
export interface FbxChannels {
  position: Vec3;
  rotation: Vec3;
  scale: Vec3;
}

export const CHANNEL_PROPERTIES = {
  position: 'Lcl Translation',
  rotation: 'Lcl Rotation',
  scale: 'Lcl Scaling',
} as const;

/** Everything that places a node in its parent. */
export interface TransformStack {
  saved: FbxChannels;
  order: EulerOrder;
  inheritance: (typeof INHERITANCE)[number];
  preRotation: Quaternion;
  inversePostRotation: Quaternion;
  rotationOffset: Vector3;
  rotationPivot: Vector3;
  scalingOffset: Vector3;
  scalingPivot: Vector3;
}

export function readStack(properties: Properties): TransformStack {
  const vector = (name: string): Vec3 => properties.vector(name) ?? [0, 0, 0];
  // These flags gate the rotation order and the pre- and post-rotations, which are always XYZ.
  const isActive =
    properties.number('RotationActive') !== 0 && !properties.number('RotationSpaceForLimitOnly');
  const fixed = (name: string): Quaternion => fromEuler(isActive ? vector(name) : [0, 0, 0]);
  return {
    saved: {
      position: vector(CHANNEL_PROPERTIES.position),
      rotation: vector(CHANNEL_PROPERTIES.rotation),
      scale: properties.vector(CHANNEL_PROPERTIES.scale) ?? [1, 1, 1],
    },
    order: EULER_ORDERS[isActive ? (properties.number('RotationOrder') ?? 0) : 0] ?? 'ZYX',
    inheritance: INHERITANCE[properties.number('InheritType') ?? 1] ?? 'matrix',
    preRotation: fixed('PreRotation'),
    inversePostRotation: fixed('PostRotation').invert(),
    rotationOffset: new Vector3(...vector('RotationOffset')),
    rotationPivot: new Vector3(...vector('RotationPivot')),
    scalingOffset: new Vector3(...vector('ScalingOffset')),
    scalingPivot: new Vector3(...vector('ScalingPivot')),
  };
}

/** The transform that moves a node's mesh, and not its children. */
export function readGeometricTransform(properties: Properties): Matrix4 {
  return new Matrix4().compose(
    new Vector3(...(properties.vector('GeometricTranslation') ?? [0, 0, 0])),
    fromEuler(properties.vector('GeometricRotation') ?? [0, 0, 0]),
    new Vector3(...(properties.vector('GeometricScaling') ?? [1, 1, 1])),
  );
}

const [turn, angles, place, operand] = [
  new Quaternion(),
  new Euler(),
  new Vector3(),
  new Vector3(),
];

/** Collapses T · Roff · Rp · Rpre · R · Rpost⁻¹ · Rp⁻¹ · Soff · Sp · S · Sp⁻¹ to plain TRS. */
export function flattenStack(stack: TransformStack, channels: FbxChannels): Transform {
  const { position, rotation, scale } = channels;
  fromEuler(rotation, stack.order, turn)
    .premultiply(stack.preRotation)
    .multiply(stack.inversePostRotation);
  place
    .copy(stack.scalingPivot)
    .multiply(operand.fromArray(scale))
    .negate()
    .add(stack.scalingPivot)
    .add(stack.scalingOffset)
    .sub(stack.rotationPivot)
    .applyQuaternion(turn)
    .add(stack.rotationPivot)
    .add(stack.rotationOffset)
    .add(operand.fromArray(position));
  return {
    position: [place.x, place.y, place.z],
    rotation: [turn.x, turn.y, turn.z, turn.w],
    scale: [scale[0], scale[1], scale[2]],
  };
}

export function fromEuler(
  degrees: number[],
  order: EulerOrder = 'ZYX',
  out = new Quaternion(),
): Quaternion {
  return out.setFromEuler(
    angles.set(DEGREE * degrees[0], DEGREE * degrees[1], DEGREE * degrees[2], order),
  );
}

export function toEuler(rotation: Quaternion, order: EulerOrder): Vec3 {
  const { x, y, z } = new Euler().setFromQuaternion(rotation, order);
  return [MathUtils.radToDeg(x), MathUtils.radToDeg(y), MathUtils.radToDeg(z)];
}
