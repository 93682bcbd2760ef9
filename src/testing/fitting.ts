import { Vector3 } from 'three';
import { folderHost } from '../cli/files';
import { createPose, type Pose } from '../rig/pose';
import { type Role, roleEntries, type Side } from '../rig/roles';
import { createWorld, worldPosition } from '../rig/world';
import type { Evaluator } from '../runtime/evaluator';
import { createLibrary } from '../runtime/library';
import { loadCharacter } from '../runtime/load';
import { corpusPath } from './corpus';
import { type LayersFile, projectOf } from './library';
import { type MeshJudge, meshJudge } from './mesh-judge';
import { BUILDS, skinnedBody } from './skinned-bodies';

/** Plays the corpus's motions on its characters and on bodies made in code, and measures the mesh. */

export interface Motion {
  file: string;
  clip?: string;
}

export const GODETTE = 'models/godette/Godette_vrm_v4.vrm';
export const GENE = 'models/gene/Gene_light.pmx';
export const LIBRARY = 'models/quaternius-ual/AnimationLibrary_Godot_Standard.gltf';
export const IDLE: Motion = { file: 'motions/vrma/idle_loop.vrma' };
export const AIM: Motion = { file: LIBRARY, clip: 'Pistol_Aim_Neutral' };
export const CLAP: Motion = { file: 'motions/json/emote-clap-animation.json' };

const RATE = 30;

const isBuild = (path: string): path is keyof typeof BUILDS => Object.hasOwn(BUILDS, path);
const corpus = folderHost(corpusPath(''));
const library = createLibrary({
  ...corpus,
  readFile: async (path) => (isBuild(path) ? skinnedBody(path) : corpus.readFile(path)),
});
const judges = new Map<string, MeshJudge>();

/** `model` is a corpus path or the name of a build. The last strip of each layer holds its end. */
export async function playOn(model: string, layers: LayersFile = []): Promise<MeasuredPlay> {
  const held = layers.map((layer) => ({
    ...layer,
    strips: layer.strips?.map((strip, i, all) => ({ clamp: i === all.length - 1, ...strip })),
  }));
  const loaded = await loadCharacter(library, projectOf(model, held, { kasane: 2 }), 0, 0);
  const judge = judges.get(model) ?? (await meshJudge(loaded.model));
  judges.set(model, judge);
  return new MeasuredPlay(loaded.evaluator, judge);
}

export class MeasuredPlay {
  /** Every frame past any calibration pose, and on each the place of every role's joint. */
  private readonly poses: Pose[] = [];
  private readonly joints: Vector3[][];

  constructor(
    readonly evaluator: Evaluator,
    readonly judge: MeshJudge,
  ) {
    const { rig, durationSeconds, compiled } = evaluator;
    const start = compiled.layers[0].strips[0].clip.calibrationSeconds ?? 0;
    for (let frame = Math.ceil(start * RATE); frame <= durationSeconds * RATE; frame++) {
      this.poses.push(this.poseAt(frame / RATE));
    }
    this.joints = this.poses.map((pose) => {
      const world = createWorld(rig, pose);
      return roleEntries(rig.roles).map(([, node]) => worldPosition(world, node));
    });
  }

  poseAt(time: number): Pose {
    const pose = createPose(this.evaluator.rig);
    this.evaluator.poseAt(pose, time);
    return pose;
  }

  /** The mean share of the forearms and hands that is inside the body, over some of the frames. */
  shareInside(frames = 8): number {
    const shares = this.some(frames).map((pose) => this.judge.armsInside(pose).share);
    return shares.reduce((sum, share) => sum + share, 0) / shares.length;
  }

  /** The height of the lowest flesh on each frame. */
  lowest(): number[] {
    return this.poses.map((pose) => Math.min(...Object.values(this.judge.lowest(pose))));
  }

  /** The gap between the hands' meshes when the wrists are nearest. */
  handGap(): number {
    const apart = this.joints.map((at) =>
      at[this.wrist('left')].distanceTo(at[this.wrist('right')]),
    );
    return this.judge.handGap(this.poses[apart.indexOf(Math.min(...apart))]);
  }

  /** The least that the left wrist is to the left of the right one, for a body that faces +Z. */
  wristsApart(): number {
    const [left, right] = [this.wrist('left'), this.wrist('right')];
    return Math.min(...this.joints.map((at) => at[left].x - at[right].x));
  }

  /** The furthest that any joint is from where it is in `other`. */
  distanceFrom(other: MeasuredPlay): number {
    const apart = this.joints.map((at, frame) =>
      Math.max(...at.map((joint, i) => joint.distanceTo(other.joints[frame][i]))),
    );
    return Math.max(...apart);
  }

  /** The most that a joint's peak acceleration has grown, where 1 is 30% or 2 m/s², whichever is more. */
  joltOver(plain: MeasuredPlay): number {
    const before = plain.peakAccelerations();
    const growth = this.peakAccelerations().map(
      (peak, i) => (peak - before[i]) / Math.max(2, 0.3 * before[i]),
    );
    return Math.max(...growth);
  }

  /** The furthest that a joint is at the end from where it is at the start. */
  seam(): number {
    const { rig, durationSeconds } = this.evaluator;
    const [first, last] = [0, durationSeconds].map((time) => createWorld(rig, this.poseAt(time)));
    const apart = (node: number): number =>
      worldPosition(first, node).distanceTo(worldPosition(last, node));
    return Math.max(...Object.values(rig.roles).map(apart));
  }

  private peakAccelerations(): number[] {
    const { joints } = this;
    const change = new Vector3();
    return joints[0].map((_, i) =>
      joints.slice(2).reduce((peak, next, frame) => {
        change.addVectors(joints[frame][i], next[i]).addScaledVector(joints[frame + 1][i], -2);
        return Math.max(peak, change.length() * RATE ** 2);
      }, 0),
    );
  }

  private some(count: number): Pose[] {
    const { poses } = this;
    return Array.from(
      { length: count },
      (_, i) => poses[Math.floor(((i + 0.5) * poses.length) / count)],
    );
  }

  /** A rig with no hand bone has only its knuckles to go by. */
  private wrist(side: Side): number {
    const roles = roleEntries(this.evaluator.rig.roles).map(([each]) => each);
    const role: Role = roles.includes(`${side}Hand`) ? `${side}Hand` : `${side}MiddleProximal`;
    return roles.indexOf(role);
  }
}
