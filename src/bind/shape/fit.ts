import { type Role, SIDES } from '../../rig/roles';
import type { Column } from './column';
import { type Flesh, findFlesh } from './flesh';
import { headwearParts } from './headwear';
import { boundedHull } from './hull';
import { isArm, type PosedPart } from './part';
import type { PosedMesh } from './posed-mesh';
import { regionsOf } from './regions';
import { skirtParts } from './skirt';
import { pointsBetween, splitAlong } from './split';
import type { TPosed } from './t-posed';

/** The body that a mesh shows, as hulls. */
export function fittedParts(body: TPosed, mesh: PosedMesh): PosedPart[] {
  const regions = regionsOf(body);
  const [trunk] = regions;
  const byRole = findFlesh(mesh, regions).points;
  seatOnHips(byRole, trunk, body.pelvis.y);
  const flesh = [...byRole].flatMap(([role, points]) => {
    const region = regions.find(({ roles }) => roles.includes(role));
    const pieces = region ? splitAlong(region, points, mostPieces(role)) : [points];
    return pieces.flatMap((piece) => {
      const hull = boundedHull(piece, mostCorners(role), /(Foot|Toes)$/.test(role));
      return hull ? [{ role, hull }] : [];
    });
  });
  return [...flesh, ...headwearParts(body, mesh, flesh), ...skirtParts(body, mesh, trunk, flesh)];
}

/** Flesh above the hip joints folds when a leg is raised. On a thigh's hull it would swing out behind. */
function seatOnHips(byRole: Flesh['points'], trunk: Column, height: number): void {
  const top = Math.ceil(height / trunk.step);
  for (const side of SIDES) {
    const thigh = byRole.get(`${side}UpperLeg`) ?? [];
    byRole.set('hips', pointsBetween(trunk, thigh, top).concat(byRole.get('hips') ?? []));
    byRole.set(`${side}UpperLeg`, pointsBetween(trunk, thigh, undefined, top));
  }
}

function mostPieces(role: Role): number {
  return isArm(role) || /Shoulder|neck|head/.test(role) ? 1 : 3;
}

function mostCorners(role: Role): number {
  if (/(Arm|LowerLeg|Hand|Shoulder|neck)$/.test(role)) return 24;
  return isArm(role) ? 10 : role === 'head' ? 56 : 40;
}
