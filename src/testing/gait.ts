import { packClip } from '../bind/pack/pack';
import type { Project } from '../project/schema';
import type { BoundClip } from '../rig/bound-clip';
import type { Clip } from '../rig/clip';
import type { Rig } from '../rig/rig';
import { compileCharacter, type Evaluator } from '../runtime/evaluator';
import { buildClip, buildRig, humanoidRows, type KeysByTrack, turn } from './build';

/** A walk whose every footprint is known, on the humanoid of `humanoidRows`. */

export const WALKER = buildRig(humanoidRows());

const THIGH = 0.45;
const SHIN = 0.4;
const HIPS_HEIGHT = 0.93;
const KEYS_PER_CYCLE = 60;

interface WalkOptions {
  seconds: number;
  /** The distances that the feet and the hips cover in a cycle. */
  strideMetres: number;
  travelMetres: number;
  cycles: number;
  /** How far the whole body is sunk into the floor. */
  sunkMetres: number;
}

/** Each foot is flat on the floor for 0.6 of a cycle: the left from its start, the right from halfway. */
export function buildWalk(gait: Partial<WalkOptions> = {}): Clip {
  const { seconds = 1, strideMetres = 0.9, cycles = 1, sunkMetres = 0 } = gait;
  const { travelMetres = strideMetres } = gait;
  const keys: KeysByTrack = {};
  const add = (track: string, time: number, value: number[]): void => {
    keys[track] = [...(keys[track] ?? []), [time, value]];
  };
  for (let key = 0; key <= Math.round(cycles * KEYS_PER_CYCLE); key++) {
    const done = key / KEYS_PER_CYCLE;
    const time = done * seconds;
    add('hips.position', time, [0, HIPS_HEIGHT - sunkMetres, done * travelMetres]);
    for (const [i, side] of ['left', 'right'].entries()) {
      const phase = (done + i / 2) % 1;
      const swung = Math.max(0, phase - 0.6) / 0.4;
      const ahead = strideMetres * (0.3 - phase + swung * swung * (3 - 2 * swung));
      const down = HIPS_HEIGHT - 0.15 - 0.12 * Math.sin(Math.PI * swung);
      const reach = Math.hypot(ahead, down);
      const corner = (a: number, b: number): number =>
        Math.acos((a * a + reach * reach - b * b) / (2 * a * reach));
      const thigh = -Math.atan2(ahead, down) - corner(THIGH, SHIN);
      const knee = corner(THIGH, SHIN) + corner(SHIN, THIGH);
      const angles = { UpperLeg: thigh, LowerLeg: knee, Foot: -thigh - knee };
      for (const [part, radians] of Object.entries(angles)) {
        add(`${side}${part}.rotation`, time, turn('x', (radians * 180) / Math.PI));
      }
    }
  }
  return buildClip(WALKER, keys);
}

/** Binds clips by the `file` that strips give. */
export function bindAll(
  clips: Record<string, Clip>,
  rig = WALKER,
): (strip: { file?: string }) => BoundClip {
  const bound = new Map(
    Object.entries(clips).map(([file, clip]) => [file, packClip(rig, clip, true)]),
  );
  return ({ file = '' }) => {
    const clip = bound.get(file);
    if (!clip) throw new Error(`There is no clip "${file}".`);
    return clip;
  };
}

export function playClips(
  project: Project,
  clips: Record<string, Clip>,
  rig: Rig = WALKER,
): Evaluator {
  return compileCharacter(project.characters[0], rig, bindAll(clips, rig));
}
