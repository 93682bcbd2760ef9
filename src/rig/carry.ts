import type { Floats } from './math';

/**
 * Moves a node by (x, y, z) in world space: adds that step, as its parent sees it, to the local
 * position at `out[o]`. The parent's world matrix is at `m[p]`. A parent scaled to nothing has
 * no inverse, and its child stays put.
 */
export function moveInWorld(
  out: Floats,
  o: number,
  m: ArrayLike<number>,
  p: number,
  x: number,
  y: number,
  z: number,
): void {
  const volume = tripleProduct(m, p + 4, p + 8, m[p], m[p + 1], m[p + 2]);
  if (volume === 0) return;
  // Cramer's rule.
  out[o] += tripleProduct(m, p + 4, p + 8, x, y, z) / volume;
  out[o + 1] += tripleProduct(m, p + 8, p, x, y, z) / volume;
  out[o + 2] += tripleProduct(m, p, p + 4, x, y, z) / volume;
}

/** (column a × column b) · (x, y, z). */
function tripleProduct(
  m: ArrayLike<number>,
  a: number,
  b: number,
  x: number,
  y: number,
  z: number,
): number {
  return (
    x * (m[a + 1] * m[b + 2] - m[a + 2] * m[b + 1]) +
    y * (m[a + 2] * m[b] - m[a] * m[b + 2]) +
    z * (m[a] * m[b + 1] - m[a + 1] * m[b])
  );
}
