import type { Finding } from '../finding';
import type { Part } from '../parts';

/** What is wrong with the body in one frame. */
export interface Fault extends Pick<Finding, 'kind' | 'metres' | 'other' | 'crossed'> {
  part: Part;
  /** Faults of one group that follow each other closely make one finding. */
  group: string;
  /** Set if it is too small to be seen unless it lasts. */
  isSlight?: boolean;
}

/** A fault of under this many times the least that is reported is slight. */
export const SLIGHT = 2;

/** The greatest of some faults. */
export function worstFault<T extends Fault>(faults: readonly T[]): T {
  return faults.reduce((worst, fault) => (fault.metres > worst.metres ? fault : worst));
}
