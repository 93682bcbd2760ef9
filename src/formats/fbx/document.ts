import { decodeText } from '../../base/decode-text';
import type { Vec3 } from '../../rig/math';
import { parseAscii } from './ascii';
import { isBinaryFbx, parseBinary } from './binary';
import {
  child,
  childrenNamed,
  cutShort,
  type FbxRecord,
  type FbxValue,
  isSameName,
  notANumber,
  PROPERTY_HEAD,
  toNumber,
} from './record';
import { readTicksPerSecond } from './time';

/** An object's properties, over the defaults that the file gives for its type. */
export class Properties {
  private readonly own = new Map<string, FbxRecord>();

  constructor(
    record: FbxRecord | undefined,
    private readonly defaults?: Properties,
  ) {
    for (const entry of childrenNamed(child(record, 'Properties70'), 'P')) {
      this.own.set(String(entry.values[0]), entry);
    }
  }

  /** The names that the object sets itself. */
  names(): string[] {
    return [...this.own.keys()];
  }

  number(name: string): number | undefined {
    return this.numbers(name, 1)?.[0];
  }

  string(name: string): string | undefined {
    const value = this.own.get(name)?.values[PROPERTY_HEAD];
    return typeof value === 'string' ? value : undefined;
  }

  vector(name: string): Vec3 | undefined {
    const numbers = this.numbers(name, 3);
    return numbers && [numbers[0], numbers[1], numbers[2]];
  }

  private numbers(name: string, count: number): number[] | undefined {
    const entry = this.own.get(name);
    if (entry?.fault) throw entry.fault();
    const values = entry?.values.slice(PROPERTY_HEAD);
    if (!values || values.length < count) return this.defaults?.numbers(name, count);
    const numbers = values.slice(0, count).map(toNumber);
    if (!numbers.every(Number.isFinite)) throw notANumber(name);
    return numbers;
  }
}

/** The kinds of object that are read. */
const OBJECT_TYPES = [
  'AnimationCurve',
  'AnimationCurveNode',
  'AnimationLayer',
  'AnimationStack',
  'Deformer',
  'Geometry',
  'LayeredTexture',
  'Material',
  'Model',
  'Pose',
  'Texture',
  'Video',
] as const;

type ObjectType = (typeof OBJECT_TYPES)[number];

export interface FbxObject {
  /** Absent if its type is not one that we read. */
  type?: ObjectType;
  /** Such as `LimbNode` or `Cluster`. */
  subtype: string;
  name: string;
  record: FbxRecord;
  properties: Properties;
  /** Incoming connections, in the file's order: children, components, and curves on a property. */
  sources: FbxConnection[];
  /** Outgoing connections. */
  targets: FbxConnection[];
}

interface FbxConnection {
  object: FbxObject;
  /** The target's property, or empty for the target as a whole. */
  property: string;
}

export interface FbxDocument {
  root: FbxRecord;
  settings: Properties;
  ticksPerSecond: number;
  /** By id, in the file's order. */
  objects: Map<FbxValue, FbxObject>;
}

/** Parses binary or ASCII FBX, and connects its objects into a graph. */
export function parseDocument(bytes: Uint8Array): FbxDocument {
  const root = isBinaryFbx(bytes) ? parseBinary(bytes) : parseAscii(decodeText(bytes));
  const records = child(root, 'Objects');
  const connections = child(root, 'Connections');
  if (!records || !connections) throw cutShort();

  const templates = new Map<FbxValue, Properties>();
  for (const type of childrenNamed(child(root, 'Definitions'), 'ObjectType')) {
    templates.set(type.values[0], new Properties(child(type, 'PropertyTemplate')));
  }
  const objects = new Map<FbxValue, FbxObject>();
  for (const record of records.children) {
    const [id, label = '', subtype = ''] = record.values;
    const type = OBJECT_TYPES.find((known) => isSameName(known, record.name));
    objects.set(id, {
      type,
      subtype: String(subtype),
      name: nameFromLabel(String(label)),
      record,
      properties: new Properties(record, templates.get(type ?? record.name)),
      sources: [],
      targets: [],
    });
  }
  for (const [kind, from, to, name] of connections.children.map(({ values }) => values)) {
    const source = objects.get(from);
    const target = objects.get(to);
    if (!source || !target || (kind !== 'OO' && kind !== 'OP')) continue;
    const property = kind === 'OP' ? String(name) : '';
    target.sources.push({ object: source, property });
    source.targets.push({ object: target, property });
  }
  const settings = new Properties(child(root, 'GlobalSettings'));
  return { root, settings, ticksPerSecond: readTicksPerSecond(root), objects };
}

/** Binary files write `name\0\1Class`, and ASCII ones `Class::name`. */
function nameFromLabel(label: string): string {
  const nul = label.indexOf('\0');
  return nul >= 0 ? label.slice(0, nul) : label.replace(/^\w*::/, '');
}

export function objectsOfType({ objects }: FbxDocument, type: ObjectType): FbxObject[] {
  return [...objects.values()].filter((object) => object.type === type);
}

/** The objects of one type at the far end of `links`. */
export function linked(links: FbxConnection[], type: ObjectType, subtype?: string): FbxObject[] {
  return links
    .map(({ object }) => object)
    .filter((object) => object.type === type && (subtype ?? object.subtype) === object.subtype);
}
