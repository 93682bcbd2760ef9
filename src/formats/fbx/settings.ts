import { Matrix4, Quaternion, Vector3 } from 'three';
import type { Space } from '../../rig/rig';
import type { Asset } from '../asset';
import type { Properties } from './document';
import type { Mirror } from './mirror';

/** Frames a second by `TimeMode`. 0 stands for the default and for a custom rate. */
export const FRAME_RATES = [
  0, 120, 100, 60, 50, 48, 30, 30, 29.97, 29.97, 25, 24, 1000, 23.976, 0, 96, 72, 59.94, 119.88,
];
export const CUSTOM_TIME_MODE = 14;

/** The file's unit and axes. FBX defaults to centimetres and Y-up. */
export function readSpace(settings: Properties): {
  space: Space;
  mirror: Mirror;
  stated: Asset['stated'];
} {
  const centimetres = settings.number('UnitScaleFactor') ?? 0;
  const hasUnit = centimetres > 1e-9 && centimetres < 1e9;
  const statedUp = readAxis(settings, 'UpAxis');
  const up = statedUp ?? new Vector3(0, 1, 0);
  let front = readAxis(settings, 'FrontAxis');
  if (front?.dot(up) !== 0) front = up.z === 0 ? new Vector3(0, 0, 1) : new Vector3(0, -up.z, 0);
  const right = up.clone().cross(front);
  const isLeftHanded = readAxis(settings, 'CoordAxis')?.dot(right) === -1;
  const sign = (component: number): number => (isLeftHanded && component !== 0 ? -1 : 1);
  const toOurs = new Matrix4().makeBasis(right, up, front).transpose();
  return {
    space: {
      metresPerUnit: (hasUnit ? centimetres : 1) / 100,
      rotation: new Quaternion().setFromRotationMatrix(toOurs).toArray(),
    },
    mirror: [sign(right.x), sign(right.y), sign(right.z)],
    stated: { unit: hasUnit, up: statedUp !== undefined, roles: false },
  };
}

function readAxis(settings: Properties, name: string): Vector3 | undefined {
  const axis = settings.number(name);
  if (axis !== 0 && axis !== 1 && axis !== 2) return undefined;
  return new Vector3().setComponent(axis, settings.number(`${name}Sign`) === -1 ? -1 : 1);
}

export function readFrameRate(settings: Properties): number | undefined {
  const mode = settings.number('TimeMode') ?? 0;
  const rate = mode === CUSTOM_TIME_MODE ? settings.number('CustomFrameRate') : FRAME_RATES[mode];
  return rate !== undefined && rate >= 1 && rate <= 1000 ? rate : undefined;
}
