import { LIMITS } from '../base/limits';
import { InputError } from '../base/problem';
import { text } from '../base/text';
import { createTrackNamer, type TrackNamer } from '../formats/json/track-names';
import type { NamedTrack } from '../formats/json/write';
import { createFrame } from '../physics/frame';
import { takeInventory } from '../physics/inventory';
import { physicsStep } from '../physics/step';
import { withStep } from '../runtime/evaluator';
import { makeKeyframes } from './keyframes';
import { createSegment, type ExportPlan, type PoseSource } from './segment';
import type { ExportModel, ExportSegment } from './writer';

/** A long clip's size is estimated from this many excerpts, of this many frames each. */
const EXCERPTS = 16;
const EXCERPT_FRAMES = 48;

/** With key reduction the estimate is rough, so it must exceed the limit by this factor. */
const ESTIMATE_MARGIN = 1.25;

const AS_PLAYED = { root: 'hips', recentre: false, keepHeading: true } as const;

/** Refuses a JSON with more numbers than our reader accepts, judging by a sample of its frames. */
export async function checkJsonSize(
  model: ExportModel,
  plans: ExportPlan[],
  toleranceMetres: number,
  physics: boolean,
): Promise<void> {
  let values = 0;
  let nameTracks: TrackNamer | undefined;
  for (const { evaluator, ranges, timing } of plans) {
    const source = physics ? withHairKeyed(evaluator) : evaluator;
    for (const range of ranges) {
      const frames = (range.end - range.start) * timing.fps;
      if (frames < 4 * EXCERPTS * EXCERPT_FRAMES) continue;
      nameTracks ??= await createTrackNamer(model, []);
      const segments = excerptsOf(
        createSegment({ evaluator: source, timing }, { ...range, ...AS_PLAYED }),
      );
      const request = { model, segments, toleranceMetres, options: {}, onProgress() {} };
      const tracks = makeKeyframes(request, { expressions: true }).clips.flatMap(nameTracks);
      // An excerpt always has a key at each end, which the whole clip need not have.
      values += (frames * countValues(tracks, 2)) / (EXCERPTS * (EXCERPT_FRAMES - 2));
    }
  }
  if (values > (toleranceMetres > 0 ? ESTIMATE_MARGIN : 1) * LIMITS.keyValues)
    throw tooManyValues(values);
}

/** Refuses tracks that hold more numbers than our reader accepts. */
export function checkValues(tracks: NamedTrack[]): void {
  const values = countValues(tracks, 0);
  if (values > LIMITS.keyValues) throw tooManyValues(values);
}

function countValues(tracks: NamedTrack[], keysLeftOut: number): number {
  const count = ({ times, values }: NamedTrack): number =>
    (1 + values.length / times.length) * Math.max(0, times.length - keysLeftOut);
  return tracks.reduce((sum, track) => sum + count(track), 0);
}

function tooManyValues(values: number): InputError {
  return new InputError(
    'limit',
    text`The JSON would hold about ${Math.ceil(values / 1e6)} million numbers, and the limit is ${LIMITS.keyValues / 1e6} million. Export a GLB, raise the tolerance, or export a shorter range.`,
  );
}

/** The evaluator with every bone that physics will move marked as keyed. */
function withHairKeyed(evaluator: ExportPlan['evaluator']): PoseSource {
  if (!('compiled' in evaluator) || !evaluator.compiled.settings.physics) return evaluator;
  const { bones } = takeInventory(evaluator.rig, evaluator.compiled.settings.springs);
  const idle = createFrame(bones);
  return withStep(
    evaluator,
    physicsStep(bones, () => idle),
  );
}

function excerptsOf(segment: ExportSegment): ExportSegment[] {
  const times = segment.times.subarray(0, EXCERPT_FRAMES);
  const durationSeconds = times[EXCERPT_FRAMES - 1];
  return Array.from({ length: EXCERPTS }, (_, n): ExportSegment => {
    const start = (n * segment.durationSeconds) / EXCERPTS;
    return {
      ...segment,
      times,
      durationSeconds,
      metadata: () => ({ loop: false, speed: 0, turnRate: 0, events: [] }),
      poseAt: (out, time) => segment.poseAt(out, start + time),
    };
  });
}
