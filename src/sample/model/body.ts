import { Vector3 } from 'three';
import { type Bone, LEFT_FINGERS, restOffset, restPosition } from '../skeleton';
import {
  bothSides,
  ellipsoid,
  type Field,
  joinSolids,
  loft,
  rod,
  type Solid,
  union,
} from './fields';
import { type PaintedMesh, pair } from './mesh';
import { gradient, sculpt } from './sculpt';
import { chain, rigid } from './skin';

/** The cranium, cheeks and chin: the smooth surface on which the face is drawn. */
export const SKULL: Field = union(
  0.035,
  ellipsoid([0, 1.51, 0], [0.097, 0.105, 0.104]),
  ellipsoid([0, 1.448, 0.028], [0.074, 0.062, 0.068]),
  ellipsoid([0, 1.402, 0.058], [0.022, 0.022, 0.024]),
);

/** All the skin that the clothes leave bare. */
export function body(): PaintedMesh[] {
  return [head(), neck(), ...pair(hand()), ...pair(ankle())];
}

/** Face normals are bent forwards, so that the face is lit flat, as in a drawing. */
export function faceNormal(point: Vector3): Vector3 {
  const normal = gradient(SKULL, point, 0.01).normalize();
  const front = Math.max(0, normal.z + 0.2);
  return normal.addScaledVector(new Vector3(0, 0.35, 1), front).normalize();
}

function head(): PaintedMesh {
  const nose = ellipsoid([0, 1.446, 0.097], [0.005, 0.008, 0.011]);
  const ears = bothSides(ellipsoid([0.094, 1.464, -0.002], [0.009, 0.021, 0.014]));
  const mesh = sculpt(
    'skin',
    { field: union(0.008, SKULL, nose, ears), skin: rigid('head') },
    { from: [-0.12, 1.36, -0.12], to: [0.12, 1.63, 0.125], cell: 0.004, triangles: 1400 },
  );
  for (const { position, normal } of mesh.vertices) {
    normal.lerp(faceNormal(position), 0.7).normalize();
  }
  return mesh;
}

function neck(): PaintedMesh {
  const field = loft('y', 0.01, [
    [1.31, 0.046, 0.042, 0, -0.011],
    [1.355, 0.032, 0.033, 0, -0.009],
    [1.44, 0.034, 0.037, 0, -0.004],
  ]);
  return sculpt(
    'skin',
    { field, skin: chain('upperChest', ['neck', 0.025], ['head', 0.03]) },
    { from: [-0.06, 1.29, -0.07], to: [0.06, 1.46, 0.05], cell: 0.006, triangles: 240 },
  );
}

function ankle(): PaintedMesh {
  const field = rod(
    new Vector3(0.076, 0.08, -0.01),
    new Vector3(0.076, 0.15, -0.008),
    0.027,
    0.025,
  );
  return sculpt(
    'skin',
    { field, skin: chain('leftLowerLeg', ['leftFoot', 0.025]) },
    { from: [0.03, 0.04, -0.05], to: [0.12, 0.19, 0.03], cell: 0.006, triangles: 100 },
  );
}

function hand(): PaintedMesh {
  const palm: Solid = {
    field: loft('x', 0.012, [
      [0.56, 0.018, 0.022, 1.275, -0.01],
      [0.6, 0.015, 0.021, 1.275, -0.01],
      [0.64, 0.015, 0.035, 1.273, -0.01],
      [0.688, 0.011, 0.038, 1.275, -0.01],
    ]),
    skin: chain('leftLowerArm', ['leftHand', 0.018]),
  };
  const [thumb, ...others] = LEFT_FINGERS;
  // Fingers blend into the palm, but not into each other.
  const fingers = others
    .map((bones) => finger(bones, 0.0088, 0.0068))
    .reduce((a, b) => joinSolids(a, b, 0.0005, 0.001));
  const whole = joinSolids(
    joinSolids(palm, fingers, 0.006, 0.008),
    finger(thumb, 0.0135, 0.0078),
    0.01,
    0.008,
  );
  return sculpt('skin', whole, {
    from: [0.55, 1.245, -0.07],
    to: [0.775, 1.3, 0.085],
    cell: 0.002,
    triangles: 1400,
  });
}

function finger([first, middle, last]: Bone[], rootRadius: number, tipRadius: number): Solid {
  const tip = restPosition(last).addScaledVector(restOffset(last), 0.65);
  const along = restOffset(middle).normalize();
  return {
    field: rod(restPosition(first), tip, rootRadius, tipRadius),
    skin: chain('leftHand', [first, 0.01, along], [middle, 0.007], [last, 0.006]),
  };
}
