import { Matrix4 } from 'three';
import { type Encoding, encodeFbx, type FbxNode, type FbxNodeValue, record } from './fbx-records';

/** Builds FBX scenes object by object, as Autodesk's SDK lays them out. */

export type FbxProps = Record<string, number | bigint | number[]>;
export type FbxKey = [seconds: number, value: number, flags?: number, data?: number[]];

export const LINEAR = 0x4;

function ticks(seconds: number): bigint {
  return BigInt(Math.round(seconds * 46_186_158_000));
}

export function doubles(name: string, values: Iterable<number>): FbxNode {
  return record(name, [Float64Array.from(values)]);
}

export function integers(name: string, values: number[]): FbxNode {
  return record(name, [Int32Array.from(values)]);
}

export function layerElement(kind: string, mapping: string, ...arrays: FbxNode[]): FbxNode {
  const isIndexed = arrays.length > 1 || kind === 'Material';
  return record(
    `LayerElement${kind}`,
    [0],
    [
      record('MappingInformationType', [mapping]),
      record('ReferenceInformationType', [isIndexed ? 'IndexToDirect' : 'Direct']),
      ...arrays,
    ],
  );
}

function properties(props: FbxProps): FbxNode {
  const entries = Object.entries(props).map(([name, value]) => {
    const vectorType = name.startsWith('Lcl') ? name : 'Vector3D';
    const values: FbxNodeValue[] = [value].flat();
    return record('P', [name, Array.isArray(value) ? vectorType : 'Number', '', 'A', ...values]);
  });
  return record('Properties70', [], entries);
}

export class FbxScene {
  private readonly objects: FbxNode[] = [];
  private readonly connections: FbxNode[] = [];

  constructor(
    private readonly settings: FbxProps = { UpAxis: 1, UnitScaleFactor: 1, TimeMode: 6 },
    private readonly firstId = 1000n,
  ) {}

  add(
    type: string,
    name: string,
    subtype = '',
    props: FbxProps = {},
    rest: FbxNode[] = [],
  ): bigint {
    const id = this.firstId + BigInt(this.objects.length);
    const label = `${type.replace('Animation', 'Anim')}::${name}`;
    this.objects.push(record(type, [id, label, subtype], [properties(props), ...rest]));
    return id;
  }

  /** Returns `source`. */
  connect(source: bigint, target: bigint, property?: string): bigint {
    const values = property ? ['OP', source, target, property] : ['OO', source, target];
    this.connections.push(record('C', values));
    return source;
  }

  model(name: string, parent = 0n, props: FbxProps = {}, subtype = 'LimbNode'): bigint {
    return this.connect(this.add('Model', name, subtype, props), parent);
  }

  /** Gives a model its polygons, and returns the geometry. */
  geometry(model: bigint, points: number[], polygons: number[][], layers: FbxNode[] = []): bigint {
    const corners = polygons.flatMap((ring) => ring.map((p, k) => (k < ring.length - 1 ? p : ~p)));
    const parts = [doubles('Vertices', points), integers('PolygonVertexIndex', corners), ...layers];
    return this.connect(this.add('Geometry', '', 'Mesh', {}, parts), model);
  }

  /** `bind` and `mesh` are in the file's space. Weights are by point. */
  skin(
    geometry: bigint,
    clusters: { bone: bigint; bind: Matrix4; weights: Record<number, number> }[],
    mesh = new Matrix4(),
  ): void {
    const skin = this.connect(this.add('Deformer', '', 'Skin'), geometry);
    for (const { bone, bind, weights } of clusters) {
      const cluster = this.add('Deformer', '', 'Cluster', {}, [
        integers('Indexes', Object.keys(weights).map(Number)),
        doubles('Weights', Object.values(weights)),
        doubles('Transform', bind.clone().invert().multiply(mesh).elements),
        doubles('TransformLink', bind.elements),
      ]);
      this.connect(bone, this.connect(cluster, skin));
    }
  }

  texture(
    material: bigint,
    input: string,
    path: string,
    embedded?: Uint8Array,
    props: FbxProps = {},
  ): void {
    const names = [record('RelativeFilename', [path]), record('Filename', [path])];
    const texture = this.connect(this.add('Texture', path, '', props, names), material, input);
    const content = embedded ? [record('Content', [embedded])] : [];
    this.connect(this.add('Video', path, 'Clip', {}, [...names, ...content]), texture);
  }

  /** A take with one layer. */
  take(name: string, start: number, stop: number): { stack: bigint; layer: bigint } {
    const range = { LocalStart: ticks(start), LocalStop: ticks(stop) };
    const stack = this.add('AnimationStack', name, '', range);
    return { stack, layer: this.layer(stack) };
  }

  layer(stack: bigint, props: FbxProps = {}): bigint {
    return this.connect(this.add('AnimationLayer', 'Layer', '', props), stack);
  }

  /** Keys a property. `curves` is by component: `X`, `Y`, `Z` or `DeformPercent`. Each gets `extras`. */
  animate(
    layer: bigint,
    target: bigint,
    property: string,
    curves: Record<string, FbxKey[]>,
    extras: FbxNode[] = [],
  ): void {
    const name = property.startsWith('Lcl ') ? property[4] : property;
    const node = this.connect(this.add('AnimationCurveNode', name), layer);
    this.connect(node, target, property);
    for (const [component, keys] of Object.entries(curves)) {
      const curve = this.add('AnimationCurve', '', '', {}, [
        record('KeyTime', [BigInt64Array.from(keys, ([seconds]) => ticks(seconds))]),
        record('KeyValueFloat', [Float32Array.from(keys, ([, value]) => value)]),
        record('KeyAttrFlags', [Int32Array.from(keys, ([, , flags]) => flags ?? LINEAR)]),
        record('KeyAttrDataFloat', [Float32Array.from(keys.flatMap((k) => k[3] ?? [0, 0, 0, 0]))]),
        record('KeyAttrRefCount', [Int32Array.from(keys, () => 1)]),
        ...extras,
      ]);
      this.connect(curve, node, `d|${component}`);
    }
  }

  encode(encoding: Encoding = 'binary32', header: FbxNode[] = []): Uint8Array {
    const sections = [
      record('GlobalSettings', [], [properties(this.settings)]),
      record('Objects', [], this.objects),
      record('Connections', [], this.connections),
    ];
    return encodeFbx(sections, encoding, header);
  }
}
