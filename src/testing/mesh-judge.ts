import { Triangle, Vector3 } from 'three';
import type { Asset } from '../formats/asset';
import { readSkinnedMesh } from '../formats/skinned-mesh';
import type { Pose } from '../rig/pose';
import { ancestors, type Rig } from '../rig/rig';
import { type Role, roleEntries, SIDES, type Side } from '../rig/roles';
import { skinVertices } from '../rig/skinned-mesh';
import { createWorld } from '../rig/world';

/** Measures a posed model on its skinned mesh. It knows nothing of `Rig.shape` or how that is fitted. */
export interface MeshJudge {
  /** The share of forearm and hand vertices inside the trunk, head and thighs: by arm, and the mean. */
  armsInside(pose: Pose): Record<Side | 'share', number>;
  /** The height of each role's lowest vertex. */
  lowest(pose: Pose): Partial<Record<Role, number>>;
  /** The least distance between the two hands' meshes, fingers included. */
  handGap(pose: Pose): number;
}

const BODY = /^(hips|spine|chest|upperChest|neck|head|jaw|(left|right)UpperLeg)$/;
const HAND = /Hand|Thumb|Index|Middle|Ring|Little/;
const PROBES = 100;
/** Triangles are grouped in cubes of this side, and a far group counts as one. */
const CELL_METRES = 0.06;

export async function meshJudge({
  rig,
  surface,
}: Pick<Asset, 'rig' | 'surface'>): Promise<MeshJudge> {
  if (!surface) throw new Error('The model has no mesh.');
  const mesh = await readSkinnedMesh(surface, rig);
  const carried = rolesCarried(rig);
  const roles = Array.from({ length: mesh.positions.length / 3 }, (_, vertex) => {
    const weights = [...mesh.weights.subarray(4 * vertex, 4 * vertex + 4)];
    return carried[
      mesh.binds[mesh.joints[4 * vertex + weights.indexOf(Math.max(...weights))]].node
    ];
  });
  const triangles = Array.from({ length: mesh.indices.length / 3 }, (_, i) => [
    ...mesh.indices.subarray(3 * i, 3 * i + 3),
  ]);
  const trianglesOf = (test: (role: string) => boolean): number[][] =>
    triangles.filter((corners) => corners.every((vertex) => test(roles[vertex] ?? '')));
  const probesOf = (test: (role: string) => boolean): number[] => {
    const all = [...roles.keys()].filter((vertex) => test(roles[vertex] ?? ''));
    const count = Math.min(PROBES, all.length);
    return Array.from({ length: count }, (_, i) => all[Math.floor((i * all.length) / count)]);
  };
  const isHand = SIDES.map((side) => (role: string) => role.startsWith(side) && HAND.test(role));
  const arms = SIDES.map((side, i) =>
    probesOf((role) => role === `${side}LowerArm` || isHand[i](role)),
  );
  const hands = isHand.map((test) => ({ probes: probesOf(test), skin: trianglesOf(test) }));
  const cells = groupByCell(
    trianglesOf((role) => BODY.test(role)),
    skinVertices(mesh, createWorld(rig)),
  );
  const posed = (pose: Pose): Float32Array => skinVertices(mesh, createWorld(rig, pose));

  return {
    armsInside(pose) {
      const points = posed(pose);
      const patches = cells.map((cell) => patchOf(cell, points));
      const [left, right] = arms.map((probes) => {
        const inside = probes.filter((v) => winding(pointAt(points, v), patches) > 0.5);
        return inside.length / Math.max(1, probes.length);
      });
      return { left, right, share: (left + right) / 2 };
    },
    lowest(pose) {
      const points = posed(pose);
      const lowest: Partial<Record<Role, number>> = {};
      for (const [vertex, role] of roles.entries()) {
        const y = points[3 * vertex + 1];
        if (role) lowest[role] = Math.min(lowest[role] ?? y, y);
      }
      return lowest;
    },
    handGap(pose) {
      const points = posed(pose);
      const nearest = new Vector3();
      let gap = Number.POSITIVE_INFINITY;
      for (const [i, { probes }] of hands.entries()) {
        const skin = hands[1 - i].skin.map((corners) => triangleAt(points, corners));
        for (const probe of probes.map((vertex) => pointAt(points, vertex))) {
          for (const triangle of skin) {
            const distance = triangle.closestPointToPoint(probe, nearest).distanceTo(probe);
            if (distance < gap) gap = distance;
          }
        }
      }
      return gap;
    },
  };
}

/**
 * A node carries its own role, that of the bone that it copies whole, or that above it if it links
 * two roles or is a leaf on such a link. A chain of its own carries none.
 */
function rolesCarried(rig: Rig): (Role | undefined)[] {
  const carried: (Role | undefined)[] = [];
  for (const [role, node] of roleEntries(rig.roles)) carried[node] = role;
  for (const [node, { append }] of (rig.mmd?.bones ?? []).entries()) {
    if (append?.rotation && append.ratio === 1) carried[node] ??= carried[append.source];
  }
  const links = new Set(rig.order.flatMap((n) => (carried[n] ? [n, ...ancestors(rig, n)] : [])));
  const parents = new Set(rig.nodes.map(({ parent }) => parent));
  for (const node of rig.order) {
    const { parent } = rig.nodes[node];
    if (links.has(node) || (!parents.has(node) && links.has(parent))) {
      carried[node] ??= carried[parent];
    }
  }
  return carried;
}

function pointAt(points: Float32Array, vertex: number): Vector3 {
  return new Vector3().fromArray(points, 3 * vertex);
}

function triangleAt(points: Float32Array, [a, b, c]: number[]): Triangle {
  return new Triangle(pointAt(points, a), pointAt(points, b), pointAt(points, c));
}

function groupByCell(triangles: number[][], points: Float32Array): number[][][] {
  const cells = new Map<string, number[][]>();
  for (const corners of triangles) {
    const key = pointAt(points, corners[0]).divideScalar(CELL_METRES).floor().toArray().join();
    if (!cells.has(key)) cells.set(key, []);
    cells.get(key)?.push(corners);
  }
  return [...cells.values()];
}

interface Patch {
  triangles: Triangle[];
  centre: Vector3;
  radius: number;
  /** The sum of its triangles' normals, each as long as its area. */
  area: Vector3;
}

const [a, b, c, across] = [0, 1, 2, 3].map(() => new Vector3());

function patchOf(cell: number[][], points: Float32Array): Patch {
  const triangles = cell.map((corners) => triangleAt(points, corners));
  const [centre, area] = [new Vector3(), new Vector3()];
  for (const each of triangles) {
    centre.addScaledVector(each.getMidpoint(a), 1 / triangles.length);
    area.addScaledVector(a.subVectors(each.b, each.a).cross(b.subVectors(each.c, each.a)), 0.5);
  }
  const radius = triangles.reduce(
    (most, t) =>
      Math.max(most, t.a.distanceTo(centre), t.b.distanceTo(centre), t.c.distanceTo(centre)),
    0,
  );
  return { triangles, centre, radius, area };
}

/** How many times the patches wrap round a point: their solid angle over that of a sphere. */
function winding(point: Vector3, patches: Patch[]): number {
  let angle = 0;
  for (const { triangles, centre, radius, area } of patches) {
    const distance = a.subVectors(centre, point).length();
    if (distance > 3 * radius) {
      angle += a.dot(area) / (distance * distance * distance);
      continue;
    }
    for (const triangle of triangles) {
      const la = a.subVectors(triangle.a, point).length();
      const lb = b.subVectors(triangle.b, point).length();
      const lc = c.subVectors(triangle.c, point).length();
      const spread = la * lb * lc + lc * a.dot(b) + la * b.dot(c) + lb * c.dot(a);
      angle += 2 * Math.atan2(a.dot(across.crossVectors(b, c)), spread);
    }
  }
  return angle / (4 * Math.PI);
}
