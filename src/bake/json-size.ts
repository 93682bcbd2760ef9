import { LIMITS } from '../base/limits';
import { InputError } from '../base/problem';
import { text } from '../base/text';
import { createTrackNamer, type NamedTrack, type TrackNamer } from '../formats/json/track-names';
import { takeInventory } from '../physics/inventory';
import { makeKeyframes } from './keyframes';
import type { Plan } from './size';
import { type Actor, createTake } from './take';
import type { ExportModel, Take } from './writer';

/** A long clip's size is estimated from this many stretches, of this many frames each. */
const STRETCHES = 16;
const STRETCH_FRAMES = 48;

/** With a tolerance the estimate is rough, and only what is clearly too large is refused by it. */
const DOUBT = 1.25;

/** Refuses a JSON that would hold more numbers than the reader takes, from a sample of its frames. */
export async function checkJsonSize(
  model: ExportModel,
  plans: Plan[],
  toleranceMetres: number,
  physics: boolean,
): Promise<void> {
  let values = 0;
  let nameTracks: TrackNamer | undefined;
  for (const { evaluator, cuts, timing } of plans) {
    const actor = physics ? withHairKeyed(evaluator) : evaluator;
    for (const cut of cuts) {
      const frames = (cut.end - cut.start) * timing.fps;
      if (frames < 4 * STRETCHES * STRETCH_FRAMES) continue;
      nameTracks ??= await createTrackNamer(model, []);
      const takes = stretchesOf(
        createTake(actor, { ...cut, root: 'hips', recentre: false }, timing),
      );
      const request = { model, takes, toleranceMetres, onProgress() {} };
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
function withHairKeyed(evaluator: Plan['evaluator']): Actor {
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

function stretchesOf(take: Take): Take[] {
  const times = take.times.subarray(0, STRETCH_FRAMES);
  const durationSeconds = times[STRETCH_FRAMES - 1];
  return Array.from({ length: STRETCHES }, (_, n): Take => {
    const start = (n * take.durationSeconds) / STRETCHES;
    return {
      ...take,
      times,
      durationSeconds,
      poseAt: (out, time) => take.poseAt(out, start + time),
    };
  });
}
