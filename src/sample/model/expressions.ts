/** The face's controls. Each is 0 on the neutral face, and about 1 at its maximum. */
export interface FaceControls {
  /** The upper lids come down to meet the lower. Below 0 the eyes widen. */
  closeLeft: number;
  closeRight: number;
  /** The cheeks push the lower lids up. */
  squint: number;
  /** The inner ends of the brows and lids drop. Below 0 they rise. */
  frown: number;
  browLift: number;
  /** The corners of the mouth rise. */
  smile: number;
  mouthOpen: number;
  /** Below 0 the lips purse. */
  mouthWide: number;
}

export const NEUTRAL: FaceControls = {
  closeLeft: 0,
  closeRight: 0,
  squint: 0,
  frown: 0,
  browLift: 0,
  smile: 0,
  mouthOpen: 0,
  mouthWide: 0,
};

/** The VRM presets that the mannequin has. Each becomes one morph target. */
export const EXPRESSIONS = {
  blink: { closeLeft: 1, closeRight: 1, browLift: -0.3 },
  blinkLeft: { closeLeft: 1 },
  blinkRight: { closeRight: 1 },
  happy: { squint: 0.6, browLift: 0.5, smile: 1, mouthOpen: 0.65, mouthWide: 0.6 },
  sad: { closeLeft: 0.2, closeRight: 0.2, frown: -1, smile: -1.3, mouthWide: -0.2 },
  angry: { closeLeft: 0.2, closeRight: 0.2, frown: 1.2, browLift: -0.6, smile: -1.1 },
  surprised: {
    closeLeft: -0.14,
    closeRight: -0.14,
    browLift: 1.2,
    smile: -0.6,
    mouthOpen: 0.8,
    mouthWide: -0.7,
  },
  relaxed: {
    closeLeft: 0.3,
    closeRight: 0.3,
    squint: 0.4,
    frown: -0.3,
    smile: 0.5,
    mouthWide: 0.3,
  },
  aa: { mouthOpen: 1, smile: -0.3 },
  ih: { mouthOpen: 0.28, mouthWide: 0.5, smile: -0.2 },
  ou: { mouthOpen: 0.4, mouthWide: -1.1, smile: -0.6 },
  ee: { mouthOpen: 0.5, mouthWide: 0.6, smile: -0.1 },
  oh: { mouthOpen: 0.9, mouthWide: -0.6, smile: -0.6 },
} satisfies Record<string, Partial<FaceControls>>;

export type ExpressionName = keyof typeof EXPRESSIONS;

export const EXPRESSION_NAMES = Object.keys(EXPRESSIONS) as ExpressionName[];
