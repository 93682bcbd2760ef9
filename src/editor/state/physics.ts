import type { Pose } from '../../rig/pose';
import type { Evaluator } from '../../runtime/evaluator';
import type { Editor } from './editor';
import type { Preview } from './physics-preview';

/** What the physics worker has made of the cast so far. */
export interface PhysicsState {
  /** One for each member of the cast. */
  previews: readonly (Preview | undefined)[];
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

/** Writes a character's pose at the playhead, with the best physics that there is for it yet. */
export function poseAtPlayhead(out: Pose, editor: Editor, evaluator: Evaluator): void {
  const { previews } = editor.physics.getState();
  const preview = previews.find((each) => each?.evaluator === evaluator);
  (preview ?? evaluator).poseAt(out, editor.transport.getState().time);
}
