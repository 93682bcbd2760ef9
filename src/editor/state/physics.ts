import type { PhysicsPreview } from './physics-preview';

/** The physics worker's results so far. */
export interface PhysicsState {
  /** One for each member of the cast. */
  previews: readonly (PhysicsPreview | undefined)[];
  /** The time that exact physics has reached for all characters, or null if none is simulated. */
  exactSeconds: number | null;
  /** Whether any character's hair and cloth is an approximation at the playhead. */
  isProvisional: boolean;
  /** Changes when a pose changes while playback is paused. */
  version: number;
}

export const INITIAL_PHYSICS: PhysicsState = {
  previews: [],
  exactSeconds: null,
  isProvisional: false,
  version: 0,
};
