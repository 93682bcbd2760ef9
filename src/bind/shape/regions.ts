import { quantile } from '../../rig/math';
import { ROLES, type Role, SIDES } from '../../rig/roles';
import { type Column, type Crossing, RAYS } from './column';
import { bodyRadii } from './layers';
import { isTrunk } from './part';
import type { TPosed } from './t-posed';

/** A column of the body, and how to tell what is body in it. */
export interface Region extends Column {
  roles: Role[];
  /** Roles whose skin carries on from theirs, and is sliced with it. */
  adjoining: Role[];
  /** The body's radius on each ray of the slice that is `along` the axis. */
  radii(rays: Crossing[][], along: number): number[];
}

/** Metres, on an adult. */
const SLICE_STEP = 0.03;
/** A sleeve that hangs further than this many times the arm's radius is not arm. */
const SLEEVE_HANG = 1.6;
/** No buttock or belly is more than this many times as deep as the hips are wide. */
const DEEPEST_HIPS = 1.2;

/** The trunk comes first. Hands and feet are in none, so all that is on them counts. */
export function regionsOf({ joints, pelvis, shoulders, scale }: TPosed): Region[] {
  const step = SLICE_STEP * scale;
  const at = (role: Role): Region['origin'] => joints[role]?.position ?? shoulders;
  const slim = at('leftUpperArm').distanceTo(shoulders);
  const trunk: Region = {
    roles: ROLES.filter((role) => isTrunk(role) && role !== 'head'),
    adjoining: ['leftUpperLeg', 'rightUpperLeg'],
    origin: pelvis.clone().lerp(shoulders, 0.5),
    axis: 1,
    step,
    radii(rays, y) {
      if (y > pelvis.y) return bodyRadii(rays, scale, { slim });
      // A ray that passes between the legs meets the skirt first.
      const radii = bodyRadii(rays, scale, { isBare: true });
      const sideways = [-1, 0, 1].flatMap((k) => [radii[(RAYS + k) % RAYS], radii[RAYS / 2 + k]]);
      return radii.map((radius) => (radius > DEEPEST_HIPS * Math.max(...sideways) ? 0 : radius));
    },
  };
  const head: Region = {
    roles: ['head'],
    adjoining: ['neck', 'upperChest', 'chest'],
    origin: at('head'),
    axis: 1,
    step,
    // Eyes and teeth make layers within a head, so its skin is the last.
    radii: (rays, y) =>
      rays.map((ray) => (y > shoulders.y && ray.findLast(({ isLoose }) => !isLoose)?.radius) || 0),
  };
  const limbs = SIDES.flatMap((side): Region[] => [
    {
      roles: [`${side}UpperLeg`, `${side}LowerLeg`],
      adjoining: ['hips', `${side}Foot`],
      origin: at(`${side}UpperLeg`),
      axis: 1,
      step,
      radii: (rays) => bodyRadii(rays, scale),
    },
    {
      roles: [`${side}UpperArm`, `${side}LowerArm`],
      adjoining: [`${side}Hand`],
      origin: at(`${side}UpperArm`),
      axis: 0,
      step,
      radii(rays) {
        const radii = bodyRadii(rays, scale);
        const most = SLEEVE_HANG * quantile(radii, 0.6);
        return radii.map((radius) => Math.min(radius, most));
      },
    },
  ]);
  return [trunk, head, ...limbs];
}
