import { encode } from 'fast-png';

/** Paints the site's SVG icon, which is rounded rectangles of one colour, as a square PNG. */
export function paintIcon(svg: string, pixels: number, ground: string, margin: number): Uint8Array {
  const [root, ...shapes] = [...svg.matchAll(/<(?:svg|rect) ([^>]*)>/g)].map(([, attributes]) =>
    Object.fromEntries([...attributes.matchAll(/(\w+)="([^"]*)"/g)].map((match) => match.slice(1))),
  );
  const pixelsPerUnit = (pixels * (1 - 2 * margin)) / Number(root.viewBox.split(' ')[2]);
  const rectangles = shapes.map(({ x, y, width, height, rx, opacity = 1 }) =>
    [x, y, width, height, rx, opacity].map(Number),
  );
  const inkAt = (u: number, v: number): number => {
    let ink = 0;
    for (const [x, y, width, height, radius, opacity] of rectangles) {
      const outX = Math.max(0, x + radius - u, u - (x + width - radius));
      const outY = Math.max(0, y + radius - v, v - (y + height - radius));
      const pixelsInside = (radius - Math.hypot(outX, outY)) * pixelsPerUnit;
      ink += (1 - ink) * opacity * Math.min(1, Math.max(0, pixelsInside + 0.5));
    }
    return ink;
  };

  const [back, front] = [ground, root.fill].map((color) => Buffer.from(color.slice(1), 'hex'));
  const unitsOf = (pixel: number): number => (pixel + 0.5 - pixels * margin) / pixelsPerUnit;
  const data = new Uint8Array(pixels * pixels * 3);
  for (let i = 0; i < pixels * pixels; i++) {
    const ink = inkAt(unitsOf(i % pixels), unitsOf(Math.floor(i / pixels)));
    for (let c = 0; c < 3; c++) data[3 * i + c] = Math.round(back[c] + (front[c] - back[c]) * ink);
  }
  return encode({ width: pixels, height: pixels, channels: 3, data });
}
