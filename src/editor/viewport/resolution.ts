export interface Display {
  /** The canvas on the page, in CSS pixels. */
  width: number;
  height: number;
  pixelRatio: number;
  isSoftware: boolean;
}

/** What software WebGL can draw at a usable rate, and in one tolerable pause. */
const MOST_MOVING_PIXELS = 400_000;
const MOST_STILL_PIXELS = 2_400_000;

/**
 * The size to draw at. Software WebGL has no antialiasing, so it draws small while anything moves
 * and larger than the screen once all is still.
 */
export function drawingSize(display: Display, isStill: boolean): [width: number, height: number] {
  const { width, height, pixelRatio, isSoftware } = display;
  const within = (pixels: number): number => Math.sqrt(pixels / (width * height));
  const softwareRatio = isStill
    ? Math.min(2, within(MOST_STILL_PIXELS))
    : Math.min(1, within(MOST_MOVING_PIXELS));
  const ratio = isSoftware ? softwareRatio : Math.min(2, pixelRatio);
  return [Math.max(1, Math.round(width * ratio)), Math.max(1, Math.round(height * ratio))];
}
