import type { Vec3 } from '../../rig/math';

/** The stage's light at one moment. Colours are sRGB factors, and 1 shows a model as painted. */
export interface Light {
  /** A unit vector on the stage. */
  toLight: Vec3;
  color: Vec3;
  /** What reaches the sides that face away. */
  ambient: Vec3;
  /** Whether characters shade themselves and each other. */
  selfShadow: boolean;
}

/** Azimuth runs from the front, +Z, towards +X. Both are degrees. */
export function directionOf(azimuth: number, elevation: number): Vec3 {
  const [around, up] = [azimuth, elevation].map((degrees) => (degrees * Math.PI) / 180);
  return [Math.cos(up) * Math.sin(around), Math.sin(up), Math.cos(up) * Math.cos(around)];
}

/** High on the characters' left and in front, near where MMD's own light is. */
export const DAYLIGHT_ANGLES = { azimuth: 30, elevation: 50 };

export const DAYLIGHT: Light = {
  toLight: directionOf(DAYLIGHT_ANGLES.azimuth, DAYLIGHT_ANGLES.elevation),
  color: [1, 1, 1],
  ambient: [1, 1, 1],
  selfShadow: false,
};
