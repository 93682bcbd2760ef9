import { CatmullRomCurve3, Vector3 } from 'three';
import { curve, type ScalarCurve } from '../curve';
import { type PaintedMesh, sheet } from './mesh';
import type { Paint } from './palette';
import type { WeightField } from './skin';

/** A tube of elliptic section. Its curves run from 0 at the start of `path` to 1 at the end. */
interface Tube {
  path: Vector3[];
  halfWidth: ScalarCurve;
  /** Thickness over width. */
  flatness: number;
  /** The direction that its broad side faces at a point. */
  outward: (point: Vector3) => Vector3;
  skin: (t: number) => WeightField;
  sides?: number;
}

export function sweep(paint: Paint, tube: Tube): PaintedMesh {
  const { path, halfWidth, flatness, outward, skin, sides = 8 } = tube;
  const spine = new CatmullRomCurve3(path);
  return sheet(paint, sides, 2 * path.length + 2, (u, t) => {
    const centre = spine.getPoint(t);
    const along = spine.getTangent(t);
    const across = along.clone().cross(outward(centre)).normalize();
    const out = across.clone().cross(along);
    const [cos, sin] = [Math.cos(2 * Math.PI * u), Math.sin(2 * Math.PI * u)];
    const position = centre
      .addScaledVector(out, cos * halfWidth(t) * flatness)
      .addScaledVector(across, sin * halfWidth(t));
    const normal = out
      .multiplyScalar(cos)
      .addScaledVector(across, sin * flatness)
      .normalize();
    return { position, normal, weights: skin(t)(position) };
  });
}

/** A lace or a drawstring, lying on something that faces forwards. */
export function cord(path: Vector3[], radius: number, skin: WeightField): PaintedMesh {
  return sweep('trim', {
    path,
    halfWidth: curve([0, 0], [0.1, radius], [0.9, radius], [1, 0]),
    flatness: 1,
    outward: () => new Vector3(0, 0, 1),
    skin: () => skin,
    sides: 4,
  });
}

/** An elliptic ring with the radii `a` and `b`, reaching `halfWidth` either way along its axis. */
export function band(
  centre: Vector3,
  a: Vector3,
  b: Vector3,
  halfWidth: number,
  skin: WeightField,
  segments: number,
): PaintedMesh {
  const halfThickness = 0.007;
  const axis = a.clone().cross(b).normalize();
  return sheet('trim', segments, 6, (u, v) => {
    const [round, over] = [u * 2 * Math.PI, (v - 0.5) * 2 * Math.PI];
    const radius = a.clone().multiplyScalar(Math.cos(round)).addScaledVector(b, Math.sin(round));
    const out = radius.clone().normalize();
    const position = radius
      .add(centre)
      .addScaledVector(out, halfThickness * Math.cbrt(Math.cos(over)))
      .addScaledVector(axis, halfWidth * Math.sin(over));
    const normal = out.multiplyScalar(Math.cos(over)).addScaledVector(axis, Math.sin(over));
    return { position, normal, weights: skin(position) };
  });
}
