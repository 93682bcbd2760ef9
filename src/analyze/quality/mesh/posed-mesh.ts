import { Box3, Triangle, Vector3 } from 'three';
import type { Rig } from '../../../rig/rig';
import { skinVertices } from '../../../rig/skinned-mesh';
import { createWorld, type World } from '../../../rig/world';
import { isArmPart, type Part } from '../parts';
import type { CoarseMesh } from './coarse-mesh';

/** From this many of its radii away, a patch counts as one flat piece (Barill and others, 2018). */
const FAR = 1.6;
/** A triangle is buried if a point this far in front of it is still inside the body. */
const BURIED_METRES = 0.01;

/** A run of the mesh's triangles, as posed. */
interface Patch {
  start: number;
  end: number;
  centre: Vector3;
  radius: number;
  /** The sum of its triangles' normals by area. */
  facing: Vector3;
}

interface Solid {
  patches: Patch[];
  box: Box3;
  /** Whether those are of the present pose. */
  isPlaced: boolean;
}

/** A point of the skin, and how far it is from the point that was asked about. */
export interface SkinPoint {
  part: Part;
  point: Vector3;
  metres: number;
}

const triangle = new Triangle();
const scratch = new Vector3();
const edge = new Vector3();

/** A coarse mesh in one pose at a time, which answers what is inside it and what is near it. */
export class PosedMesh {
  private positions: Float32Array = new Float32Array();
  private readonly solids = new Map<Part, Solid>();
  /** By its first index, each triangle that is under clothes or in another part at rest. */
  private readonly buried = new Map<number, 'wholly' | 'partly'>();

  constructor(
    rig: Rig,
    readonly mesh: CoarseMesh,
    private readonly size: number,
  ) {
    for (const [part, { patches: runs }] of mesh.parts) {
      const patches = runs.map(([start, end]): Patch => {
        return { start, end, centre: new Vector3(), radius: 0, facing: new Vector3() };
      });
      this.solids.set(part, { patches, box: new Box3(), isPlaced: false });
    }
    this.pose(createWorld(rig));
    for (const part of mesh.parts.keys()) this.findBuried(part);
  }

  pose(world: World): void {
    this.positions = skinVertices(this.mesh.skin, world);
    for (const solid of this.solids.values()) solid.isPlaced = false;
  }

  vertex(index: number, out = new Vector3()): Vector3 {
    return out.fromArray(this.positions, 3 * index);
  }

  /** The height of a part's lowest point. Infinity if the mesh lacks the part. */
  lowest(part: Part): number {
    const { vertices = [], tips = [] } = this.mesh.parts.get(part) ?? {};
    let height = Infinity;
    for (const vertex of vertices) height = Math.min(height, this.positions[3 * vertex + 1]);
    for (const vertex of tips) height = Math.min(height, this.positions[3 * vertex + 1]);
    return height;
  }

  /** Whether `parts` together enclose a point. The winding number allows for holes and for layers. */
  contains(parts: readonly Part[], point: Vector3): boolean {
    if (!parts.some((part) => this.placed(part)?.box.containsPoint(point))) return false;
    let angle = 0;
    for (const part of parts) {
      for (const patch of this.placed(part)?.patches ?? []) {
        const distance = scratch.subVectors(patch.centre, point).length();
        angle +=
          distance > FAR * patch.radius
            ? scratch.dot(patch.facing) / (distance * distance * distance)
            : this.solidAngle(patch, point);
      }
    }
    return angle > 2 * Math.PI;
  }

  /**
   * The nearest point on the visible skin of `parts`, if one is nearer than `within`. The search
   * stops at any that is as near as `enough`.
   */
  nearest(
    parts: readonly Part[],
    to: Vector3,
    within = Infinity,
    enough = 0,
  ): SkinPoint | undefined {
    const near: { part: Part; patch: Patch; least: number }[] = [];
    for (const part of parts) {
      const solid = this.placed(part);
      if (!solid || solid.box.distanceToPoint(to) >= within) continue;
      for (const patch of solid.patches) {
        const least = patch.centre.distanceTo(to) - patch.radius;
        if (least < within) near.push({ part, patch, least });
      }
    }
    let found: SkinPoint | undefined;
    const doubtful: [SkinPoint, triangle: number][] = [];
    for (const { part, patch, least } of near.sort((a, b) => a.least - b.least)) {
      if (found && found.metres <= Math.max(least, enough)) break;
      for (let i = patch.start; i < patch.end; i += 3) {
        const buried = this.buried.get(i);
        if (buried === 'wholly') continue;
        const metres = this.triangleAt(i).closestPointToPoint(to, scratch).distanceTo(to);
        if (metres >= (found?.metres ?? within)) continue;
        const skin = { part, point: scratch.clone(), metres };
        if (buried) doubtful.push([skin, i]);
        else found = skin;
      }
    }
    if (found && found.metres <= enough) return found;
    const bare = doubtful
      .filter(([{ metres }]) => metres < (found?.metres ?? within))
      .sort(([a], [b]) => a.metres - b.metres)
      .find(([{ point }, i]) => !this.isCovered(parts, i, point));
    return bare?.[0] ?? found;
  }

  /** An arm may rest against the body, so neither buries the other. */
  private findBuried(part: Part): void {
    const others = [...this.solids.keys()].filter((each) => isArmPart(each) === isArmPart(part));
    for (const { start, end } of this.placed(part)?.patches ?? []) {
      for (let i = start; i < end; i += 3) {
        const { a, b, c } = this.triangleAt(i);
        const points = [a.clone(), b.clone(), c.clone(), triangle.getMidpoint(new Vector3())];
        const covered = points.filter((point) => this.isCovered(others, i, point)).length;
        if (covered > 0) this.buried.set(i, covered === points.length ? 'wholly' : 'partly');
      }
    }
  }

  /** Whether a point of the triangle at index `i` has `parts` over it. */
  private isCovered(parts: readonly Part[], i: number, point: Vector3): boolean {
    const ahead = this.triangleAt(i).getNormal(new Vector3());
    return this.contains(parts, ahead.multiplyScalar(BURIED_METRES * this.size).add(point));
  }

  private placed(part: Part): Solid | undefined {
    const solid = this.solids.get(part);
    if (!solid || solid.isPlaced) return solid;
    solid.isPlaced = true;
    solid.box.makeEmpty();
    const { indices } = this.mesh.skin;
    for (const patch of solid.patches) {
      const { start, end, centre, facing } = patch;
      centre.set(0, 0, 0);
      facing.set(0, 0, 0);
      for (let i = start; i < end; i += 3) {
        const { a, b, c } = this.triangleAt(i);
        centre.add(a).add(b).add(c);
        facing.add(scratch.subVectors(b, a).cross(edge.subVectors(c, a)));
      }
      centre.divideScalar(end - start);
      facing.divideScalar(2);
      let square = 0;
      for (let i = start; i < end; i++) {
        solid.box.expandByPoint(this.vertex(indices[i], scratch));
        square = Math.max(square, scratch.distanceToSquared(centre));
      }
      patch.radius = Math.sqrt(square);
    }
    return solid;
  }

  /** Van Oosterom and Strackee's formula, summed over a patch. It is positive from behind. */
  private solidAngle({ start, end }: Patch, from: Vector3): number {
    let angle = 0;
    for (let i = start; i < end; i += 3) {
      const { a, b, c } = this.triangleAt(i);
      const la = a.sub(from).length();
      const lb = b.sub(from).length();
      const lc = c.sub(from).length();
      const spread = la * lb * lc + lc * a.dot(b) + la * b.dot(c) + lb * c.dot(a);
      angle += 2 * Math.atan2(a.dot(edge.crossVectors(b, c)), spread);
    }
    return angle;
  }

  private triangleAt(i: number): Triangle {
    const { indices } = this.mesh.skin;
    this.vertex(indices[i], triangle.a);
    this.vertex(indices[i + 1], triangle.b);
    this.vertex(indices[i + 2], triangle.c);
    return triangle;
  }
}
