import { isFoot, sideOfPart } from '../parts';
import { type Fault, SLIGHT } from './fault';
import type { PosedMesh } from './posed-mesh';

/** The least that is reported, in metres on a grown person. Flesh gives more than a shoe does. */
const SOLE_SINK = 0.02;
const FLESH_SINK = 0.04;

/** The parts that are under the floor. Each foot is a group, and all other parts are one. */
export function floorFaults(posed: PosedMesh, size: number): Fault[] {
  return [...posed.mesh.parts.keys()].flatMap((part): Fault[] => {
    const metres = -posed.lowest(part);
    const least = (isFoot(part) ? SOLE_SINK : FLESH_SINK) * size;
    if (metres <= least) return [];
    const group = isFoot(part) ? `floor ${sideOfPart(part)}` : 'floor';
    return [{ kind: 'penetration', part, metres, group, isSlight: metres < SLIGHT * least }];
  });
}
