import { STUDIO_GREY } from '../media/backdrop';

/** The stage's colours, in sRGB. They match the editor's theme. */
export const PALETTE = {
  accent: '#f08a6c',
  background: STUDIO_GREY,
  grid: '#737989',
  bone: '#d5def0',
  /** Stands in for a texture that is missing or damaged. */
  clay: '#ecdccf',
  /** Ghosts of an outgoing clip or an earlier frame, and of an incoming or a later one. */
  before: '#5fa8ff',
  after: '#5fdc9a',
  /** The path that a character is set to follow. */
  route: '#8fd0ff',
  leftFoot: '#a996e8',
  rightFoot: '#d8bd6c',
  axisX: '#ff5f6d',
  axisY: '#7fd957',
  axisZ: '#4f9dff',
} as const;

/** The share of a surface's sRGB brightness that a character's shadow leaves. */
export const SCENERY_SHADOW = 0.62;

/** The physics wireframe's colours. The first three are MMD's body modes. */
export const WIRE_COLORS = {
  follow: '#5fdc9a',
  drive: '#ff6f7d',
  turn: '#ffc857',
  joint: '#6fb6ff',
  spring: '#ffe27a',
  collider: '#d98cff',
} as const;

/** The colours of the body's shape. */
export const SHAPE_COLORS = { body: '#1f9bff', skirt: '#ff8fc8', headwear: '#ffc857' } as const;
