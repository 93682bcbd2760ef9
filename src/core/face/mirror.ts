import type { Rig } from '../rig';
import { lookUpShape } from './shapes';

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

/** The morph that does the same on the other side of the face, or `morph` itself if none does. */
export function mirroredMorph(rig: Rig, morph: number): number {
  const { name, target, expression } = rig.morphs[morph];
  const find = (isOpposite: (other: string) => boolean): number | undefined => {
    const index = rig.morphs.findIndex(
      (other) =>
        other.name !== name &&
        other.target?.node === target?.node &&
        !other.expression === !expression &&
        isOpposite(other.name),
    );
    return index < 0 ? undefined : index;
  };
  const shape = lookUpShape(name)?.shape.name ?? '';
  const opposite = swapSides(shape);
  return (
    find((other) => other === swapSides(name)) ??
    find((other) => opposite !== shape && lookUpShape(other)?.shape.name === opposite) ??
    morph
  );
}
