import type { Evaluator } from '../../../runtime/evaluator';
import type { ModelInstance } from '../../../stage/instance';

/** An overlay is a child of its character's object, so its space is that of `instance.world`. */
export interface OverlayProps {
  /** The character's index in the project and in `content.cast`. */
  index: number;
  instance: ModelInstance;
  evaluator: Evaluator;
  isSelected: boolean;
}
