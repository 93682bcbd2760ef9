import { type Warning, warning } from '../base/problem';
import { text } from '../base/text';
import { mixPoses } from '../blend/mix';
import { clamp, smoothstep } from '../rig/math';
import { copyPose, createPose, type Pose } from '../rig/pose';
import { ancestors } from '../rig/rig';
import { createWorld, updateWorld } from '../rig/world';
import {
  applyBone,
  captureBone,
  createFrame,
  FRAME_STRIDE,
  overridesAll,
  type PhysicsFrame,
  WEIGHT,
} from './frame';
import type { Inventory } from './inventory';
import type { Scene, Solver } from './solver';
import type { Subject } from './subject';
import { Switchboard } from './switches';
import { Trail } from './trail';

/** The hidden steps before the first: from rest into the pose, and then holding it. */
export interface WarmUp {
  easeSteps: number;
  holdSteps: number;
}

export const FULL_WARM_UP: WarmUp = { easeSteps: 40, holdSteps: 140 };
export const BRIEF_WARM_UP: WarmUp = { easeSteps: 20, holdSteps: 20 };

const WARM_UP_CALM = 0.08;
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
  start(subject: Subject, time: number, warmUp: WarmUp): void;
  /** Steps to the pose at `time`. `isCut` says that it does not follow on from the last. */
  step(subject: Subject, time: number, isCut: boolean): void;
  dispose(): void;
}

/** Loads only the engines that `inventory` needs. Every subject must be the one that it describes. */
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
  private readonly scene: Scene;
  /** How far each bone's switch has eased, from 0 to `EASE_STEPS`. */
  private readonly eased: Uint8Array;
  private readonly rounded: Float32Array;
  private solvers: Solver[] = [];
  private switches?: Switchboard;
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
    this.scene = {
      animated: createPose(rig),
      pose: createPose(rig),
      world,
      trail: new Trail(world, []),
      held: new Uint8Array(rig.nodes.length + 1),
      gravity: 1,
      calm: 0,
    };
    this.rounded = new Float32Array(this.scene.pose.values.length);
  }

  start(subject: Subject, time: number, warmUp: WarmUp): void {
    this.warnings.length = 0;
    this.readSwitches(subject, time);
    for (const [slot, node] of this.inventory.bones.nodes.entries()) {
      this.eased[slot] = this.scene.held[node] ? 0 : EASE_STEPS;
    }
    if (!this.warmUp(subject, time, warmUp)) this.recover(subject, time);
  }

  step(subject: Subject, time: number, isCut: boolean): void {
    const from = this.time;
    const switches = this.readSwitches(subject, time);
    if (this.solvers.length === 0) return;
    const { animated, held } = this.scene;
    const { nodes } = this.inventory.bones;
    for (let slot = 0; slot < nodes.length; slot++) {
      this.eased[slot] = clamp(this.eased[slot] + (held[nodes[slot]] ? -1 : 1), 0, EASE_STEPS);
    }
    this.weigh();
    subject.beforePhysics(animated, time, overridesAll(this.frame));
    if (!this.advance(isCut || switches.mayCut(from, time))) this.recover(subject, time);
  }

  dispose(): void {
    if (!this.isDisposed) this.release();
    this.isDisposed = true;
  }

  private readSwitches({ compiled }: Subject, time: number): Switchboard {
    if (this.isDisposed) throw new Error('The simulation has been disposed of.');
    if (this.switches?.compiled !== compiled) this.switches = new Switchboard(compiled);
    this.switches.read(this.scene.held, time);
    this.scene.gravity = compiled.physics.gravity;
    this.time = time;
    return this.switches;
  }

  private weigh(): void {
    for (let slot = 0; slot < this.eased.length; slot++) {
      this.frame[FRAME_STRIDE * slot + WEIGHT] = smoothstep(this.eased[slot] / EASE_STEPS);
    }
  }

  private warmUp(subject: Subject, time: number, { easeSteps, holdSteps }: WarmUp): boolean {
    const { rig, bones } = this.inventory;
    const { scene } = this;
    const rest = createPose(rig);
    for (const [slot, node] of bones.nodes.entries()) captureBone(this.frame, slot, rest, node);
    this.weigh();
    this.solvers = this.makers.map((make) => make());
    const anchors = new Set(this.solvers.flatMap((solver) => solver.anchors));
    scene.trail = new Trail(createWorld(rig), [...anchors]);

    const first = createPose(rig);
    subject.beforePhysics(first, time, overridesAll(this.frame));
    this.placeLike(rest, first);
    scene.calm = WARM_UP_CALM;
    let isSound = true;
    for (let step = 0; isSound && step <= easeSteps + holdSteps; step++) {
      copyPose(scene.animated, rest);
      mixPoses(scene.animated, first, smoothstep(Math.min(step / easeSteps, 1)));
      isSound = this.advance(step === 0);
    }
    scene.calm = 0;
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

  /** One step to `scene.animated`. False if the simulation has blown up. */
  private advance(isCut: boolean): boolean {
    const { scene, frame } = this;
    const { animated, pose, world, held } = scene;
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
    const hasJumped = scene.trail.follow(world, isCut);
    for (const solver of this.solvers) {
      if (hasJumped) solver.carry(scene);
      if (!solver.step(scene)) return false;
    }
    for (let slot = 0; slot < nodes.length; slot++) {
      if (!held[nodes[slot]] && !captureBone(frame, slot, pose, nodes[slot])) return false;
    }
    return true;
  }

  /** Starts afresh from the present pose. If that keeps failing, leaves the animation alone. */
  private recover(subject: Subject, time: number): void {
    const at = Number(time.toFixed(2));
    if (this.warnings.length < MOST_RESTARTS && this.warmUp(subject, time, BRIEF_WARM_UP)) {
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
