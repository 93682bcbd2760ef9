import type { Rig } from '../../rig/rig';
import { ROLES, type Role } from '../../rig/roles';
import type { SkinnedMesh } from '../../rig/skinned-mesh';
import { isWithinRadii, sliceColumn } from './column';
import { withoutProtrusions } from './layers';
import { type PosedMesh, poseMesh, trianglesOf } from './posed-mesh';
import { type Region, regionsOf } from './regions';
import { tPosed } from './t-posed';

/** What of a mesh is body. */
export interface Flesh {
  /** For each vertex, the role whose flesh it is. */
  roles: (Role | undefined)[];
  /** Points on each role's skin, 3 values each: vertices, slices, and the seams with its neighbours. */
  points: Map<Role, number[]>;
}

/** Busts and jackets swing on chains from these, so there the layers alone decide what is body. */
const SOFT_ROLES: (Role | undefined)[] = ['spine', 'chest', 'upperChest'];

/** For each vertex, the role whose flesh it is. Undefined on hair, capes, skirts, props and the like. */
export function fleshRoles(rig: Rig, mesh: SkinnedMesh): (Role | undefined)[] {
  const body = tPosed(rig);
  return findFlesh(poseMesh(rig, body, mesh), regionsOf(body)).roles;
}

export function findFlesh(mesh: PosedMesh, regions: Region[]): Flesh {
  const roles = mesh.roles.map((role, vertex) =>
    mesh.isLoose[vertex] && !SOFT_ROLES.includes(role) ? undefined : role,
  );
  const flesh: Flesh = { roles, points: pointsByRole(mesh, roles) };
  for (const region of regions) trimRegion(flesh, region, mesh);
  return flesh;
}

function pointsByRole({ points, indices }: PosedMesh, roles: Flesh['roles']): Flesh['points'] {
  const byRole = new Map(ROLES.map((role): [Role, number[]] => [role, []]));
  const addMiddle = (role: Role, a: number, b: number): void => {
    const own = byRole.get(role);
    for (let k = 0; k < 3; k++) own?.push((points[3 * a + k] + points[3 * b + k]) / 2);
  };
  for (let vertex = 0; vertex < roles.length; vertex++) {
    const role = roles[vertex];
    if (role) addMiddle(role, vertex, vertex);
  }
  for (let i = 0; i < indices.length; i++) {
    const a = indices[i];
    const b = indices[i % 3 === 2 ? i - 2 : i + 1];
    const own = roles[a];
    const other = roles[b];
    if (own === other || !own || !other) continue;
    addMiddle(own, a, b);
    addMiddle(other, a, b);
  }
  return byRole;
}

/** Adds a region's slices to its roles' points, and takes out whatever is not body. */
function trimRegion({ roles, points }: Flesh, region: Region, mesh: PosedMesh): void {
  const own = new Map<Role | undefined, number[] | undefined>(
    region.roles.map((role) => [role, points.get(role)]),
  );
  const triangles = trianglesOf(mesh, [...region.roles, ...region.adjoining]);
  const crossings = sliceColumn(region, mesh, triangles, ({ x, y, z }, vertex) =>
    own.get(roles[vertex])?.push(x, y, z),
  );
  const radii = withoutProtrusions(
    new Map(
      [...crossings].map(([slice, rays]) => [slice, region.radii(rays, slice * region.step)]),
    ),
  );
  if (radii.size === 0) return;
  for (const role of region.roles) {
    const [all, kept]: number[][] = [own.get(role) ?? [], []];
    for (let o = 0; o < all.length; o += 3) {
      if (isWithinRadii(region, radii, all, o)) kept.push(all[o], all[o + 1], all[o + 2]);
    }
    points.set(role, kept);
  }
  for (let vertex = 0; vertex < roles.length; vertex++) {
    if (own.has(roles[vertex]) && !isWithinRadii(region, radii, mesh.points, 3 * vertex)) {
      roles[vertex] = undefined;
    }
  }
}
