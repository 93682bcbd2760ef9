import { Euler, type EulerOrder, MathUtils, Matrix4, Quaternion, Vector3 } from 'three';
import type { Vec3 } from '../../core/math';
import type { Transform } from '../scene/transform';
import type { Properties } from './document';

/** By `RotationOrder`. FBX names the axis that acts first, and three.js the one that acts last. */
const EULER_ORDERS: EulerOrder[] = ['ZYX', 'YZX', 'XZY', 'ZXY', 'YXZ', 'XYZ'];

/**
 * By `InheritType`. `ownAxes` applies the scale from above along the child's axes, `matrix` along
 * the parent's, and `compensated` (Maya's segment scale compensation) ignores the parent's.
 */
const INHERITANCE = ['ownAxes', 'matrix', 'compensated'] as const;

/** The three properties that takes animate. The rotation is Euler angles in degrees. */
export interface Channels {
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
  saved: Channels;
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
  // The switch covers the order and the fixed rotations, whose own order is always XYZ.
  const isActive = properties.number('RotationActive') !== 0;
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

/**
 * Collapses T · Roff · Rp · Rpre · R · Rpost⁻¹ · Rp⁻¹ · Soff · Sp · S · Sp⁻¹ to plain TRS.
 * `above` is the scale that the node does not inherit as a matrix would have it.
 */
export function flatten(stack: TransformStack, channels: Channels, above?: Vec3): Transform {
  const rotation = fromEuler(channels.rotation, stack.order)
    .premultiply(stack.preRotation)
    .multiply(stack.inversePostRotation);
  const scale = new Vector3(...channels.scale);
  const position = stack.scalingPivot
    .clone()
    .multiply(scale)
    .negate()
    .add(stack.scalingPivot)
    .add(stack.scalingOffset)
    .sub(stack.rotationPivot)
    .applyQuaternion(rotation)
    .add(stack.rotationPivot)
    .add(stack.rotationOffset)
    .add(new Vector3(...channels.position));
  if (above) {
    scale.divide(alongOwnAxes(above, rotation));
    if (stack.inheritance === 'ownAxes') scale.multiply(new Vector3(...above));
  }
  return { position: position.toArray(), rotation: rotation.toArray(), scale: scale.toArray() };
}

/**
 * How much a parent's scale stretches each axis of a turned child. Exact for an even scale or for
 * quarter turns; otherwise there is also a shear, which plain TRS cannot undo.
 */
function alongOwnAxes(scale: Vec3, rotation: Quaternion): Vector3 {
  const stretches = [0, 1, 2].map((axis) => {
    const { x, y, z } = new Vector3().setComponent(axis, 1).applyQuaternion(rotation);
    const stretch = x * x * scale[0] + y * y * scale[1] + z * z * scale[2];
    return Math.abs(stretch) < 1e-9 ? 1 : stretch;
  });
  return new Vector3().fromArray(stretches);
}

export function fromEuler([x, y, z]: number[], order: EulerOrder = 'ZYX'): Quaternion {
  const { degToRad } = MathUtils;
  return new Quaternion().setFromEuler(new Euler(degToRad(x), degToRad(y), degToRad(z), order));
}

export function toEuler(rotation: Quaternion, order: EulerOrder): Vec3 {
  const { x, y, z } = new Euler().setFromQuaternion(rotation, order);
  return [MathUtils.radToDeg(x), MathUtils.radToDeg(y), MathUtils.radToDeg(z)];
}
