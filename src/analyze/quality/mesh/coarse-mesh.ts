import { Triangle, Vector3 } from 'three';
import { fleshRoles } from '../../../bind/shape/flesh';
import { evenDirections } from '../../../bind/shape/hull';
import type { Rig } from '../../../rig/rig';
import type { Role } from '../../../rig/roles';
import { type SkinnedMesh, skinVertices } from '../../../rig/skinned-mesh';
import { createWorld, type World, worldPosition } from '../../../rig/world';
import { isArmPart, type Part, partOfRole, sideOfPart } from '../parts';

/**
 * A model's flesh, cut down to a few thousand of its own vertices with their own weights, so that
 * it bends as the model does and costs the same to pose however fine the model is.
 */
export interface CoarseMesh {
  skin: SkinnedMesh;
  parts: Map<Part, MeshPart>;
}

export interface MeshPart {
  /** The corners of its triangles, spread evenly over it. */
  vertices: number[];
  /** Those that stick out furthest, which are the first to meet a floor. */
  tips: number[];
  /** Its triangles, in groups that lie close together. Each is a run of `skin.indices`. */
  patches: [start: number, end: number][];
}

/** Vertices are merged on a grid whose cells cut the skin into about this many pieces. */
const PIECES = 1600;
/** Arms are thin, so their cells are this much smaller. */
const ARM_CELL = 0.6;
/** A patch is this many cells wide. */
const PATCH_CELLS = 3;
/** The knee is the flesh within this share of the thigh's length from the joint. */
const KNEE_REACH = 0.3;

/** Undefined if no triangle is flesh. */
export function coarsen(rig: Rig, mesh: SkinnedMesh): CoarseMesh | undefined {
  const world = createWorld(rig);
  const rest = skinVertices(mesh, world);
  const roles = fleshRoles(rig, mesh);
  const partOf = partsByVertex(rig, world, roles, rest);
  const triangles: number[][] = [];
  for (let i = 0; i < mesh.indices.length; i += 3) {
    const corners = [mesh.indices[i], mesh.indices[i + 1], mesh.indices[i + 2]];
    if (corners.every((vertex) => partOf[vertex])) triangles.push(corners);
  }
  const { normals, area } = measureTriangles(triangles, rest);
  if (!(area > 0)) return undefined;
  const cell = Math.sqrt(area / PIECES);
  const cellOf = (vertex: number, cells = 1): string => {
    const part = partOf[vertex];
    const width = cells * cell * (part && isArmPart(part) ? ARM_CELL : 1);
    const along = (k: number): number => Math.floor(rest[3 * vertex + k] / width);
    return `${part} ${along(0)} ${along(1)} ${along(2)}`;
  };

  const parts = new Map<Part, MeshPart>();
  const entryOf = (vertex: number): MeshPart => {
    const part = partOf[vertex] ?? 'hips';
    const entry = parts.get(part) ?? { vertices: [], tips: [], patches: [] };
    parts.set(part, entry);
    return entry;
  };
  const numbers = new Map<number, number>();
  const keep = (vertex: number): number => {
    if (!numbers.has(vertex)) numbers.set(vertex, numbers.size);
    return numbers.get(vertex) ?? 0;
  };

  const used = [...new Set(triangles.flat())];
  const standIn = new Uint32Array(roles.length);
  for (const cluster of groupBy(used, cellOf)) {
    const outward = new Vector3();
    for (const vertex of cluster) outward.add(point.fromArray(normals, 3 * vertex));
    const outermost = farthest(cluster, rest, outward);
    for (const vertex of cluster) standIn[vertex] = outermost;
    entryOf(outermost).vertices.push(keep(outermost));
  }
  const merged = triangles
    .map((corners) => corners.map((vertex) => standIn[vertex]))
    .filter(([a, b, c]) => a !== b && b !== c && c !== a);
  const indices: number[] = [];
  for (const patch of groupBy(merged, ([first]) => cellOf(first, PATCH_CELLS))) {
    const start = indices.length;
    for (const corners of patch) indices.push(...corners.map(keep));
    entryOf(patch[0][0]).patches.push([start, indices.length]);
  }
  for (const bone of groupBy(used, (vertex) => `${roles[vertex]} ${partOf[vertex]}`)) {
    const directions = directionsFor(roles[bone[0]]);
    const tips = new Set(directions.map((direction) => farthest(bone, rest, direction)));
    entryOf(bone[0]).tips.push(...[...tips].map(keep));
  }
  return { skin: withOnly(mesh, [...numbers.keys()], indices), parts };
}

const point = new Vector3();

function partsByVertex(
  rig: Rig,
  world: World,
  roles: readonly (Role | undefined)[],
  rest: Float32Array,
): (Part | undefined)[] {
  const joint = (role: Role): Vector3 => worldPosition(world, rig.roles[role] ?? 0);
  const byRole = new Map([...new Set(roles)].map((role) => [role, role && partOfRole(role)]));
  const knees = { left: joint('leftLowerLeg'), right: joint('rightLowerLeg') };
  const reach = KNEE_REACH * knees.left.distanceTo(joint('leftUpperLeg'));
  return roles.map((role, vertex): Part | undefined => {
    const part = byRole.get(role);
    const side = part && role?.endsWith('Leg') && sideOfPart(part);
    const isKnee = side && point.fromArray(rest, 3 * vertex).distanceTo(knees[side]) < reach;
    return isKnee ? `${side}Knee` : part;
  });
}

/** The triangles' whole area, and for each vertex the sum of its triangles' normals by area. */
function measureTriangles(
  triangles: readonly number[][],
  positions: Float32Array,
): { normals: Float32Array; area: number } {
  const normals = new Float32Array(positions.length);
  const [triangle, normal] = [new Triangle(), new Vector3()];
  let area = 0;
  for (const corners of triangles) {
    triangle.a.fromArray(positions, 3 * corners[0]);
    triangle.b.fromArray(positions, 3 * corners[1]);
    triangle.c.fromArray(positions, 3 * corners[2]);
    const own = triangle.getArea();
    area += own;
    triangle.getNormal(normal).multiplyScalar(own);
    for (const vertex of corners) {
      point
        .fromArray(normals, 3 * vertex)
        .add(normal)
        .toArray(normals, 3 * vertex);
    }
  }
  return { normals, area };
}

const [FEW, SOME, MANY] = [8, 48, 240].map(evenDirections);

/** A sole is judged to millimetres, and a finger's joint is too small to need more than a few. */
function directionsFor(role = ''): Vector3[] {
  if (/(Foot|Toes)$/.test(role)) return MANY;
  return /(Metacarpal|Proximal|Intermediate|Distal)$/.test(role) ? FEW : SOME;
}

function farthest(
  vertices: readonly number[],
  positions: Float32Array,
  direction: Vector3,
): number {
  let [best, most] = [vertices[0], -Infinity];
  for (const vertex of vertices) {
    const along = point.fromArray(positions, 3 * vertex).dot(direction);
    if (along > most) [best, most] = [vertex, along];
  }
  return best;
}

function groupBy<T>(items: readonly T[], keyOf: (item: T) => string): T[][] {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return [...groups.values()];
}

/** A mesh of some of `mesh`'s vertices, and of only the binds that they use. */
function withOnly(mesh: SkinnedMesh, vertices: number[], indices: number[]): SkinnedMesh {
  const pick = (values: Float32Array | Uint32Array, width: number): number[] =>
    vertices.flatMap((vertex) => [...values.subarray(width * vertex, width * (vertex + 1))]);
  const joints = pick(mesh.joints, 4);
  const binds = [...new Set(joints)];
  return {
    positions: new Float32Array(pick(mesh.positions, 3)),
    joints: Uint32Array.from(joints, (joint) => binds.indexOf(joint)),
    weights: new Float32Array(pick(mesh.weights, 4)),
    indices: new Uint32Array(indices),
    binds: binds.map((bind) => mesh.binds[bind]),
  };
}
