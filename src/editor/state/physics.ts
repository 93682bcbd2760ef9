import type { PhysicsPreview } from './physics-preview';

/** What the physics worker has made of the cast so far. */
export interface PhysicsState {
  /** One for each member of the cast. */
  previews: readonly (PhysicsPreview | undefined)[];
  /** How far exact physics reaches for everyone, or null if nobody is being simulated. */
  exactSeconds: number | null;
  /** Whether anyone's hair and cloth is a stand-in just now. */
  isProvisional: boolean;
  /** Changes when a pose has, while the playhead stood still. */
  version: number;
}

export const INITIAL_PHYSICS: PhysicsState = {
  previews: [],
  exactSeconds: null,
  isProvisional: false,
  version: 0,
};
