import type { Vector3 } from 'three';
import { lerp } from '../../rig/math';
import type { Role } from '../../rig/roles';
import { type Column, type Crossing, pointOnRay, RAYS, sliceColumn } from './column';
import { boundedHull, depthIn } from './hull';
import { overCloseLayers } from './layers';
import type { PosedPart } from './part';
import { type PosedMesh, trianglesOf } from './posed-mesh';
import { splitAlong } from './split';
import type { TPosed } from './t-posed';

const WEARERS: Role[] = [
  'hips',
  'spine',
  'chest',
  'upperChest',
  'leftUpperLeg',
  'rightUpperLeg',
  'leftLowerLeg',
  'rightLowerLeg',
];

/** Cloth that is skinned like flesh is told from it by standing this far off. Metres, on an adult. */
const STANDOFF = 0.015;
/** Somewhere a skirt goes this much of the way round, which a cape or an open coat does not. */
const ALL_ROUND = 0.87;
/** It lasts, up to its band and down to its hem, while it goes this much of the way round. */
const PARTLY_ROUND = 0.4;

/** The rest shape of a skirt, from the waist to the knees, below which no hand hangs. */
export function skirtParts(
  { joints, pelvis, shoulders, scale }: TPosed,
  mesh: PosedMesh,
  column: Column,
  flesh: PosedPart[],
): PosedPart[] {
  const wearers = flesh.filter(({ role }) => WEARERS.includes(role));
  const isBare = (point: Vector3): boolean =>
    wearers.some(({ hull }) => depthIn(hull, point) > -STANDOFF * scale);
  const crossings = sliceColumn(column, mesh, trianglesOf(mesh, WEARERS));
  const [knees, waist] = [joints.leftLowerLeg?.position.y ?? 0, lerp(pelvis.y, shoulders.y, 0.5)];
  const rings: { slice: number; cloth: Vector3[] }[] = [];
  for (let slice = Math.ceil(knees / column.step); slice * column.step < waist; slice++) {
    const cloth = (crossings.get(slice) ?? []).flatMap((crossed, ray) => {
      const isCloth = ({ radius, isLoose }: Crossing): boolean =>
        isLoose || !isBare(pointOnRay(column, slice, ray, radius));
      const first = crossed.find(isCloth);
      if (!first) return [];
      return pointOnRay(column, slice, ray, overCloseLayers(crossed, first.radius, scale));
    });
    rings.push({ slice, cloth });
  }
  const shares = rings.map(({ cloth }) => cloth.length / RAYS);
  const fullest = shares.indexOf(Math.max(ALL_ROUND, ...shares));
  if (fullest < 0) return [];
  const hem = shares.findLastIndex((share, i) => i < fullest && share < PARTLY_ROUND) + 1;
  const band = shares.findIndex((share, i) => i > fullest && share < PARTLY_ROUND);
  const skirt = rings.slice(hem, band < 0 ? undefined : band);
  // A hem above the hips is a jacket's.
  if (skirt.length < 2 || skirt[0].slice * column.step > pelvis.y + 0.05 * scale) return [];
  const points = skirt.flatMap(({ cloth }) => cloth.flatMap((point) => point.toArray()));
  return splitAlong(column, points, 2).flatMap((piece): PosedPart[] => {
    const hull = boundedHull(piece, 40);
    return hull ? [{ role: 'hips', hull, isSkirt: true }] : [];
  });
}
