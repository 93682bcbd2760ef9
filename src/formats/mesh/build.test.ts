import { Matrix4, Triangle, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import type { Warning } from '../../base/problem';
import { rounded } from '../../testing/read-scene';
import type { Mesh } from '../surface';
import { buildMeshes } from './build';
import type { PolygonMesh } from './polygon-mesh';

/** One polygon in the XY plane. */
function build(
  outline: number[],
  parts: Partial<PolygonMesh> = {},
  warnings: Warning[] = [],
): Mesh {
  const size = outline.length / 2;
  const source: PolygonMesh = {
    name: 'shape',
    node: 9,
    points: Float64Array.from(outline.flatMap((value, i) => (i % 2 ? [value, 0] : [value]))),
    corners: [...Array(size).keys()],
    sizes: [size],
    materials: [0],
    transform: new Matrix4(),
    morphs: [],
    ...parts,
  };
  return buildMeshes([source], (mesh) => mesh, warnings)[0];
}

/** Negative for a triangle that faces -Z. */
function signedAreas({ positions, indices }: Mesh): number[] {
  const points = Array.from(indices, (vertex) => new Vector3().fromArray(positions, 3 * vertex));
  return Array.from({ length: points.length / 3 }, (_, i) => {
    const triangle = new Triangle(...points.slice(3 * i, 3 * i + 3));
    return triangle.getArea() * triangle.getNormal(new Vector3()).z;
  });
}

const SQUARE = [0, 0, 1, 0, 1, 1, 0, 1];

describe('buildMeshes', () => {
  it.each([
    ['a dart', [0, 0, 2, 1, 4, 0, 2, 3], 4],
    ['an L', [2, 1, 1, 1, 1, 2, 0, 2, 0, 0, 2, 0], 3],
  ])('covers %s exactly', (_, outline, area) => {
    const areas = signedAreas(build(outline));
    expect(Math.min(...areas)).toBeGreaterThanOrEqual(0);
    expect(areas.reduce((a, b) => a + b)).toBeCloseTo(area);
  });

  it('keeps faces and normals outwards through a mirror', () => {
    const mesh = build(SQUARE, { transform: new Matrix4().makeScale(-1, 1, 1) });
    expect(rounded(signedAreas(mesh))).toEqual([0.5, 0.5]);
    expect(rounded(mesh.normals.subarray(0, 3))).toEqual([0, 0, 1]);
  });

  it('splits a point only at a seam, and morphs both sides', () => {
    const { positions, morphs } = build(SQUARE, {
      corners: [0, 1, 2, 0, 2, 3],
      sizes: [3, 3],
      materials: [0, 0],
      uvs: [0, 0, 1, 0, 1, 1, 0, 0, 0.5, 0.5, 0, 1],
      morphs: [{ morph: 0, offsets: new Map([[2, [0, 0, 1]]]) }],
    });
    expect(positions).toHaveLength(3 * 5);
    expect([...morphs[0].vertices]).toEqual([2, 3]);
  });

  it('keeps the strongest four weights, and binds unweighted vertices to the mesh node', () => {
    const warnings: Warning[] = [];
    const joints = [2, 0.5, 4, 1, 3].map((weight, node) => ({
      node,
      inverseBind: new Matrix4(),
      points: [0],
      weights: [weight],
    }));
    const { skin } = build(SQUARE, { joints }, warnings);
    expect(Array.from(skin?.joints.subarray(0, 5) ?? [], (joint) => skin?.nodes[joint])).toEqual([
      2, 4, 0, 3, 9,
    ]);
    expect(rounded(skin?.weights.subarray(0, 5) ?? [])).toEqual([0.4, 0.3, 0.2, 0.1, 1]);
    expect(warnings.map(({ code }) => code)).toEqual(['too-many-weights', 'unweighted-vertices']);
  });

  it('refuses a face with a vertex that does not exist', () => {
    expect(() => build(SQUARE, { corners: [0, 1, 2, 7] })).toThrow(/"shape" uses a vertex/);
  });
});
