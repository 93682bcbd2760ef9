import { distinctTimes } from '../../base/time';
import type { Group } from '../../project/edits/links';
import { endOf, type MediaLane, STRIP_LANES } from '../../project/media';
import type { Project } from '../../project/schema';
import { layOut } from '../../project/spans';
import type { Editor } from './editor';
import { contextOf } from './selection';

export const EMPTY_GROUP: Group = { ids: [], media: [] };

/** The sorted times of all strip edges, markers and range ends, less those of `moving`. */
export function edgeTimes(editor: Editor, moving: Group = EMPTY_GROUP): Float64Array {
  const { character, clipSeconds, project } = contextOf(editor);
  const { range } = editor.transport.getState();
  const ignored = new Set(moving.ids);
  const edges = character.layers.flatMap(({ strips }) =>
    layOut(
      strips.filter(({ id }) => !ignored.has(id)),
      clipSeconds,
    ).flatMap(({ start, playEnd }) => [start, playEnd]),
  );
  const media = STRIP_LANES.flatMap((lane) =>
    unmoved(project, lane, moving).flatMap((strip) => [
      strip.start,
      endOf(editor.content.getState(), lane, strip),
    ]),
  );
  const markers = unmoved(project, 'markers', moving).map(({ time }) => time);
  const marks = [0, project.duration ?? 0, range?.start ?? 0, range?.end ?? 0];
  return distinctTimes([...marks, ...edges, ...media, ...markers].filter(Number.isFinite));
}

/** The items of a lane that are not in the group being moved. */
export function unmoved<Lane extends MediaLane>(
  project: Project,
  lane: Lane,
  { media }: Group,
): Project[Lane][number][] {
  const items: Project[Lane][number][] = project[lane];
  return items.filter((_, index) => !media.some((ref) => ref.lane === lane && ref.index === index));
}
