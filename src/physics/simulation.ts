import { type Warning, warning } from '../base/problem';
import { text } from '../base/text';
import { mixPoses } from '../blend/mix';
import { clamp, smoothstep } from '../rig/math';
import { copyPose, createPose, type Pose } from '../rig/pose';
import { ancestors } from '../rig/rig';
import { createWorld, updateWorld } from '../rig/world';
import type { AnimatedCharacter } from './character';
import { Floor } from './floor';
import {
  applyBone,
  captureBone,
  createFrame,
  FRAME_STRIDE,
  type PhysicsFrame,
  WEIGHT,
} from './frame';
import { MotionHistory } from './history';
import type { Inventory } from './inventory';
import type { Solver, SolverState } from './solver';
import { PhysicsSwitches } from './switches';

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
  /** Forgets all history, and settles into the pose at `time`. */
  start(character: AnimatedCharacter, time: number, warmUp: WarmUp): void;
  /** Steps to the pose at `time`. `isCut` says that it does not follow on from the last. */
  step(character: AnimatedCharacter, time: number, isCut: boolean): void;
  dispose(): void;
}

/** Loads only the engines that `inventory` needs. It must describe each character that is stepped. */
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
  private readonly state: SolverState;
  /** How far each bone's switch has eased, from 0 to `EASE_STEPS`. */
  private readonly eased: Uint8Array;
  private readonly rounded: Float32Array;
  private solvers: Solver[] = [];
  private floor: Floor;
  private switches?: PhysicsSwitches;
  private time = 0;
  private isDisposed = false;

  constructor(
    readonly inventory: Inventory,
    private readonly makers: (() => Solver)[],
    private readonly release: () => void,
  ) {
    const { rig, bones } = inventory;
    const world = createWorld(rig);
    this.frame = createFrame(bones);
    this.eased = new Uint8Array(bones.nodes.length);
    this.state = {
      animated: createPose(rig),
      pose: createPose(rig),
      world,
      history: new MotionHistory(world, []),
      held: new Uint8Array(rig.nodes.length + 1),
      floor: 0,
      gravity: 1,
      extraDamping: 0,
    };
    this.floor = new Floor(rig, []);
    this.rounded = new Float32Array(this.state.pose.values.length);
  }

  start(character: AnimatedCharacter, time: number, warmUp: WarmUp): void {
    this.warnings.length = 0;
    this.readSwitches(character, time);
    for (const [slot, node] of this.inventory.bones.nodes.entries()) {
      this.eased[slot] = this.state.held[node] ? 0 : EASE_STEPS;
    }
    if (!this.warmUp(character, time, warmUp)) this.recover(character, time);
  }

  step(character: AnimatedCharacter, time: number, isCut: boolean): void {
    const from = this.time;
    const switches = this.readSwitches(character, time);
    if (this.solvers.length === 0) return;
    const { animated, held } = this.state;
    const { nodes } = this.inventory.bones;
    for (let slot = 0; slot < nodes.length; slot++) {
      this.eased[slot] = clamp(this.eased[slot] + (held[nodes[slot]] ? -1 : 1), 0, EASE_STEPS);
    }
    this.weigh();
    character.beforePhysics(animated, time);
    if (!this.advance(isCut || switches.mayCut(from, time))) this.recover(character, time);
  }

  dispose(): void {
    if (!this.isDisposed) this.release();
    this.isDisposed = true;
  }

  private readSwitches(character: AnimatedCharacter, time: number): PhysicsSwitches {
    if (this.isDisposed) throw new Error('The simulation has been disposed of.');
    if (this.switches?.character !== character) this.switches = new PhysicsSwitches(character);
    this.switches.read(this.state.held, time);
    this.state.gravity = character.compiled.settings.gravity;
    this.time = time;
    return this.switches;
  }

  private weigh(): void {
    for (let slot = 0; slot < this.eased.length; slot++) {
      this.frame[FRAME_STRIDE * slot + WEIGHT] = smoothstep(this.eased[slot] / EASE_STEPS);
    }
  }

  private warmUp(
    character: AnimatedCharacter,
    time: number,
    { easeSteps, holdSteps }: WarmUp,
  ): boolean {
    const { rig, bones } = this.inventory;
    const { state } = this;
    const rest = createPose(rig);
    for (const [slot, node] of bones.nodes.entries()) captureBone(this.frame, slot, rest, node);
    this.weigh();
    this.solvers = this.makers.map((make) => make());
    const anchors = new Set(this.solvers.flatMap((solver) => solver.anchors));
    state.history = new MotionHistory(createWorld(rig), [...anchors]);
    this.floor = new Floor(rig, [...anchors]);

    const first = createPose(rig);
    character.beforePhysics(first, time);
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
    const { state, frame } = this;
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
    this.floor.follow(world, isCut);
    state.floor = this.floor.height;
    for (const solver of this.solvers) {
      if (hasJumped) solver.carry(state);
      if (!solver.step(state)) return false;
    }
    for (let slot = 0; slot < nodes.length; slot++) {
      if (!held[nodes[slot]] && !captureBone(frame, slot, pose, nodes[slot])) return false;
    }
    return true;
  }

  /** Starts afresh from the present pose. If that keeps failing, leaves the animation alone. */
  private recover(character: AnimatedCharacter, time: number): void {
    const at = Number(time.toFixed(2));
    if (this.warnings.length < MOST_RESTARTS && this.warmUp(character, time, BRIEF_WARM_UP)) {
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
