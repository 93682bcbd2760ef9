import { Vector3 } from 'three';
import { clamp, lerp } from '../../rig/math';
import { curve, type ScalarCurve } from '../curve';
import type { Bone } from '../skeleton';
import { faceNormal, SKULL } from './body';
import type { FaceControls } from './expressions';
import { mergeByPaint, mirror, type PaintedMesh, pair, sheet } from './mesh';
import type { Paint } from './palette';

/**
 * The face is drawn on the head in layers of flat colour, like cut paper. Every expression has the
 * same vertices, so the difference between two is a morph target. Curves run over s from -1 to 1.
 */

const EYE = { x: 0.043, y: 1.471, halfWidth: 0.0205 };
const MOUTH_Y = 1.418;
const LAYER_METRES = 0.00035;

type PatchOutline = (s: number) => [x: number, low: number, high: number];

export function face(controls: FaceControls): PaintedMesh[] {
  const cheek = patch('blush', 0, oval(0.054, 1.441, 0.012, 0.005), 8);
  return mergeByPaint([
    ...eye(controls, controls.closeLeft, 1),
    ...eye(controls, controls.closeRight, -1).map(mirror),
    ...pair(brow(controls)),
    ...pair(cheek),
    ...mouth(controls),
  ]);
}

/** Fills an outline as seen from the front, and projects it onto the head. */
function patch(
  paint: Paint,
  layer: number,
  outline: PatchOutline,
  columns: number,
  bone?: Bone,
): PaintedMesh {
  return sheet(paint, columns, 2, (u, v) => {
    // Columns are denser towards the ends, where outlines curve most.
    const [x, low, high] = outline(-Math.cos(Math.PI * u));
    const position = new Vector3(x, lerp(low, high, v), 0.12);
    for (let step = 0; step < 12; step++) position.z -= SKULL(x, position.y, position.z);
    const normal = faceNormal(position);
    position.z += 0.0008 + layer * LAYER_METRES;
    return { position, normal, weights: [[bone ?? 'head', 1]] };
  });
}

function dome(s: number): number {
  return Math.sqrt(Math.max(0, 1 - s * s));
}

function oval(x: number, y: number, halfWidth: number, halfHeight: number): PatchOutline {
  return (s) => [x + s * halfWidth, y - halfHeight * dome(s), y + halfHeight * dome(s)];
}

/** A left eye. `light` is the side of its highlight, which must be the same on the mirrored eye. */
function eye({ squint, frown }: FaceControls, close: number, light: number): PaintedMesh[] {
  const corners: ScalarCurve = (s) => EYE.y - 0.002 + 0.0015 * s;
  const shut: ScalarCurve = (s) => corners(s) - 0.004 - 0.005 * (1 - s * s);
  const lower: ScalarCurve = (s) =>
    lerp(corners(s) - (0.0145 - 0.009 * squint) * dome(s) ** 0.8, shut(s), Math.max(close, 0));
  const upper: ScalarCurve = (s) =>
    lerp(corners(s) + (0.0185 + 0.005 * frown * s) * dome(s) ** 0.9, shut(s), close);
  const xAt: ScalarCurve = (s) => EYE.x + s * EYE.halfWidth;

  const behindLids = (
    paint: Paint,
    layer: number,
    outline: PatchOutline,
    columns: number,
  ): PaintedMesh => {
    const clipped: PatchOutline = (s) => {
      const [x, low, high] = outline(s);
      const at = (x - EYE.x) / EYE.halfWidth;
      return [x, clamp(low, lower(at), upper(at)), clamp(high, lower(at), upper(at))];
    };
    return patch(paint, layer, clipped, columns, 'leftEye');
  };
  const lashWidth = curve([-1, 0.0006], [-0.5, 0.003], [0.6, 0.0044], [1, 0.005]);
  const lash: PatchOutline = (s) => [
    xAt(s * 1.04) + 0.002 * Math.max(s, 0) ** 4,
    upper(s) - 0.0008,
    upper(s) + lashWidth(s) * (1 - 0.4 * close),
  ];
  const x = EYE.x - 0.0015;
  return [
    patch('white', 0, (s) => [xAt(s), lower(s), upper(s)], 12),
    behindLids('iris', 3, oval(x, EYE.y + 0.001, 0.0138, 0.0175), 12),
    behindLids('glow', 4, oval(x, EYE.y - 0.0075, 0.0085, 0.0062), 8),
    behindLids('ink', 5, oval(x, EYE.y + 0.002, 0.006, 0.009), 8),
    behindLids('white', 6, oval(x + 0.005 * light, EYE.y + 0.0075, 0.0036, 0.004), 6),
    patch('ink', 7, lash, 14),
  ];
}

function brow({ frown, browLift }: FaceControls): PaintedMesh {
  const outline: PatchOutline = (s) => {
    const y = 1.502 + 0.005 * browLift + 0.0035 * (1 - s * s) + 0.005 * frown * (s - 0.3);
    const halfWidth = 0.0016 * dome(s) * (1 - 0.3 * s);
    return [EYE.x + 0.001 + 0.019 * s, y - halfWidth, y + halfWidth];
  };
  return patch('brow', 1, outline, 8);
}

function mouth({ smile, mouthOpen, mouthWide }: FaceControls): PaintedMesh[] {
  const xAt: ScalarCurve = (s) => s * 0.0135 * (1 + 0.5 * mouthWide);
  const line: ScalarCurve = (s) => MOUTH_Y + (0.6 + smile) * 0.005 * (s * s - 0.4);
  const upper: ScalarCurve = (s) => line(s) + (0.0009 + 0.006 * mouthOpen) * dome(s);
  const lower: ScalarCurve = (s) => line(s) - (0.0009 + 0.011 * mouthOpen) * dome(s);
  const tongue: PatchOutline = (s) => {
    const low = lower(s * 0.65) + 0.0007;
    return [xAt(s * 0.65), low, low + 0.008 * mouthOpen * dome(s)];
  };
  return [
    patch('mouth', 1, (s) => [xAt(s), lower(s), upper(s)], 12),
    patch('tongue', 3, tongue, 8),
  ];
}
