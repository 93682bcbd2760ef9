import { composePlaces, invertPlace, type Place, UNPLACED } from '../../rig/place';
import type { Character, Id, Project } from '../schema';
import { findStrip, findStrips } from './find';
import { withLinked } from './links';
import { updateMedia } from './media';
import { updateStrips } from './strips';

/** A strip's `place` is in its character's space, and a camera's is on the stage. */

/** Sets a strip's `place`. Its linked cameras and the linked strips of first layers move with it, as one body. */
export function setPlace(project: Project, id: Id, place: Place): Project {
  const own = findStrip(project, id);
  if (!own) return updateStrips(project, [id], { place });
  const change = onStage(
    own.character,
    composePlaces(place, invertPlace(own.strip.place ?? UNPLACED)),
  );
  const { ids, media } = withLinked(project, { ids: [id] });
  let next = updateStrips(project, [id], { place });
  for (const { character, layer, strip } of findStrips(project, ids)) {
    if (strip.id === id || layer !== character.layers[0]) continue;
    const moved = composePlaces(offStage(character, change), strip.place ?? UNPLACED);
    next = updateStrips(next, [strip.id], { place: rounded(moved) });
  }
  for (const { lane, index } of media) {
    if (lane !== 'cameras') continue;
    const moved = composePlaces(change, project.cameras[index].place ?? UNPLACED);
    next = updateMedia(next, { lane, index }, { place: rounded(moved) });
  }
  return next;
}

/** What a move in a character's own space does on the stage. */
export function onStage(character: Character, place: Place): Place {
  return rounded(composePlaces(composePlaces(character, place), invertPlace(character)));
}

/** The inverse of `onStage`. */
export function offStage(character: Character, place: Place): Place {
  return rounded(composePlaces(composePlaces(invertPlace(character), place), character));
}

/** To a micrometre and a millionth of a degree, which takes off the noise of the arithmetic. */
export function rounded({ position: [x, y, z], heading }: Place): Place {
  const round = (value: number): number => Math.round(value * 1e6) / 1e6 + 0;
  return { position: [round(x), round(y), round(z)], heading: round(heading) };
}
