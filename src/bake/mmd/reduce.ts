import { createPose } from '../../rig/pose';
import { createWorld, updateWorld, type World } from '../../rig/world';
import { INTERPOLATIONS } from '../interpolation';
import { type KeyFaults, refineKeys } from '../key-selection';
import { nodeDistance, nodeError, SHELL_METRES } from '../pose-error';
import { type OnProgress, within } from '../progress';
import { reachOfNodes } from '../reduce';
import { BoneKeys, type BoneTolerance } from './bone-keys';
import { createPlayback } from './playback';
import type { PreparedSamples } from './prepare';

/** Float32 rounding. A key that linear interpolation reproduces this closely is redundant. */
export const ROUNDING: BoneTolerance = { units: 1e-5, radians: 1e-6, isCurved: false };

/** The share of the tolerance for one bone in the first pass, which fits each bone alone. */
const OWN_SHARE = 0.6;
/** Leaves room for a player that works in float32. */
const SAFE_SHARE = 0.97;
/** The least share left for key reduction, however much the format's own error has used. */
const LEAST_SHARE = 0.2;

export interface FittedBones {
  /** By node. */
  bones: BoneKeys[];
  /** Gives every bone a key on each of `frames`, and any more that the tolerance then needs. */
  cut(frames: number[], onProgress: OnProgress): void;
}

/**
 * Chooses each bone's keys and curves, so that on every frame every point 3 cm from a joint of the
 * character stays within `toleranceMetres`, with append and IK applied as MMD applies them, and
 * under each of `INTERPOLATIONS`.
 *
 * Each bone is first fitted alone. Whole poses are then compared, and wherever a joint is out of
 * tolerance, the bone that contributes most gets another key. That repeats until no frame fails.
 */
export function chooseBoneKeys(
  samples: PreparedSamples,
  toleranceMetres: number,
  onProgress: OnProgress,
): FittedBones {
  const { rig, view, frames } = samples;
  const boneTracks = [...samples.boneTracks.values()].sort((a, b) => a.node - b.node);
  const rest = createWorld(rig);
  const reaches = reachOfNodes(rig, rest);
  const metres = OWN_SHARE * toleranceMetres;
  const fitting = within(onProgress, 0, 0.6);
  const bones = boneTracks.map((boneTrack, i) => {
    fitting(i / boneTracks.length);
    return new BoneKeys(boneTrack, {
      units: Math.max(ROUNDING.units, metres / (view.size * rig.space.metresPerUnit)),
      radians: Math.max(
        ROUNDING.radians,
        metres / (view.size * reaches[boneTrack.node] + SHELL_METRES),
      ),
      isCurved: toleranceMetres > 0,
    });
  });
  const findFaults = toleranceMetres > 0 && createChecker(samples, bones, rest, toleranceMetres);
  const refine = (report: OnProgress): void => {
    if (findFaults) refineKeys(frames, findFaults, report);
  };
  refine(within(onProgress, 0.6, 1));
  return {
    bones,
    cut(cuts, report) {
      for (const bone of bones) for (const frame of cuts) bone.cut(frame);
      refine(report);
    },
  };
}

interface ErrorSource {
  bone: BoneKeys;
  /** How many metres the joint moves for each radian of this bone's error. */
  lever: number;
}

/** Returns a function that finds, for a frame, the bones that put joints out of tolerance. */
function createChecker(
  samples: PreparedSamples,
  bones: BoneKeys[],
  rest: World,
  toleranceMetres: number,
): (frame: number) => KeyFaults {
  const { view, lossMetres } = samples;
  const playback = createPlayback(samples);
  const unit = view.size * samples.rig.space.metresPerUnit;
  const errorSources = view.sources.map((source) => {
    const inputs = playback.influences(source);
    return bones
      .filter(({ boneTrack }) => inputs.has(boneTrack.node))
      .map((bone): ErrorSource => {
        const away = view.size * nodeDistance(rest, bone.boneTrack.node, rest, source);
        return { bone, lever: away + SHELL_METRES };
      });
  });
  const limits = lossMetres.map((loss) =>
    Math.max(SAFE_SHARE * toleranceMetres - loss, LEAST_SHARE * toleranceMetres),
  );
  const boneTracks = bones.map((bone) => bone.boneTrack);
  const ways = INTERPOLATIONS.map((_, way) => bones.map((bone) => bone.played[way]));
  const pose = createPose(view.rig);
  const [exact, actual] = [createWorld(view.rig), createWorld(view.rig)];

  function blame(blamed: KeyFaults, node: number, frame: number): void {
    let worst: [BoneKeys, Float32Array] | undefined;
    let most = 0;
    for (const { bone, lever } of errorSources[node]) {
      const turned = lever * bone.errors.rotation[frame];
      const moved = unit * (bone.errors.position[frame] ?? 0);
      if (turned + moved <= most) continue;
      most = turned + moved;
      worst = [bone, moved > turned ? bone.errors.position : bone.errors.rotation];
    }
    if (worst) blamed.set(...worst);
  }

  return (frame) => {
    playback.play(pose, boneTracks, frame);
    updateWorld(exact, view.rig, pose);
    const blamed: KeyFaults = new Map();
    for (const bone of bones) bone.seek(frame);
    for (const played of ways) {
      playback.play(pose, played, frame);
      updateWorld(actual, view.rig, pose);
      for (const node of view.rig.order)
        if (nodeError(exact, actual, node) > limits[node]) blame(blamed, node, frame);
    }
    return blamed;
  };
}
