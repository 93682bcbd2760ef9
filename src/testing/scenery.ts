import { buildPmx } from './mmd-pmx';

/**
 * A PMX stage: a white floor `2 * half` units square, with a few bones, as stages have. Its morph
 * `sink` lowers the floor by 10 units, `lift` raises its bone by 25, and `blackout` paints it black.
 */
export function buildStagePmx(half = 50): Uint8Array {
  const corners = [
    [-1, -1],
    [-1, 1],
    [1, 1],
    [1, -1],
  ];
  const toBlack = [0, 0, 0, 1, ...Array<number>(7).fill(0), ...Array<number>(17).fill(1)];
  return buildPmx({
    bones: [{ name: '全ての親' }, { name: 'センター', parent: 0 }, { name: '床', parent: 1 }],
    vertices: corners.map(([x, z]) => ({
      position: [half * x, 0, half * z],
      normal: [0, 1, 0],
      bones: [2],
    })),
    indices: [0, 1, 2, 0, 2, 3],
    materials: [{ indexCount: 6, color: [1, 1, 1, 1] }],
    morphs: [
      { name: 'sink', kind: 1, items: corners.map((_, vertex) => [vertex, [0, -10, 0]]) },
      { name: 'lift', kind: 2, items: [[2, [0, 25, 0, 0, 0, 0, 1]]] },
      { name: 'blackout', kind: 8, items: [[0, toBlack, 0]] },
    ],
  });
}
