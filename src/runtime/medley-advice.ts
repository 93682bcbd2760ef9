import { findStrip } from '../project/edits/find';
import { meetDancer } from '../project/edits/medley';
import type { Id, Project } from '../project/schema';
import type { BoundClip } from '../rig/bound-clip';
import type { Place } from '../rig/place';
import type { Library } from './library';
import { loadTrial, skipBadInput } from './trial';

/** The places at which some strips of a character's first layer meet the dancer, one after another. */
export async function adviseMeetings(
  library: Library,
  project: Project,
  index: number,
  ids: readonly Id[],
): Promise<[Id, Place][]> {
  const { rig, bind } = await loadTrial(library, project, index);
  const clips = new Map<Id, BoundClip | undefined>();
  for (const strip of project.characters[index].layers[0].strips) {
    // Fitting is slow, and leaves the travel as it is.
    clips.set(strip.id, await bind({ ...strip, fitBody: false }).catch(skipBadInput));
  }
  const placed = ids.reduce(
    (now, id) => meetDancer(now, id, { rig, clipOf: (strip) => clips.get(strip.id) }),
    project,
  );
  return ids.flatMap((id) => {
    const place = findStrip(placed, id)?.strip.place;
    return place ? [[id, place]] : [];
  });
}
