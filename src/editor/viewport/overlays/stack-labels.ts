/** The middle of a label's lower edge, and its width. In pixels, with Y up. */
export interface LabelBox {
  x: number;
  y: number;
  width: number;
}

const ROW_PIXELS = 20;

/** `label`, raised as little as keeps it off all of `others`. */
export function clearOf(others: readonly LabelBox[], label: LabelBox): LabelBox {
  let { y } = label;
  for (const other of others.toSorted((a, b) => a.y - b.y)) {
    const isInLine = Math.abs(other.x - label.x) < (other.width + label.width) / 2;
    if (isInLine && Math.abs(other.y - y) < ROW_PIXELS) y = other.y + ROW_PIXELS;
  }
  return { ...label, y };
}
