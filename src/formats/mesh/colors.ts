import { Color, SRGBColorSpace } from 'three';
import { clamp } from '../../rig/math';

/**
 * A mesh's colours, 3 per corner, if they are meant to be seen. Exporters also write layers that
 * were never painted, and games store shader masks in single channels of textured meshes.
 */
export function visibleColors(
  colors: ArrayLike<number> | undefined,
  isTextured: boolean,
): ArrayLike<number> | undefined {
  if (!colors) return undefined;
  const isUsed = [false, false, false];
  let isWhite = true;
  for (let i = 0; i < colors.length; i++) {
    isUsed[i % 3] ||= colors[i] > 0;
    isWhite &&= colors[i] >= 1;
  }
  const isPaint = isTextured ? !isUsed.includes(false) : isUsed.includes(true);
  return isPaint && !isWhite ? colors : undefined;
}

/** The linear colour of each vertex, from the sRGB one of its corner. */
export function buildColors(source: ArrayLike<number>, vertexCorners: number[]): Float32Array {
  const colors = new Float32Array(3 * vertexCorners.length);
  const color = new Color();
  for (const [vertex, corner] of vertexCorners.entries()) {
    const channel = (k: number): number => clamp(source[3 * corner + k], 0, 1);
    color.setRGB(channel(0), channel(1), channel(2), SRGBColorSpace).toArray(colors, 3 * vertex);
  }
  return colors.map((value) => Math.min(value, 1));
}
