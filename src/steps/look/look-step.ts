import { Quaternion, type Vector3 } from 'three';
import type { Eyes } from '../../rig/face/eyes';
import { lerp } from '../../rig/math';
import { copyPose, createPose, type Pose } from '../../rig/pose';
import type { Rig } from '../../rig/rig';
import { createWorld, updateWorld, type World } from '../../rig/world';
import type { KeyedChannels, PoseAt, PoseStep } from '../step';
import { inSequence, type Sequenced, type Timed, weightsAt } from '../timed';
import { type Angles, HeadAimer } from './aim';

/** Where to look, in the character's world space. Between two points, the weights add up to 1. */
export interface Sight {
  /** Whether it is on the character itself, and so needs `world` to be up to date. */
  isOwn?: boolean;
  pointsAt(time: number, world: World): [point: Vector3, weight: number][];
}

export interface PlannedLook extends Timed {
  sight: Sight;
  /** The share of the turn that neck and head take. */
  head: number;
}

export interface LookContext {
  rig: Rig;
  head: number;
  eyes: Eyes;
  /** Shows a body as it will be seen. */
  finish: PoseAt;
  /** Which it turns. */
  moves: 'head' | 'eyes' | 'both';
}

/** Turns the neck, the head and the eyes to what the character looks at. */
export class LookStep implements PoseStep {
  readonly phase = 'body';
  readonly followsTargets = true;
  private readonly sequence: Sequenced<PlannedLook>[];
  private readonly aimer: HeadAimer;
  private readonly finished: Pose;
  private readonly world: World;

  constructor(
    private readonly context: LookContext,
    looks: readonly PlannedLook[],
  ) {
    const { rig, head, eyes } = context;
    this.sequence = inSequence(looks);
    this.aimer = new HeadAimer(rig, head, eyes.mostRadians);
    this.finished = createPose(rig);
    this.world = createWorld(rig);
  }

  apply(pose: Pose, time: number): void {
    const looks = weightsAt(this.sequence, time);
    if (looks.length === 0) return;
    const { aimer, context } = this;
    if (looks.some(([{ sight }]) => sight.isOwn)) this.readBody(pose, time);
    aimer.read(pose);
    const [head, gaze]: Angles[] = [
      [0, 0],
      [0, 0],
    ];
    let total = 0;
    for (const [look, lookWeight] of looks) {
      for (const [point, pointWeight] of look.sight.pointsAt(time, this.world)) {
        const aim = aimer.aim(pose, point, context.moves === 'eyes' ? 0 : look.head);
        const weight = lookWeight * pointWeight * aim.strength;
        for (const axis of [0, 1]) {
          head[axis] += weight * aim.head[axis];
          gaze[axis] += weight * aim.gaze[axis];
        }
        total += weight;
      }
    }
    aimer.turn(pose, head);
    if (total > 0 && this.movesEyes) this.turnEyes(pose, [gaze[0] / total, gaze[1] / total], total);
  }

  markKeyed({ rotation, gaze }: KeyedChannels): void {
    const { rig, eyes } = this.context;
    if (this.sequence.some(({ head }) => head > 0))
      for (const node of this.aimer.joints) rotation[node] = 1;
    if (!this.movesEyes) return;
    if (rig.vrm) gaze[0] = 1;
    for (const { node } of eyes.bones) rotation[node] = 1;
  }

  private get movesEyes(): boolean {
    return this.context.moves !== 'head' && this.context.eyes.mostRadians > 0;
  }

  private readBody(pose: Pose, time: number): void {
    copyPose(this.finished, pose);
    this.context.finish(this.finished, time);
    updateWorld(this.world, this.context.rig, this.finished);
  }

  private turnEyes({ gaze, rotations }: Pose, to: Angles, weight: number): void {
    const { rig, eyes } = this.context;
    if (rig.vrm) gaze.set(to.map((radians, axis) => lerp(gaze[axis], radians, weight)));
    for (const { node, rotationFor } of eyes.bones) {
      const posed = new Quaternion().fromArray(rotations, 4 * node);
      posed.slerp(rotationFor(...to), weight).toArray(rotations, 4 * node);
    }
  }
}
