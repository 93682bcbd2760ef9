import { InputError, type Warning, warning } from '../base/problem';
import { listNames, text } from '../base/text';
import { EPSILON_SECONDS, indexAtOrBefore } from '../base/time';
import { readAsset } from '../formats/table';
import { resolveMorphs } from '../rig/morphs';
import { createPose } from '../rig/pose';
import { createWorld, updateWorld, type World, worldMatrix } from '../rig/world';
import { boneLabel } from './losses';
import type { Deviation } from './options';
import { nodeError } from './pose-error';
import { FRAMES_PER_REPORT, type OnProgress, stepOf } from './progress';
import { reimport, replay } from './reimport';
import type { Approximation, Coverage, ExportSegment, WriteRequest, WriteResult } from './writer';

interface ReadBack {
  /** The worst bone and the worst morph of each segment that has any. */
  bones: Deviation[];
  morphs: Deviation[];
  warnings: Warning[];
}

/** What rounding may add to the tolerance. */
const ROUNDING_METRES = 1e-4;

/**
 * Imports written files onto the model as a user would, and compares every frame with the segments.
 * The writer only says what to compare. Sharing its code could hide its faults.
 */
export async function readBack(
  { files, clipFiles, coverage }: Pick<WriteResult, 'files' | 'clipFiles' | 'coverage'>,
  request: Pick<WriteRequest, 'model' | 'segments' | 'toleranceMetres' | 'onProgress'>,
): Promise<ReadBack> {
  const { model, segments, toleranceMetres, onProgress } = request;
  const found: ReadBack = { bones: [], morphs: [], warnings: [] };
  onProgress(0);
  // A file of the character alone has no frames to compare, but it has to open.
  for (const { name, bytes } of files.filter((file) => clipFiles?.includes(file) === false))
    await readAsset(bytes, name).catch(refuse);
  const only =
    !clipFiles && files.length === 1 ? await reimport(files[0]).catch(refuse) : undefined;
  for (const [index, segment] of segments.entries()) {
    onProgress(index / segments.length);
    const comparison = createComparison(
      segment,
      coverage[index],
      stepOf(onProgress, index, segments.length),
    );
    const parts = clipFiles ? [clipFiles[index]] : files;
    // Each part is read and let go in turn. It starts on the last frame of the one before.
    let start = 0;
    for (const part of parts) {
      const play = async () => replay(only ?? (await reimport(part)), clipFiles ? 0 : index, model);
      const { poseAt, durationSeconds } = await play().catch(refuse);
      comparison.add(poseAt, start, part === parts.at(-1) ? Infinity : start + durationSeconds);
      start += durationSeconds;
    }
    const { bones, morphs } = comparison.worstFirst();
    found.bones.push(...bones.slice(0, 1));
    found.morphs.push(...morphs.slice(0, 1));
    found.warnings.push(...explain(bones, coverage[index], toleranceMetres));
  }
  return found;
}

function refuse(error: unknown): never {
  if (!(error instanceof InputError)) throw error;
  const why = text`It could not be read back, so it was not exported. ${error.problem.text}`;
  throw new InputError('read-back-failed', why, error.problem.file);
}

/** The errors so far of the bones and morphs that a format claims to store. */
interface Comparison {
  /** Compares the frames from `start` to `end` with a clip that starts at `start`. */
  add(play: ExportSegment['poseAt'], start: number, end: number): void;
  worstFirst(): { bones: Deviation[]; morphs: Deviation[] };
}

function createComparison(
  segment: ExportSegment,
  coverage: Coverage,
  onProgress: OnProgress,
): Comparison {
  const { rig, times, name: clip } = segment;
  const flawless = (target: number, name: string): Deviation => ({
    target,
    name,
    clip,
    error: 0,
    frame: 0,
  });
  const bones = coverage.bones.map((node) => flawless(node, boneLabel(rig, node)));
  const morphs = coverage.morphs.map((morph) => flawless(morph, rig.morphs[morph].name));
  const [pose, replayed] = [createPose(rig), createPose(rig)];
  const [exact, actual] = [createWorld(rig), createWorld(rig)];
  const [shown, replayedShown] = [pose.morphs.slice(), replayed.morphs.slice()];
  const followRoot = createRootFollower(segment, coverage);
  function compare(play: ExportSegment['poseAt'], start: number, frame: number): void {
    if (frame % FRAMES_PER_REPORT === 0) onProgress(frame / times.length);
    segment.poseAt(pose, times[frame]);
    play(replayed, Math.max(0, times[frame] - start));
    updateWorld(exact, rig, pose);
    updateWorld(actual, rig, replayed);
    followRoot(exact, times[frame]);
    for (const bone of bones) keepWorst(bone, 1000 * nodeError(exact, actual, bone.target), frame);
    resolveMorphs(shown, rig, pose.morphs);
    resolveMorphs(replayedShown, rig, replayed.morphs);
    for (const morph of morphs)
      keepWorst(morph, Math.abs(shown[morph.target] - replayedShown[morph.target]), frame);
  }
  const byError = (a: Deviation, b: Deviation): number => b.error - a.error || 0;
  return {
    add(play, start, end) {
      const [first, last] = [start, end].map((at) => indexAtOrBefore(times, at + EPSILON_SECONDS));
      for (let frame = first; frame <= last; frame++) compare(play, start, frame);
    },
    worstFirst: () => ({ bones: bones.toSorted(byError), morphs: morphs.toSorted(byError) }),
  };
}

/**
 * Returns a function that puts a root bone where its root motion says, in a world of the preview,
 * along with the helper bones that go with it. The body is left as the preview has it.
 */
function createRootFollower(
  { rig, rootMotion }: ExportSegment,
  { rooted }: Coverage,
): (world: World, time: number) => void {
  if (!rootMotion || !rooted) return () => {};
  const rest = createWorld(rig);
  const isOwn = rooted.root < rig.nodes.length;
  const nodes = rooted.nodes.filter((node) => node < rig.nodes.length);
  return (world, time) => {
    const move = rootMotion.moveAt(time);
    if (isOwn)
      move
        .multiply(worldMatrix(rest, rooted.root))
        .multiply(worldMatrix(world, rooted.root).invert());
    for (const node of nodes)
      worldMatrix(world, node)
        .premultiply(move)
        .toArray(world.matrices, 16 * node);
  };
}

/** Keeps the larger error. NaN counts as infinite. */
function keepWorst(worst: Deviation, error: number, frame: number): void {
  if (error <= worst.error) return;
  worst.error = Number.isNaN(error) ? Number.POSITIVE_INFINITY : error;
  worst.frame = frame;
}

/** Warns of the bones that are out of tolerance, with the format's reason if it has one. */
function explain(bones: Deviation[], coverage: Coverage, toleranceMetres: number): Warning[] {
  const { approximations = [], allowedMetres = ROUNDING_METRES } = coverage;
  const past = (metres: number): Deviation[] =>
    bones.filter(({ error }) => error > 1000 * (toleranceMetres + metres));
  const reasonFor = ({ target }: Deviation): Approximation | undefined =>
    approximations.find((each) => each.bones.includes(target));
  const warnings = approximations.flatMap((reason) => {
    const off = past(ROUNDING_METRES).filter((bone) => reasonFor(bone) === reason);
    if (off.length === 0) return [];
    const names = listNames(off.map(({ name }) => name));
    return [warning(reason.code, reason.describe(names, off[0].error.toFixed(1)))];
  });
  const other = past(allowedMetres).find((bone) => !reasonFor(bone));
  if (!other) return warnings;
  const { clip, name, error, frame } = other;
  const what = text`The clip "${clip}" does not play as the preview does: ${name} is ${error.toFixed(2)} mm off at frame ${frame}.`;
  return [...warnings, warning('read-back-differs', what)];
}
