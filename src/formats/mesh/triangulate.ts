import { ShapeUtils, Vector2, Vector3 } from 'three';

/** A polygon's normal, whose length is twice its area. The polygon need not be flat or convex. */
export function polygonNormal(outline: Vector3[]): Vector3 {
  const normal = new Vector3();
  for (let i = 2; i < outline.length; i++) {
    normal.add(triangleNormal(outline[0], outline[i - 1], outline[i]));
  }
  return normal;
}

/** Triangulates a polygon, keeping its winding, and returns indices into `outline`. */
export function triangulate(outline: Vector3[]): number[] {
  if (outline.length < 3) return [];
  if (outline.length === 3) return [0, 1, 2];
  if (outline.length === 4) {
    const [a, b, c, d] = outline;
    const folds = triangleNormal(a, b, c).dot(triangleNormal(a, c, d)) < 0;
    return folds ? [0, 1, 3, 1, 2, 3] : [0, 1, 2, 0, 2, 3];
  }
  const normal = polygonNormal(outline).normalize();
  const across = new Vector3(...(Math.abs(normal.x) < 0.9 ? [1, 0, 0] : [0, 1, 0])).cross(normal);
  const up = normal.clone().cross(across);
  const flat = outline.map((point) => new Vector2(point.dot(across), point.dot(up)));
  return ShapeUtils.triangulateShape(flat, []).flatMap(([a, b, c]) =>
    triangleNormal(outline[a], outline[b], outline[c]).dot(normal) < 0 ? [a, c, b] : [a, b, c],
  );
}

function triangleNormal(a: Vector3, b: Vector3, c: Vector3): Vector3 {
  return b.clone().sub(a).cross(c.clone().sub(a));
}
