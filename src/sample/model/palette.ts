/** Colours in sRGB. One with no `shade` is drawn flat, and one with no `line` has no outline. */
export interface Swatch {
  lit: string;
  shade?: string;
  line?: string;
}

/** Light, cool colours, which stand out on a dark stage and show a warm mask tint. */
export const PAINT_COLORS = {
  skin: { lit: '#fbe3d4', shade: '#e3b4ab', line: '#9c6f6c' },
  hair: { lit: '#9aa6e6', shade: '#6a70bb', line: '#3f437f' },
  top: { lit: '#f1f5fa', shade: '#aebbd9', line: '#62709a' },
  trim: { lit: '#72cfc9', shade: '#4597a8', line: '#2d6473' },
  trousers: { lit: '#6f95c9', shade: '#4a639f', line: '#2c3b66' },
  white: { lit: '#ffffff' },
  iris: { lit: '#2f7f9e' },
  glow: { lit: '#74d3d6' },
  ink: { lit: '#2d2b4d' },
  brow: { lit: '#62649f' },
  mouth: { lit: '#a04e5c' },
  tongue: { lit: '#ee9a9c' },
  blush: { lit: '#f9cdc2', shade: '#e2a6a0' },
} satisfies Record<string, Swatch>;

export type Paint = keyof typeof PAINT_COLORS;
