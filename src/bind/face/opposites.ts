import { lookUpShape } from '../../rig/face/shapes';
import type { Rig } from '../../rig/rig';

const PAIRS = [
  ['Left', 'Right'],
  ['left', 'right'],
  ['LEFT', 'RIGHT'],
  ['左', '右'],
  ['L', 'R'],
  ['l', 'r'],
];
const OPPOSITE = new Map(PAIRS.flatMap(([a, b]) => [[a, b] as const, [b, a] as const]));
const SIDE =
  /Left|Right|left|right|LEFT|RIGHT|[左右]|(?<![A-Za-z])[LRlr](?![a-z])|(?<=[a-z])[LR]$/g;

function swapSides(name: string): string {
  return name.replace(SIDE, (side) => OPPOSITE.get(side) ?? side);
}

/** For each morph, the one that does the same on the other side of the face, or itself. */
export function oppositeMorphs({ morphs }: Rig): number[] {
  const opposite = [...morphs.keys()];
  const known = morphs.map(({ name }) => lookUpShape(name));
  const shapeOf = (morph: number): string => known[morph]?.shape.name ?? '';
  const rankOf = (morph: number): number => known[morph]?.rank ?? -1;
  // A face may have one shape under several names, so those of one naming scheme pair up first.
  const keys: ((morph: number) => string)[] = [
    (morph) => `${shapeOf(morph)} ${rankOf(morph)}`,
    (morph) => morphs[morph].name,
    shapeOf,
  ];
  for (const read of keys) {
    const waiting = new Map<string, number>();
    for (const [morph, { target, expression }] of morphs.entries()) {
      const [own, swapped] = [read(morph), swapSides(read(morph))];
      if (opposite[morph] !== morph || own === swapped) continue;
      const owner = `${target?.node} ${!expression} `;
      const other = waiting.get(owner + swapped);
      if (other === undefined) waiting.set(owner + own, waiting.get(owner + own) ?? morph);
      else [opposite[morph], opposite[other]] = [other, morph];
      waiting.delete(owner + swapped);
    }
  }
  return opposite;
}
