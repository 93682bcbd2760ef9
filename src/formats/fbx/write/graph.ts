import { TICKS_PER_SECOND } from '../time';
import { block, field, type TypedRecord, type Value } from './binary';

/** The id of the scene's own root, which top models connect to. */
export const SCENE_ROOT = 0n;

/** The class in an object's label, where that is not its record's name. */
const CLASSES: Record<string, string | undefined> = {
  AnimationStack: 'AnimStack',
  AnimationLayer: 'AnimLayer',
  AnimationCurveNode: 'AnimCurveNode',
  AnimationCurve: 'AnimCurve',
  Cluster: 'SubDeformer',
  BlendShapeChannel: 'SubDeformer',
};

/** Collects a file's objects, and the connections between them. */
export class ObjectGraph {
  private readonly objects: TypedRecord[] = [];
  private readonly connections: TypedRecord[] = [];

  /** Adds an object, and returns its id. */
  add(type: string, subtype: string, name: string, children: TypedRecord[]): bigint {
    const id = BigInt(1_000_000 + this.objects.length);
    const label = `${name}\0\x01${CLASSES[subtype] ?? CLASSES[type] ?? type}`;
    this.objects.push(block(type, children, id, label, subtype));
    return id;
  }

  /** Connects `source` to `target` as a whole, or to one of its properties. Order matters. */
  connect(source: bigint, target: bigint, property?: string): void {
    this.connections.push(
      property ? field('C', 'OP', source, target, property) : field('C', 'OO', source, target),
    );
  }

  records(): TypedRecord[] {
    const counts = new Map([['GlobalSettings', 1]]);
    for (const { name } of this.objects) counts.set(name, (counts.get(name) ?? 0) + 1);
    return [
      block('Definitions', [
        field('Version', 100),
        field('Count', this.objects.length + 1),
        ...[...counts].map(([type, count]) => block('ObjectType', [field('Count', count)], type)),
      ]),
      block('Objects', this.objects),
      block('Connections', this.connections),
    ];
  }
}

export function properties(...entries: TypedRecord[]): TypedRecord {
  return block('Properties70', entries);
}

export function toTicks(seconds: number): bigint {
  return BigInt(Math.round(seconds * TICKS_PER_SECOND));
}

const doubles = (numbers: readonly number[]): Value[] => numbers.map((double) => ({ double }));

/** The entries of `properties`: a name, a type, a label, flags and a value. */
export const property = {
  integer: (name: string, value: number) => field('P', name, 'int', 'Integer', '', value),
  choice: (name: string, value: number) => field('P', name, 'enum', '', '', value),
  flag: (name: string, value: boolean) => field('P', name, 'bool', '', '', Number(value)),
  double: (name: string, double: number) => field('P', name, 'double', 'Number', '', { double }),
  string: (name: string, value: string) => field('P', name, 'KString', '', '', value),
  time: (name: string, seconds: number) => field('P', name, 'KTime', 'Time', '', toTicks(seconds)),
  animatable: (name: string, type: string, ...numbers: number[]) =>
    field('P', name, type, '', 'A', ...doubles(numbers)),
};
