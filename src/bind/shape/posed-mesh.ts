import { Vector3 } from 'three';
import type { Rig } from '../../rig/rig';
import type { Role } from '../../rig/roles';
import { type SkinnedMesh, skinVertices } from '../../rig/skinned-mesh';
import { createWorld } from '../../rig/world';
import { carriedByVertex } from './carried';
import type { TPosed } from './t-posed';

/** A mesh with each vertex carried rigidly into the T-pose by the part that it is on. */
export interface PosedMesh {
  /** 3 per vertex. */
  points: Float32Array;
  /** Undefined for a vertex that is off the body. */
  roles: (Role | undefined)[];
  isLoose: Uint8Array;
  indices: Uint32Array;
}

/** A vertex further than this from the pelvis is damaged or is scenery. Metres, on an adult. */
const FARTHEST = 4;

export function poseMesh(rig: Rig, body: TPosed, mesh: SkinnedMesh): PosedMesh {
  const carried = carriedByVertex(rig, mesh);
  const points = skinVertices(mesh, createWorld(rig));
  const point = new Vector3();
  const roles = carried.map((each, vertex) => {
    const joint = each && body.joints[each.role];
    if (!joint) return undefined;
    point
      .fromArray(points, 3 * vertex)
      .applyMatrix4(joint.fromRest)
      .toArray(points, 3 * vertex);
    return point.distanceTo(body.pelvis) < FARTHEST * body.scale ? each.role : undefined;
  });
  const isLoose = new Uint8Array(carried.map((each) => (each?.isLoose ? 1 : 0)));
  return { points, roles, isLoose, indices: mesh.indices };
}

/** The triangles with a corner on one of `wanted` and none off the body. */
export function trianglesOf({ indices, roles }: PosedMesh, wanted: readonly Role[]): number[] {
  const set = new Set<Role | undefined>(wanted);
  const isWanted = roles.map((role) => set.has(role));
  const found: number[] = [];
  for (let i = 0; i < indices.length; i += 3) {
    const a = indices[i];
    const b = indices[i + 1];
    const c = indices[i + 2];
    const touches = isWanted[a] || isWanted[b] || isWanted[c];
    if (touches && roles[a] && roles[b] && roles[c]) found.push(a, b, c);
  }
  return found;
}
