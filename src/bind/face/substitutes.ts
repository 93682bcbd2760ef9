/** Weights by standard shape. */
export type ShapeWeights = Readonly<Record<string, number>>;

const both = (stem: string, weight = 1): ShapeWeights => ({
  [`${stem}Left`]: weight,
  [`${stem}Right`]: weight,
});

const sided = (stem: string, ...mixes: ShapeWeights[]): Record<string, ShapeWeights[]> => ({
  [`${stem}Left`]: mixes,
  [`${stem}Right`]: mixes,
});

/**
 * What stands in for a shape on a face that lacks it, best first. A mix is used if the face has its
 * first shape, and its other shapes are added where the face has them.
 */
export const SUBSTITUTES: Readonly<Record<string, readonly ShapeWeights[]>> = {
  aa: [{ jawOpen: 0.7 }],
  ih: [{ jawOpen: 0.15, ...both('mouthStretch', 0.6) }],
  ou: [{ mouthPucker: 0.9, jawOpen: 0.1 }],
  ee: [
    { jawOpen: 0.35, ...both('mouthStretch', 0.4) },
    { aa: 0.4, ih: 0.5 },
  ],
  oh: [{ mouthFunnel: 0.7, jawOpen: 0.4 }],
  smile: [both('mouthSmile')],
  frown: [both('mouthFrown')],
  blink: [both('blink')],
  blinkLeft: [{ winkLeft: 1 }, { blink: 0.5 }],
  blinkRight: [{ winkRight: 1 }, { blink: 0.5 }],
  winkLeft: [{ blinkLeft: 1 }],
  winkRight: [{ blinkRight: 1 }],
  eyesSmile: [{ happy: 1 }, { blink: 1 }, { ...both('blink'), ...both('cheekSquint', 0.6) }],
  eyesCalm: [{ relaxed: 1 }, { blink: 1 }, both('blink')],
  eyesShut: [{ blink: 1 }, both('blink')],
  eyesHalf: [{ blink: 0.35 }, both('blink', 0.35)],
  eyesWide: [both('eyeWide'), { surprised: 1 }],
  lookUp: [both('eyeLookUp')],
  lookDown: [both('eyeLookDown')],
  lookLeft: [{ eyeLookOutLeft: 1, eyeLookInRight: 1 }],
  lookRight: [{ eyeLookInLeft: 1, eyeLookOutRight: 1 }],
  browsAngry: [both('browDown'), { angry: 1 }],
  browsSad: [{ browInnerUp: 1 }, { sad: 1 }],
  browsHappy: [both('browOuterUp', 0.4)],
  browsUp: [{ ...both('browOuterUp'), browInnerUp: 0.7 }],
  browsDown: [both('browDown', 0.6)],
  happy: [
    { eyesSmile: 1, smile: 0.7, browsHappy: 1 },
    { ...both('mouthSmile'), ...both('cheekSquint', 0.6) },
    { smile: 1 },
  ],
  angry: [
    { browsAngry: 1, frown: 0.6 },
    { ...both('browDown'), ...both('mouthFrown', 0.5) },
  ],
  sad: [
    { browsSad: 1, frown: 0.6 },
    { browInnerUp: 1, ...both('mouthFrown', 0.8) },
  ],
  relaxed: [{ browsHappy: 1, smile: 0.6 }, both('mouthSmile', 0.5), { smile: 0.6 }],
  surprised: [
    { eyesWide: 1, browsUp: 1, oh: 0.4 },
    { ...both('eyeWide'), browInnerUp: 1, jawOpen: 0.3 },
  ],
  jawOpen: [{ aa: 1 }],
  mouthFunnel: [{ oh: 1 }],
  mouthPucker: [{ ou: 1 }],
  browInnerUp: [{ browsSad: 1 }],
  ...sided('mouthStretch', { ih: 0.5 }),
  ...sided('mouthSmile', { smile: 0.5 }, { happy: 0.5 }),
  ...sided('mouthFrown', { frown: 0.5 }),
  ...sided('eyeWide', { eyesWide: 0.5 }),
  ...sided('browDown', { browsAngry: 0.5 }),
  ...sided('browOuterUp', { browsUp: 0.5 }),
};
