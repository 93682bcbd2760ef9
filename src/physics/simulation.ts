import { type Warning, warning } from '../base/problem';
import { text } from '../base/text';
import { mixPoses } from '../blend/mix';
import { clamp, smoothstep } from '../rig/math';
import { copyPose, createPose, type Pose } from '../rig/pose';
import { ancestors } from '../rig/rig';
import { createWorld, updateWorld } from '../rig/world';
import { Floor } from './floor';
import { createFloorLift } from './floor-lift';
import {
  applyBone,
  captureBone,
  createFrame,
  FRAME_STRIDE,
  type PhysicsFrame,
  WEIGHT,
} from './frame';
import { MotionHistory } from './history';
import { StepInput } from './input';
import type { Inventory } from './inventory';
import { type Snapshot, snapshotOf, snapshotOfArray } from './snapshot';
import type { Solver, SolverState } from './solver';

/** The hidden steps before the first: from rest into the pose, and then holding it. */
export interface WarmUp {
  easeSteps: number;
  holdSteps: number;
}

export const FULL_WARM_UP: WarmUp = { easeSteps: 40, holdSteps: 140 };
export const BRIEF_WARM_UP: WarmUp = { easeSteps: 20, holdSteps: 20 };

const WARM_UP_DAMPING = 0.08;
/** How long a switch takes. */
const EASE_STEPS = 10;
const MOST_RESTARTS = 3;

/** A character's hair and cloth at one moment, which moves on a fixed step at a time. */
export interface Simulation {
  readonly inventory: Inventory;
  /** The result of the last step. It is overwritten by the next. */
  readonly frame: PhysicsFrame;
  /** Each time that it has blown up since `start`. */
  readonly warnings: Warning[];
  /** What the next `start` or `step` follows. Read a character that `inventory` describes into it. */
  readonly input: StepInput;
  /** Forgets all history, and settles into the input's pose. */
  start(warmUp: WarmUp): void;
  /** Steps to the input's pose. `isCut` says that it does not follow on from the last. */
  step(isCut: boolean): void;
  /** Its whole state. Steps from a restored snapshot give the bits that they gave before. */
  snapshot(): Snapshot;
  dispose(): void;
}

/** Loads only the engines that `inventory` needs. */
export async function createSimulation(inventory: Inventory): Promise<Simulation> {
  const makers: (() => Solver)[] = [];
  let release = (): void => {};
  if (inventory.strands.length > 0) {
    const { createSpringSolver } = await import('./springs');
    makers.push(() => createSpringSolver(inventory));
  }
  if (inventory.bones.nodes.length > inventory.strands.length) {
    const { createBodySolver } = await import('./bodies');
    const bullet = await (await import('./bullet')).borrowBullet();
    // Bodies go first, since a user's chain may hang from one.
    makers.unshift(() => createBodySolver(inventory, bullet));
    release = bullet.release;
  }
  return new Stepper(inventory, makers, release);
}

class Stepper implements Simulation {
  readonly frame: PhysicsFrame;
  readonly warnings: Warning[] = [];
  readonly input: StepInput;
  private readonly state: SolverState;
  /** `frame` before it is lifted off the floor, which is what the next step goes on from. */
  private readonly simulated: PhysicsFrame;
  private readonly liftOffFloor: ReturnType<typeof createFloorLift>;
  /** How far each bone's switch has eased, from 0 to `EASE_STEPS`. */
  private readonly eased: Uint8Array;
  private readonly rounded: Float32Array;
  private solvers: Solver[] = [];
  private floor: Floor;
  private isDisposed = false;

  constructor(
    readonly inventory: Inventory,
    private readonly makers: (() => Solver)[],
    private readonly release: () => void,
  ) {
    const { rig, bones } = inventory;
    const world = createWorld(rig);
    this.frame = createFrame(bones);
    this.simulated = createFrame(bones);
    this.liftOffFloor = createFloorLift(inventory);
    this.eased = new Uint8Array(bones.nodes.length);
    this.input = new StepInput(rig);
    this.state = {
      animated: createPose(rig),
      pose: createPose(rig),
      world,
      history: new MotionHistory(world, []),
      held: this.input.held,
      floor: 0,
      gravity: 1,
      extraDamping: 0,
    };
    this.floor = new Floor(rig, []);
    this.rounded = new Float32Array(this.state.pose.values.length);
  }

  start(warmUp: WarmUp): void {
    this.checkAlive();
    this.warnings.length = 0;
    for (const [slot, node] of this.inventory.bones.nodes.entries()) {
      this.eased[slot] = this.input.held[node] ? 0 : EASE_STEPS;
    }
    if (!this.warmUp(warmUp)) this.recover();
  }

  step(isCut: boolean): void {
    this.checkAlive();
    if (this.solvers.length === 0) return;
    const { held, transforms, mayCut } = this.input;
    const { nodes } = this.inventory.bones;
    for (let slot = 0; slot < nodes.length; slot++) {
      this.eased[slot] = clamp(this.eased[slot] + (held[nodes[slot]] ? -1 : 1), 0, EASE_STEPS);
    }
    this.weigh();
    this.state.animated.values.set(transforms);
    if (!this.advance(isCut || mayCut)) this.recover();
  }

  snapshot(): Snapshot {
    const { solvers, floor, state } = this;
    const { history } = state;
    const warned = this.warnings.length;
    const parts = [floor, history, ...solvers].map((part) => part.snapshot());
    return snapshotOf([...parts, ...[this.simulated, this.eased].map(snapshotOfArray)], () => {
      // A blow-up since then has replaced these.
      [this.solvers, this.floor, state.history] = [solvers, floor, history];
      this.warnings.length = warned;
    });
  }

  dispose(): void {
    if (!this.isDisposed) this.release();
    this.isDisposed = true;
  }

  private checkAlive(): void {
    if (this.isDisposed) throw new Error('The simulation has been disposed of.');
  }

  private weigh(): void {
    for (let slot = 0; slot < this.eased.length; slot++) {
      this.simulated[FRAME_STRIDE * slot + WEIGHT] = smoothstep(this.eased[slot] / EASE_STEPS);
    }
  }

  private warmUp({ easeSteps, holdSteps }: WarmUp): boolean {
    const { rig, bones } = this.inventory;
    const { state } = this;
    const rest = createPose(rig);
    for (const [slot, node] of bones.nodes.entries()) captureBone(this.simulated, slot, rest, node);
    this.weigh();
    this.solvers = this.makers.map((make) => make());
    const anchors = new Set(this.solvers.flatMap((solver) => solver.anchors));
    state.history = new MotionHistory(createWorld(rig), [...anchors]);
    this.floor = new Floor(rig, [...anchors]);

    const first = this.input.pose;
    this.placeLike(rest, first);
    state.extraDamping = WARM_UP_DAMPING;
    let isSound = true;
    for (let step = 0; isSound && step <= easeSteps + holdSteps; step++) {
      copyPose(state.animated, rest);
      mixPoses(state.animated, first, smoothstep(Math.min(step / easeSteps, 1)));
      isSound = this.advance(step === 0);
    }
    state.extraDamping = 0;
    return isSound;
  }

  /** Moves a rest pose to where `pose` stands, so that the warm-up does not have to travel there. */
  private placeLike(rest: Pose, pose: Pose): void {
    const { rig } = this.inventory;
    const above = rig.roles.hips === undefined ? [] : ancestors(rig, rig.roles.hips);
    rest.positions.set(pose.positions);
    for (const node of above) {
      rest.rotations.set(pose.rotations.subarray(4 * node, 4 * node + 4), 4 * node);
    }
  }

  /** One step to `state.animated`. False if the simulation has blown up. */
  private advance(isCut: boolean): boolean {
    const { state, simulated: frame, input } = this;
    const { animated, pose, world, held } = state;
    const { rig, bones } = this.inventory;
    const { nodes } = bones;
    // Noise in the last bits of a double would otherwise grow into a different swing.
    this.rounded.set(animated.values);
    animated.values.set(this.rounded);
    copyPose(pose, animated);
    for (let slot = 0; slot < nodes.length; slot++) {
      const weight = held[nodes[slot]] ? frame[FRAME_STRIDE * slot + WEIGHT] : 1;
      applyBone(pose, bones, frame, slot, weight);
    }
    updateWorld(world, rig, pose);
    const hasJumped = state.history.follow(world, isCut);
    this.floor.follow(world, input.ground, isCut);
    state.floor = this.floor.height;
    state.gravity = input.gravity;
    for (const solver of this.solvers) {
      if (hasJumped) solver.carry(state);
      if (!solver.step(state)) return false;
    }
    for (let slot = 0; slot < nodes.length; slot++) {
      if (!held[nodes[slot]] && !captureBone(frame, slot, pose, nodes[slot])) return false;
    }
    this.frame.set(frame);
    this.liftOffFloor(this.frame, state);
    return true;
  }

  /** Starts afresh from the present pose. If that keeps failing, leaves the animation alone. */
  private recover(): void {
    const at = Number(this.input.time.toFixed(2));
    if (this.warnings.length < MOST_RESTARTS && this.warmUp(BRIEF_WARM_UP)) {
      const what = text`The hair and cloth physics blew up at ${at} s, and was restarted there.`;
      this.warnings.push(warning('physics-diverged', what));
      return;
    }
    const what = text`The hair and cloth physics blew up at ${at} s, and is off from there on.`;
    this.warnings.push(warning('physics-diverged', what));
    this.solvers = [];
    this.frame.set(createFrame(this.inventory.bones));
  }
}
