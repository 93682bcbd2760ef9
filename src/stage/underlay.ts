import { CustomBlending, type MaterialParameters, OneFactor, OneMinusSrcAlphaFactor } from 'three';

/** The order of what lies under everything else. */
export const UNDERLAY_ORDER = { background: -1002, floor: -1001, shadow: -1000 };

/**
 * Blends like a transparent material, but is drawn before the opaque ones and has no depth. So
 * scenery covers it without z-fighting, and what is below the floor still shows.
 */
export const UNDERLAY = {
  transparent: false,
  blending: CustomBlending,
  blendSrcAlpha: OneFactor,
  blendDstAlpha: OneMinusSrcAlphaFactor,
  depthTest: false,
  depthWrite: false,
} satisfies MaterialParameters;
