import {
  Group,
  type Matrix4,
  type Matrix4Tuple,
  type Object3D,
  Skeleton,
  SkinnedMesh,
} from 'three';
import type { World } from '../rig/world';
import { meshesOf } from './tree';

/**
 * The parent of a body's anchors, which stands them where a `World` has them. Most are bare joints,
 * and visiting each as an object would cost more than posing it. So their matrices are views of two
 * arrays, which one loop updates and skins read directly.
 */
export class Armature extends Group {
  /** Every anchor's `matrixWorld`. */
  private readonly placed: Float64Array;
  /** The anchors that are drawn or have children, which are updated as objects, by node. */
  private readonly carriers = new Map<number, Object3D>();

  constructor(
    anchors: readonly Object3D[],
    private readonly world: World,
  ) {
    super();
    this.placed = world.matrices.slice();
    for (const [node, anchor] of anchors.entries()) {
      anchor.matrixAutoUpdate = false;
      this.add(anchor);
      if (anchor.children.length > 0 || 'geometry' in anchor) {
        this.carriers.set(node, anchor);
        continue;
      }
      view(anchor.matrix, world.matrices, node);
      view(anchor.matrixWorld, this.placed, node);
      anchor.addEventListener('childadded', () => this.carriers.set(node, anchor));
    }
    const nodeOf = new Map(anchors.map((anchor, node) => [anchor, node]));
    const skins = new Map<Skeleton, Skeleton>();
    for (const mesh of meshesOf(this)) {
      if (!(mesh instanceof SkinnedMesh)) continue;
      const skin = skins.get(mesh.skeleton) ?? new Skin(mesh.skeleton, nodeOf, this.placed);
      skins.set(mesh.skeleton, skin);
      mesh.skeleton = skin;
    }
  }

  override updateMatrixWorld(): void {
    this.updateWorldMatrix(false, false);
    for (const anchor of this.carriers.values()) anchor.updateMatrixWorld(true);
  }

  override updateWorldMatrix(updateParents: boolean, updateChildren: boolean): boolean {
    super.updateWorldMatrix(updateParents, false);
    const { placed, world } = this;
    placement.set(this.matrixWorld.elements);
    for (let o = 0; o < placed.length; o += 16)
      multiplyAffine(placed, o, placement, 0, world.matrices, o);
    for (const [node, anchor] of this.carriers) {
      anchor.matrix.fromArray(world.matrices, 16 * node);
      anchor.matrixWorldNeedsUpdate = true;
      if (updateChildren) anchor.updateWorldMatrix(false, true);
    }
    return true;
  }

  /** A clone of a scene has ordinary objects, in the pose of the moment. */
  override clone(recursive?: boolean): this {
    return new Group().copy(this, recursive) as this;
  }
}

const placement = new Float64Array(16);

function view(matrix: Matrix4, matrices: Float64Array, node: number): void {
  matrix.elements = matrices.subarray(16 * node, 16 * (node + 1)) as unknown as Matrix4Tuple;
}

/** A skeleton that reads its bones' world matrices from one array. */
class Skin extends Skeleton {
  private readonly nodes: Int32Array;
  private readonly inverses: Float64Array;

  constructor(
    { bones, boneInverses }: Skeleton,
    nodeOf: ReadonlyMap<Object3D, number>,
    private readonly placed: Float64Array,
  ) {
    super(bones, boneInverses);
    this.nodes = Int32Array.from(bones, (bone) => nodeOf.get(bone) ?? 0);
    this.inverses = packed(boneInverses);
  }

  override update(): void {
    const { nodes, placed, inverses, boneMatrices, boneTexture } = this;
    if (!boneMatrices) return;
    for (let joint = 0; joint < nodes.length; joint++)
      multiplyAffine(boneMatrices, 16 * joint, placed, 16 * nodes[joint], inverses, 16 * joint);
    if (boneTexture) boneTexture.needsUpdate = true;
  }
}

/** Copies of a body have one list of inverse binds, and so one array. */
const packs = new WeakMap<readonly Matrix4[], Float64Array>();

function packed(matrices: readonly Matrix4[]): Float64Array {
  const pack =
    packs.get(matrices) ?? Float64Array.from(matrices.flatMap(({ elements }) => elements));
  packs.set(matrices, pack);
  return pack;
}

/** out[o] = a[i] · b[j], of column-major matrices whose last rows are 0, 0, 0, 1. */
function multiplyAffine(
  out: Float32Array | Float64Array,
  o: number,
  a: Float64Array,
  i: number,
  b: Float64Array,
  j: number,
): void {
  const xx = b[j];
  const xy = b[j + 1];
  const xz = b[j + 2];
  const yx = b[j + 4];
  const yy = b[j + 5];
  const yz = b[j + 6];
  const zx = b[j + 8];
  const zy = b[j + 9];
  const zz = b[j + 10];
  const px = b[j + 12];
  const py = b[j + 13];
  const pz = b[j + 14];
  for (let row = 0; row < 3; row++) {
    const x = a[i + row];
    const y = a[i + 4 + row];
    const z = a[i + 8 + row];
    out[o + row] = x * xx + y * xy + z * xz;
    out[o + 4 + row] = x * yx + y * yy + z * yz;
    out[o + 8 + row] = x * zx + y * zy + z * zz;
    out[o + 12 + row] = x * px + y * py + z * pz + a[i + 12 + row];
  }
  out[o + 15] = 1;
}
