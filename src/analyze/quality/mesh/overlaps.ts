import { Vector3 } from 'three';
import type { BodyPart } from '../../../rig/body-shape';
import type { Rig } from '../../../rig/rig';
import { SIDES } from '../../../rig/roles';
import type { World } from '../../../rig/world';
import { armParts, isArmPart, legParts, otherSide, type Part, TRUNK } from '../parts';
import type { CoarseMesh } from './coarse-mesh';
import { type Fault, SLIGHT } from './fault';
import { hullDistance } from './hull-distance';
import type { PosedMesh } from './posed-mesh';

/** A limb overlaps when this share of it is inside, and some of it this deep on a grown person. */
const SHARE = 0.1;
const DEPTH = 0.03;

/** The far half of a limb. The near half is always partly inside what it hangs from. */
interface Limb {
  group: string;
  parts: Part[];
  /** What it must stay out of. */
  obstacles: Part[];
  skirts: BodyPart[];
}

/** Finds forearms and hands inside the rest of the body, and one lower leg inside the other leg. */
export class OverlapFinder {
  private readonly limbs: Limb[];

  constructor(
    rig: Rig,
    private readonly posed: PosedMesh,
    private readonly size: number,
  ) {
    const skirts = rig.shape?.parts.filter(({ isSkirt }) => isSkirt) ?? [];
    this.limbs = SIDES.flatMap((side): Limb[] => [
      {
        group: `overlap ${side} arm`,
        parts: [`${side}Forearm`, `${side}Hand`],
        obstacles: [...TRUNK, ...SIDES.flatMap(legParts), ...armParts(otherSide(side))],
        skirts,
      },
      {
        group: 'overlap legs',
        parts: [`${side}Shin`, `${side}Foot`],
        obstacles: legParts(otherSide(side)),
        skirts: [],
      },
    ]);
  }

  /** The mesh must be posed as `world`. At most `most` vertices of each part are tried. */
  faults(world: World, most: number): Fault[] {
    return this.limbs.flatMap((limb) => this.deepest(limb, world, most) ?? []);
  }

  private deepest(
    { group, parts, obstacles, skirts }: Limb,
    world: World,
    most: number,
  ): Fault | undefined {
    const { posed } = this;
    const probes = probesOn(posed.mesh, parts, most);
    const point = new Vector3();
    const inSkirt = (skirt: BodyPart): boolean => hullDistance(skirt, world, point) < 0;
    const inside = probes.flatMap((probe) => {
      const isInBody = posed.contains(obstacles, posed.vertex(probe.vertex, point));
      const skirt = isInBody ? undefined : skirts.find(inSkirt);
      return isInBody || skirt ? [{ ...probe, skirt }] : [];
    });
    if (inside.length < SHARE * probes.length) return undefined;
    let fault: Fault | undefined;
    for (const { part, vertex, skirt } of inside) {
      posed.vertex(vertex, point);
      const deepest = fault?.metres ?? DEPTH * this.size;
      const exit = skirt
        ? { part: 'skirt' as const, metres: -hullDistance(skirt, world, point, skirt.skinPlanes) }
        : posed.nearest(obstacles, point, Infinity, deepest);
      if (!exit || exit.metres <= deepest) continue;
      // One arm in the other is also the other in the one.
      const shared = isArmPart(exit.part) ? 'overlap arms' : group;
      fault = { kind: 'overlap', part, other: exit.part, metres: exit.metres, group: shared };
    }
    return fault && { ...fault, isSlight: fault.metres < SLIGHT * DEPTH * this.size };
  }
}

function probesOn(mesh: CoarseMesh, parts: Part[], most: number): { part: Part; vertex: number }[] {
  return parts.flatMap((part) => {
    const { vertices = [] } = mesh.parts.get(part) ?? {};
    const count = Math.min(most, vertices.length);
    return Array.from({ length: count }, (_, i) => ({
      part,
      vertex: vertices[Math.floor((i * vertices.length) / count)],
    }));
  });
}
