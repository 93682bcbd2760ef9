import { BALL, type FootPart, type Leg, type Legs } from '../rig/legs';
import { rotateVec3 } from '../rig/math';
import { copyPose, createPose, type Pose } from '../rig/pose';
import { chainsTo, type Rig } from '../rig/rig';
import { createWorld, updateWorld, type World } from '../rig/world';
import { createDeformer, deformOrder } from './mmd/deform';

/** Finds the legs of a blended pose in world space. It allocates nothing once it is made. */
export class LegReader {
  /** Up to date for the legs and all that they hang from. */
  readonly world: World;
  /** The nodes that it reads. */
  readonly chain: number[];
  private readonly finish?: (pose: Pose) => Pose;

  constructor(
    readonly rig: Rig,
    readonly legs: Legs,
  ) {
    this.world = createWorld(rig);
    this.chain = chainsTo(
      rig,
      legs.both.flatMap(({ knee, ankle }) => [knee, ankle]),
    );
    // MMD legs may hang from append bones, such as 腰キャンセル, which a blended pose has yet to apply.
    const bones = rig.mmd?.bones ?? [];
    const appended = deformOrder(bones).filter((n) => bones[n].append && this.chain.includes(n));
    if (appended.length === 0) return;
    const deformer = createDeformer(rig);
    const finished = createPose(rig);
    this.finish = (pose) => {
      copyPose(finished, pose);
      deformer.applyBoneMorphs(finished);
      for (const node of appended) deformer.applyAppend(finished, node);
      return finished;
    };
  }

  read(pose: Pose): void {
    updateWorld(this.world, this.rig, this.finish?.(pose) ?? pose, this.chain);
  }

  /** Writes where a part of a foot is, in the pose that was last read. */
  point(out: Float64Array, o: number, { ankle, toBall }: Leg, part: FootPart): void {
    const { matrices, rotations } = this.world;
    if (part === BALL) rotateVec3(out, o, rotations, 4 * ankle, toBall, 0);
    else out.fill(0, o, o + 3);
    for (let k = 0; k < 3; k++) out[o + k] += matrices[16 * ankle + 12 + k];
  }
}
