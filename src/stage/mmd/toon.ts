import { createPixels, type Pixels } from '../../formats/image/pixels';
import { clamp, lerp } from '../../rig/math';

/** A colour at a row of the ramp, which runs from facing the light (0) to facing away (31). */
type Stop = [row: number, color: number];

const ROWS = 32;
const WHITE = 0xffffff;
const GOLD = 0xffed61;

const step = (shade: number): Stop[] => [
  [15, WHITE],
  [16, shade],
];

/** toon01 to toon06. The other four are plain white. */
const RAMPS: Stop[][] = [
  step(0xcdcdcd),
  step(0xf5e1e1),
  step(0x9a9a9a),
  step(0xf8efeb),
  [
    [19, WHITE],
    [25, 0xffe7dd],
  ],
  [
    [8, GOLD],
    [10, 0xfffef2],
    [11.2, GOLD],
    [22, GOLD],
    [24.5, 0xc3ac03],
  ],
];

/** One of the ten ramps that come with MMD, numbered from 1, as a column of pixels. */
export function sharedToon(number: number): Pixels {
  const stops = RAMPS[number - 1] ?? step(WHITE);
  const pixels = createPixels(1, ROWS);
  for (let row = 0; row < ROWS; row++) {
    const next = Math.min(stops.findLastIndex(([at]) => at <= row) + 1, stops.length - 1);
    const [[from, a], [to, b]] = stops.slice(Math.max(next, 1) - 1);
    const t = clamp((row - from) / (to - from), 0, 1);
    const channel = (shift: number): number =>
      Math.round(lerp((a >> shift) & 255, (b >> shift) & 255, t));
    pixels.data.set([channel(16), channel(8), channel(0), 255], 4 * row);
  }
  return pixels;
}
