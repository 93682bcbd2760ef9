import { resolveMorphs } from '../core/morphs';
import { createPose } from '../core/pose';
import { InputError, type Warning, warning } from '../core/problem';
import { text } from '../core/text';
import { createWorld, updateWorld } from '../core/world';
import type { Asset } from '../formats/asset';
import { readAsset } from '../formats/table';
import { createAligner } from './align';
import { boneLabel } from './carried';
import type { Deviation } from './options';
import { nodeError } from './pose-error';
import { FRAMES_PER_REPORT, type OnProgress, stepOf } from './progress';
import type { BakedFile, Replay, Take, Written } from './writer';

export interface ReadBack {
  /** One of each for every take that has any. */
  bones: Deviation[];
  morphs: Deviation[];
  warnings: Warning[];
}

/** What rounding may add to the tolerance. */
const ROUNDING_METRES = 1e-4;

/** Reads written files as if a user had dropped them, and compares every frame with the takes. */
export async function readBack(
  written: Written,
  takes: Take[],
  toleranceMetres: number,
  onProgress: OnProgress,
): Promise<ReadBack> {
  const assets = await Promise.all(written.files.map(readOwnFile));
  const found: ReadBack = { bones: [], morphs: [], warnings: [] };
  for (const [index, take] of takes.entries()) {
    const replay = await written.replay(assets, index);
    const { bone, morph } = compare(take, replay, stepOf(onProgress, index, takes.length));
    if (morph) found.morphs.push(morph);
    if (!bone) continue;
    found.bones.push(bone);
    if (bone.error <= 1000 * (toleranceMetres + (replay.allowedMetres ?? ROUNDING_METRES)))
      continue;
    found.warnings.push(
      warning(
        'read-back-differs',
        text`The clip "${take.name}" does not play as the preview does: ${bone.name} is ${bone.error.toFixed(2)} mm off at frame ${bone.frame}.`,
      ),
    );
  }
  return found;
}

async function readOwnFile({ name, bytes }: BakedFile): Promise<Asset> {
  try {
    return await readAsset(bytes, name);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const why = text`It could not be read back, so it was not exported. ${error.problem.text}`;
    throw new InputError('read-back-failed', why, name);
  }
}

function compare(
  take: Take,
  replay: Replay,
  onProgress: OnProgress,
): { bone?: Deviation; morph?: Deviation } {
  const { rig, times } = take;
  const [pose, replayed] = [createPose(rig), createPose(replay.rig)];
  const [exact, actual] = [createWorld(rig), createWorld(replay.rig)];
  const [shown, replayedShown] = [pose.morphs.slice(), replayed.morphs.slice()];
  const align = createAligner(rig, replay);
  const [bone, morph] = [new Worst(), new Worst()];
  for (let frame = 0; frame < times.length; frame++) {
    if (frame % FRAMES_PER_REPORT === 0) onProgress(frame / times.length);
    take.poseAt(pose, times[frame]);
    replay.poseAt(replayed, times[frame]);
    updateWorld(exact, rig, pose);
    updateWorld(actual, replay.rig, replayed);
    const aligned = align(actual);
    for (const [own] of replay.bones) bone.offer(nodeError(exact, aligned, own), own, frame);
    resolveMorphs(shown, rig, pose.morphs);
    resolveMorphs(replayedShown, replay.rig, replayed.morphs);
    for (const [own, other] of replay.morphs) {
      morph.offer(Math.abs(shown[own] - replayedShown[other]), own, frame);
    }
  }
  return {
    bone: bone.describe(take.name, (node) => boneLabel(rig, node), 1000),
    morph: morph.describe(take.name, (index) => rig.morphs[index].name, 1),
  };
}

class Worst {
  private error = -1;
  private target = -1;
  private frame = 0;

  /** What is not a number is the worst there can be. */
  offer(error: number, target: number, frame: number): void {
    const size = Number.isNaN(error) ? Infinity : error;
    if (size > this.error) [this.error, this.target, this.frame] = [size, target, frame];
  }

  describe(clip: string, nameOf: (target: number) => string, unit: number): Deviation | undefined {
    const { error, target, frame } = this;
    return target < 0 ? undefined : { error: unit * error, name: nameOf(target), frame, clip };
  }
}
