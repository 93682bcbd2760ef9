/** The wireframe's colours, in sRGB. The first three are MMD's body modes. */
export const WIRE_COLORS = {
  follow: '#5fdc9a',
  drive: '#ff6f7d',
  turn: '#ffc857',
  joint: '#6fb6ff',
  spring: '#ffe27a',
  collider: '#d98cff',
} as const;
