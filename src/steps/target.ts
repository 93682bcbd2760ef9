import type { Matrix4 } from 'three';
import type { World } from '../rig/world';

/** The stage, a bone or a prop, as a step of one character finds it. */
export interface Target {
  /** The node that carries it, if that is one of the character's own. */
  node?: number;
  /** Whether another character carries it. */
  isOnPartner: boolean;
  /**
   * Writes the matrix that takes its space to the character's world space, with no scale. `world` is
   * the character's own, and has to be up to date for `node`.
   */
  locate(out: Matrix4, world: World, time: number): Matrix4;
}
