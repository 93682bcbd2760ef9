import type { Role } from '../../rig/roles';
import { findFlesh } from './flesh';
import { headwearParts } from './headwear';
import { boundedHull } from './hull';
import { isArm, type PosedPart } from './part';
import type { PosedMesh } from './posed-mesh';
import { regionsOf } from './regions';
import { skirtParts } from './skirt';
import { splitAlong } from './split';
import type { TPosed } from './t-posed';

/** The body that a mesh shows, as hulls. */
export function fittedParts(body: TPosed, mesh: PosedMesh): PosedPart[] {
  const regions = regionsOf(body);
  const flesh = [...findFlesh(mesh, regions).points].flatMap(([role, points]) => {
    const region = regions.find(({ roles }) => roles.includes(role));
    const pieces = region ? splitAlong(region, points, mostPieces(role)) : [points];
    return pieces.flatMap((piece) => {
      const hull = boundedHull(piece, mostCorners(role), /(Foot|Toes)$/.test(role));
      return hull ? [{ role, hull }] : [];
    });
  });
  const [trunk] = regions;
  return [...flesh, ...headwearParts(body, mesh, flesh), ...skirtParts(body, mesh, trunk, flesh)];
}

function mostPieces(role: Role): number {
  return isArm(role) || /Shoulder|neck|head/.test(role) ? 1 : 3;
}

function mostCorners(role: Role): number {
  if (/(Arm|LowerLeg|Hand|Shoulder|neck)$/.test(role)) return 24;
  return isArm(role) ? 10 : 40;
}
