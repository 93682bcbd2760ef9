import { BufferAttribute, type BufferGeometry } from 'three';
import type { Mesh } from '../../formats/surface';

/**
 * Adds what the MMD shaders read: each vertex's outline width, and for SDEF its centre C, whose
 * fourth value says that the vertex uses it, and the points that its two bones carry.
 */
export function addMmdAttributes(geometry: BufferGeometry, mesh: Mesh): void {
  const count = mesh.positions.length / 3;
  const centers = new Float32Array(4 * count);
  const firsts = new Float32Array(3 * count);
  const seconds = new Float32Array(3 * count);
  if (mesh.skin?.sdef) {
    const { weights, sdef } = mesh.skin;
    for (const [i, vertex] of sdef.vertices.entries()) {
      for (let k = 0; k < 3; k++) {
        const center = sdef.points[9 * i + k];
        const r0 = sdef.points[9 * i + 3 + k];
        const r1 = sdef.points[9 * i + 6 + k];
        const mean = weights[4 * vertex] * r0 + weights[4 * vertex + 1] * r1;
        centers[4 * vertex + k] = center;
        firsts[3 * vertex + k] = center + (r0 - mean) / 2;
        seconds[3 * vertex + k] = center + (r1 - mean) / 2;
      }
      centers[4 * vertex + 3] = 1;
    }
  }
  const edgeScales = mesh.edgeScales ?? new Float32Array(count).fill(1);
  geometry
    .setAttribute('edgeScale', new BufferAttribute(edgeScales, 1))
    .setAttribute('sdefCenter', new BufferAttribute(centers, 4))
    .setAttribute('sdefFirst', new BufferAttribute(firsts, 3))
    .setAttribute('sdefSecond', new BufferAttribute(seconds, 3));
}
