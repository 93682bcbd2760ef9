import { LIMITS } from '../base/limits';
import { InputError } from '../base/problem';
import { text } from '../base/text';
import { createTrackNamer, type NamedTrack, type TrackNamer } from '../formats/json/track-names';
import { takeInventory } from '../physics/inventory';
import { makeKeyframes } from './keyframes';
import { createSegment, type PoseSource } from './segment';
import type { ExportPlan } from './size';
import type { ExportModel, ExportSegment } from './writer';

/** A long clip's size is estimated from this many stretches, of this many frames each. */
const STRETCHES = 16;
const STRETCH_FRAMES = 48;

/** With a tolerance the estimate is rough, and only what is clearly too large is refused by it. */
const DOUBT = 1.25;

/** Refuses a JSON that would hold more numbers than the reader takes, from a sample of its frames. */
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
      if (frames < 4 * STRETCHES * STRETCH_FRAMES) continue;
      nameTracks ??= await createTrackNamer(model, []);
      const segments = stretchesOf(
        createSegment(source, { ...range, root: 'hips', recentre: false }, timing),
      );
      const request = { model, segments, toleranceMetres, onProgress() {} };
      const tracks = makeKeyframes(request, { expressions: true }).clips.flatMap(nameTracks);
      // Each end of a stretch is a key, which it need not be in the whole.
      values += (frames * countValues(tracks, 2)) / (STRETCHES * (STRETCH_FRAMES - 2));
    }
  }
  if (values > (toleranceMetres > 0 ? DOUBT : 1) * LIMITS.values) throw tooManyValues(values);
}

/** Refuses tracks that hold more numbers than the reader takes. */
export function checkValues(tracks: NamedTrack[]): void {
  const values = countValues(tracks, 0);
  if (values > LIMITS.values) throw tooManyValues(values);
}

function countValues(tracks: NamedTrack[], keysLeftOut: number): number {
  const count = ({ times, values }: NamedTrack): number =>
    (1 + values.length / times.length) * Math.max(0, times.length - keysLeftOut);
  return tracks.reduce((sum, track) => sum + count(track), 0);
}

function tooManyValues(values: number): InputError {
  return new InputError(
    'limit',
    text`The JSON would hold about ${Math.ceil(values / 1e6)} million numbers, and the limit is ${LIMITS.values / 1e6} million. Export a GLB, raise the tolerance, or export a shorter range.`,
  );
}

/** The evaluator with a track for each bone that physics will move. */
function withHairKeyed(evaluator: ExportPlan['evaluator']): PoseSource {
  if (!('compiled' in evaluator) || !evaluator.compiled.physics.enabled) return evaluator;
  const { rig, keyed, compiled } = evaluator;
  const { nodes, moves } = takeInventory(rig, compiled.physics.chains).bones;
  const [rotation, position] = [keyed.rotation.slice(), keyed.position.slice()];
  for (const [i, node] of nodes.entries()) {
    rotation[node] = 1;
    position[node] ||= moves[i];
  }
  return { ...evaluator, keyed: { ...keyed, rotation, position } };
}

function stretchesOf(segment: ExportSegment): ExportSegment[] {
  const times = segment.times.subarray(0, STRETCH_FRAMES);
  const durationSeconds = times[STRETCH_FRAMES - 1];
  return Array.from({ length: STRETCHES }, (_, n): ExportSegment => {
    const start = (n * segment.durationSeconds) / STRETCHES;
    return {
      ...segment,
      times,
      durationSeconds,
      poseAt: (out, time) => segment.poseAt(out, start + time),
    };
  });
}
