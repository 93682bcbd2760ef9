import type { Remote } from 'comlink';
import { findStrip } from '../../../project/edits/find';
import { updateMedia } from '../../../project/edits/media';
import { stripsBefore } from '../../../project/edits/medley';
import { onStage, setPlace } from '../../../project/edits/place';
import type { Project, Strip } from '../../../project/schema';
import { byStart } from '../../../project/spans';
import type { Engine } from '../../../workers/engine';

/**
 * Places the numbers that a drop has added to a medley, or given a camera. Each starts where the
 * dancer stands, on the height and heading of the one before, and takes its camera with it.
 */
export async function placeNumbers(
  engine: Remote<Engine>,
  before: Project,
  arranged: Project,
  index: number,
): Promise<Project> {
  const character = arranged.characters[index];
  const strips = character.layers.at(0)?.strips ?? [];
  const isNew = ({ id, root }: Strip): boolean =>
    root === 'authored' && findStrip(before, id)?.strip.root !== 'authored';

  let project = arranged;
  for (const [at, camera] of arranged.cameras.entries()) {
    if (camera.link === undefined || before.cameras.some(({ file }) => file === camera.file))
      continue;
    const place = strips.find(({ link }) => link === camera.link)?.place;
    if (!place) continue;
    project = updateMedia(
      project,
      { lane: 'cameras', index: at },
      { place: onStage(character, place) },
    );
  }

  const numbers = strips
    .filter((strip) => isNew(strip) && stripsBefore(strips, strip).length > 0)
    // Under a camera that is not its own, a strip has to stay where that one looks.
    .filter(
      ({ link }) => link !== undefined && arranged.cameras.some((camera) => camera.link === link),
    )
    .sort(byStart);
  if (numbers.length === 0) return project;
  for (const strip of numbers) {
    const last = stripsBefore(strips, strip).at(-1)?.place;
    if (last && !strip.place) project = setPlace(project, strip.id, last);
  }
  const places = await engine.adviseMeetings(
    project,
    index,
    numbers.map(({ id }) => id),
  );
  return places.reduce((now, [id, place]) => setPlace(now, id, place), project);
}
