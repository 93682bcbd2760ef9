import type { World } from '../rig/world';
import { RIGID } from './rigid';

/**
 * The space that bodies are simulated in. It has MMD's units, which their joints and margins are
 * tuned for, and an origin that keeps near the character, because Bullet has single precision.
 */
export class BulletSpace {
  /** In units. */
  readonly origin = new Float64Array(3);
  private readonly unitsPerMetre: number;

  constructor(metresPerUnit: number) {
    this.unitsPerMetre = 1 / metresPerUnit;
  }

  /** A height above the character's ground, in this space. */
  heightOf(metres: number): number {
    return metres * this.unitsPerMetre - this.origin[1];
  }

  /** Writes one of a history's rigid transforms in this space. */
  fromHistory(out: Float64Array, rigids: Float64Array, entry: number): void {
    for (let k = 0; k < 4; k++) out[k] = rigids[RIGID * entry + k];
    for (let k = 0; k < 3; k++) {
      out[4 + k] = rigids[RIGID * entry + 4 + k] * this.unitsPerMetre - this.origin[k];
    }
  }

  fromWorld(out: Float64Array, { rotations, matrices }: World, entry: number): void {
    for (let k = 0; k < 4; k++) out[k] = rotations[4 * entry + k];
    for (let k = 0; k < 3; k++) {
      out[4 + k] = matrices[16 * entry + 12 + k] * this.unitsPerMetre - this.origin[k];
    }
  }
}
