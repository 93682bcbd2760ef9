import { onTestFinished } from 'vitest';
import { packClip } from '../bind/pack/pack';
import { restoreProject } from '../project/restore';
import type { ProjectFile } from '../project/schema';
import type { Clip } from '../rig/clip';
import type { Vec3 } from '../rig/math';
import { type Joint, MMD_METRES_PER_UNIT, type RigidBody } from '../rig/mmd/types';
import type { Rig } from '../rig/rig';
import { compileCharacter, type Evaluator } from '../runtime/evaluator';
import { type PhysicsOptions, type SimulatedEvaluator, withPhysics } from '../runtime/physics';
import { type BoneRow, buildRig } from './build';

/** Small rigs for physics, whose answers can be worked out by hand. */

export type CharacterFile = Omit<ProjectFile['characters'][number], 'model'>;

/** A ball with no damping, which collides with nothing. */
export function ball(node: number, position: Vec3, more: Partial<RigidBody> = {}): RigidBody {
  return {
    name: `body ${node}`,
    node,
    mode: 'drive',
    shape: { kind: 'sphere', radius: 0.5 },
    position,
    rotation: [0, 0, 0, 1],
    group: 0,
    collidesWith: 0,
    mass: 1,
    linearDamping: 0,
    angularDamping: 0,
    restitution: 0,
    friction: 0.5,
    ...more,
  };
}

/** A joint that turns freely and does not slide. */
export function pivot(bodies: [number, number], position: Vec3, more: Partial<Joint> = {}): Joint {
  return {
    name: bodies.join('-'),
    bodies,
    position,
    rotation: [0, 0, 0, 1],
    linearLimits: { min: [0, 0, 0], max: [0, 0, 0] },
    angularLimits: { min: [1, 1, 1], max: [-1, -1, -1] },
    linearStiffness: [0, 0, 0],
    angularStiffness: [0, 0, 0],
    ...more,
  };
}

/** An MMD model, in MMD units. */
export function mmdRig(rows: BoneRow[], bodies: RigidBody[], joints: Joint[] = []): Rig {
  const bones = rows.map(() => ({ layer: 0, afterPhysics: false }));
  return {
    ...buildRig(rows),
    space: { metresPerUnit: MMD_METRES_PER_UNIT, rotation: [0, 0, 0, 1] },
    mmd: { bones, boneMorphs: [], bodies, joints },
  };
}

/** A `rod` of 10 units that hangs from the `root` at a height of 20, with a ball at its `tip`. */
export function pendulum(bob: Partial<RigidBody> = {}, joint: Partial<Joint> = {}): Rig {
  return mmdRig(
    [
      ['root', null, [0, 20, 0]],
      ['rod', 'root', [0, 0, 0]],
      ['tip', 'rod', [0, -10, 0]],
    ],
    [ball(0, [0, 20, 0], { mode: 'follow' }), ball(1, [0, 10, 0], bob)],
    [pivot([0, 1], [0, 20, 0], joint)],
  );
}

/** A character as a project file would have it, over clips that its strips name by `clip`. */
export function evaluatorOf(
  rig: Rig,
  clips: Record<string, Clip>,
  character: CharacterFile,
): Evaluator {
  const project = restoreProject({ kasane: 1, characters: [{ model: 'model', ...character }] });
  return compileCharacter(project.characters[0], rig, (strip) =>
    packClip(rig, clips[strip.clip ?? '']),
  );
}

/** `withPhysics`, for the life of the running test. */
export async function simulate(
  evaluator: Evaluator,
  options: Partial<PhysicsOptions> = {},
): Promise<SimulatedEvaluator> {
  const simulated = await withPhysics(evaluator, { durationSeconds: 0, ...options });
  onTestFinished(simulated.dispose);
  return simulated;
}

/** The times of the steps from one time to another, both included. */
export function steps(fromSeconds: number, toSeconds: number): number[] {
  const count = Math.round((toSeconds - fromSeconds) * 60) + 1;
  return Array.from({ length: count }, (_, step) => fromSeconds + step / 60);
}

/** The largest difference between one value and the next. */
export function largestStep(values: number[]): number {
  return Math.max(...values.slice(1).map((value, i) => Math.abs(value - values[i])));
}
