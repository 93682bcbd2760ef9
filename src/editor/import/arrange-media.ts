import { findStrip } from '../../project/edits/find';
import { link } from '../../project/edits/links';
import { addMediaStrip } from '../../project/edits/media';
import { updateStrips } from '../../project/edits/strips';
import { type MediaFiles, type MediaRef, STRIP_LANES } from '../../project/media';
import type { Id, Project } from '../../project/schema';
import { layOut } from '../../project/spans';
import { freeStart } from '../media/add';
import { UNDER_CAMERA } from '../media/under-camera';
import { clipLengths, type Files } from '../timeline/clips';

/** The camera and the sound of a drop that go on the timeline. Any others wait in the library. */
export type NewMedia = Partial<Record<'cameras' | 'sounds', string>>;

/** Adds the media of a drop. If its `dance` was put on the timeline too, they start and move with it. */
export function arrangeMedia(
  before: Project,
  character: number,
  media: NewMedia,
  read: MediaFiles & { files: Files },
  dance?: Id,
): Project {
  const { layers, model } = before.characters[character];
  const dances = layOut(layers.at(0)?.strips ?? [], clipLengths(read.files, model));
  const danceStart = dance === undefined ? undefined : findStrip(before, dance)?.strip.start;
  const refs: MediaRef[] = [];
  let project = before;
  for (const lane of STRIP_LANES) {
    const file = media[lane];
    if (file === undefined) continue;
    const start = danceStart ?? freeStart(project, lane, dances, read);
    const added = addMediaStrip(project, lane, { file, start });
    project = added.project;
    refs.push(added.ref);
  }
  if (dance === undefined || refs.length === 0) return project;
  if (media.cameras !== undefined) project = updateStrips(project, [dance], UNDER_CAMERA);
  return link(project, { ids: [dance], media: refs });
}
