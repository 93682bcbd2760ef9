import { Vector3 } from 'three';
import { type Field, intersect, loft } from './fields';
import { type PaintedMesh, pair } from './mesh';
import { type SculptBounds, sculpt } from './sculpt';
import { chain, rigid } from './skin';
import { cord } from './tubes';

const BOUNDS: Omit<SculptBounds, 'triangles'> = {
  from: [0.01, -0.012, -0.08],
  to: [0.14, 0.12, 0.19],
  cell: 0.004,
};

/** The shoemaker's last: the solid that the left shoe is built on, from heel to toe. */
const LAST = loft('z', 0.03, [
  [-0.06, 0.024, 0.075, 0.076, 0.02],
  [-0.02, 0.037, 0.095, 0.076, 0.02],
  [0.02, 0.038, 0.082, 0.076, 0.02],
  [0.09, 0.043, 0.041, 0.076, 0.018],
  [0.13, 0.038, 0.034, 0.075, 0.016],
  [0.162, 0.021, 0.025, 0.073, 0.016],
]);

/** Trainers, whose soles rest on y = 0. */
export function shoes(): PaintedMesh[] {
  const skin = chain('leftFoot', ['leftToes', 0.02, new Vector3(0, 0, 1)]);
  const upper = intersect(0.01, LAST, between(0.012, 0.098));
  const sole = intersect(0.005, (x, _y, z) => LAST(x, 0.02, z) - 0.004, between(0, 0.02));
  return [
    sculpt('top', { field: upper, skin }, { ...BOUNDS, triangles: 380 }),
    sculpt('trim', { field: sole, skin }, { ...BOUNDS, triangles: 300 }),
    ...[0.038, 0.053, 0.068].map(lace),
  ].flatMap(pair);
}

function between(low: number, high: number): Field {
  return (_x, y) => Math.max(low - y, y - high);
}

/** A lace that arches over the instep, `z` metres forward. */
function lace(z: number): PaintedMesh {
  const path = [0.056, 0.076, 0.096].map((x) => {
    let y = 0.11;
    while (LAST(x, y, z) > 0) y -= 0.001;
    return new Vector3(x, y + 0.001, z);
  });
  return cord(path, 0.004, rigid('leftFoot'));
}
