import { Matrix4 } from 'three';
import type { Rig } from '../rig/rig';
import type { Bind, SkinnedMesh } from '../rig/skinned-mesh';
import { createWorld, type World, worldMatrix } from '../rig/world';
import { concat } from './concat';
import type { MeshSurface, Surface, Triangles } from './surface';

/** A small file can draw one mesh on thousands of nodes. Past this, rigid parts are left out first. */
const MOST_TRIANGLES = 2_000_000;

/** Joins a model's meshes. Triangles that are hidden or damaged are left out, as are unused vertices. */
export async function readSkinnedMesh(surface: Surface, rig: Rig): Promise<SkinnedMesh> {
  return joinMeshes(await trianglesOf(surface), rig);
}

export function joinMeshes(meshes: Triangles[], rig: Rig): SkinnedMesh {
  const joiner = new MeshJoiner(rig);
  let room = MOST_TRIANGLES;
  for (const mesh of meshes.toSorted((a, b) => Number(!a.skin) - Number(!b.skin))) {
    if (mesh.indices.length / 3 > room) continue;
    room -= mesh.indices.length / 3;
    joiner.add(mesh);
  }
  return joiner.finish();
}

export async function trianglesOf(surface: Surface): Promise<Triangles[]> {
  return (await triangleReader(surface))();
}

/** Loads the code that reads a surface's triangles, so that they can be read later without waiting. */
export async function triangleReader(surface: Surface): Promise<() => Triangles[]> {
  if (surface.kind === 'mesh') return () => visibleTriangles(surface);
  const { gltfTriangles } = await import('./gltf/triangles');
  return () => gltfTriangles(surface.glb);
}

/** MMD models keep spare clothes and effects in materials that a morph fades in. */
function visibleTriangles({ meshes, materials }: MeshSurface): Triangles[] {
  return meshes.map((mesh) => ({
    ...mesh,
    indices: concat(
      Uint32Array,
      mesh.groups
        .filter(({ material }) => !materials[material]?.mmd || materials[material].color[3] > 0)
        .map(({ start, count }) => mesh.indices.subarray(start, start + count)),
    ),
  }));
}

const [UNSEEN, DAMAGED] = [-1, -2];

class MeshJoiner {
  private readonly positions: number[] = [];
  private readonly joints: number[] = [];
  private readonly weights: number[] = [];
  private readonly indices: number[] = [];
  private readonly binds: Bind[] = [];
  /** For each bind, whether it turns triangles inside out. */
  private readonly reflects: boolean[] = [];
  /** The first bind of each skin, by its list of nodes. */
  private readonly skins = new Map<ArrayLike<number>, number>();
  private readonly rest: World;

  constructor(private readonly rig: Rig) {
    this.rest = createWorld(rig);
  }

  add(mesh: Triangles): void {
    const { indices } = mesh;
    const firstBind = this.addBinds(mesh);
    const numbers = new Int32Array(mesh.positions.length / 3).fill(UNSEEN);
    const numberOf = (vertex: number): number => {
      if (numbers[vertex] === UNSEEN) numbers[vertex] = this.addVertex(mesh, vertex, firstBind);
      return numbers[vertex] ?? DAMAGED;
    };
    for (let i = 0; i + 2 < indices.length; i += 3) {
      const a = numberOf(indices[i]);
      const b = numberOf(indices[i + 1]);
      const c = numberOf(indices[i + 2]);
      if (a === DAMAGED || b === DAMAGED || c === DAMAGED) continue;
      if (this.reflects[this.joints[4 * a]]) this.indices.push(a, c, b);
      else this.indices.push(a, b, c);
    }
  }

  finish(): SkinnedMesh {
    return {
      positions: new Float32Array(this.positions),
      joints: new Uint32Array(this.joints),
      weights: new Float32Array(this.weights),
      indices: new Uint32Array(this.indices),
      binds: this.binds,
    };
  }

  private addBinds({ node, skin }: Triangles): number {
    const known = skin && this.skins.get(skin.nodes);
    if (known !== undefined) return known;
    const first = this.binds.length;
    if (skin) this.skins.set(skin.nodes, first);
    for (const [i, joint] of Array.from(skin?.nodes ?? [node]).entries()) {
      const entry = joint in this.rig.nodes ? joint : this.rig.nodes.length;
      const inverse = new Matrix4();
      if (skin && skin.inverseBinds.length >= 16 * (i + 1)) {
        inverse.fromArray(skin.inverseBinds, 16 * i);
      }
      this.binds.push({ node: entry, inverse });
      this.reflects.push(worldMatrix(this.rest, entry).multiply(inverse).determinant() < 0);
    }
    return first;
  }

  private addVertex({ positions, skin }: Triangles, vertex: number, firstBind: number): number {
    const x = positions[3 * vertex];
    const y = positions[3 * vertex + 1];
    const z = positions[3 * vertex + 2];
    let total = 0;
    for (let k = 4 * vertex; k < 4 * vertex + 4; k++) total += weightAt(skin, k);
    if (total === 0 || !Number.isFinite(x + y + z + total)) return DAMAGED;
    for (let k = 4 * vertex; k < 4 * vertex + 4; k++) {
      const weight = weightAt(skin, k) / total;
      this.joints.push(firstBind + (skin && weight > 0 ? skin.joints[k] : 0));
      this.weights.push(weight);
    }
    return this.positions.push(x, y, z) / 3 - 1;
  }
}

/** A rigid part has all of its weight on its first bind. A weight on no bone is dropped. */
function weightAt(skin: Triangles['skin'], k: number): number {
  if (!skin) return k % 4 === 0 ? 1 : 0;
  return skin.weights[k] > 0 && skin.joints[k] in skin.nodes ? skin.weights[k] : 0;
}
