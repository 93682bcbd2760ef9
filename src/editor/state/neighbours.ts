import { shortPath } from '../../base/paths';
import { EPSILON_SECONDS } from '../../base/time';
import { type Group, withLinked } from '../../project/edits/links';
import { endOf, MEDIA_LANES, mediaRefs } from '../../project/media';
import { countedEnd, layOut } from '../../project/spans';
import { t } from '../locale/language';
import { pathsOf } from './clips';
import type { Editor } from './editor';
import { contextOf } from './selection';
import { stripStatus } from './strip-status';

/** One thing on the timeline that can be linked. */
export interface Neighbour {
  key: string;
  name: string;
  group: Group;
  start: number;
  end: number;
  isLinked: boolean;
  /** How much of the shorter of the two plays at the same time as the other, from 0 to 1. */
  overlap: number;
}

type Item = Omit<Neighbour, 'isLinked' | 'overlap'>;

/** What is linked to the first of `chosen`, or plays beside it on another layer or lane. */
export function neighboursOf(editor: Editor, chosen: Group): Neighbour[] {
  const rows = timelineRows(editor);
  const own = rows.flat().find(({ group }) => includes(chosen, group));
  if (!own) return [];
  const linked = withLinked(contextOf(editor).project, own.group);
  return rows.flatMap((row) =>
    row.flatMap((item) => {
      const isLinked = includes(linked, item.group);
      const shared = Math.min(own.end, item.end) - Math.max(own.start, item.start);
      const shorter = Math.min(own.end - own.start, item.end - item.start);
      // A marker has no length, and counts if it is within the strip.
      const isAt = shared > -EPSILON_SECONDS && Math.abs(own.end - item.start) > EPSILON_SECONDS;
      const overlap = shorter > 0 ? Math.max(0, shared / shorter) : Number(isAt);
      const isBeside = overlap > EPSILON_SECONDS && !row.includes(own);
      return item !== own && (isLinked || isBeside) ? { ...item, isLinked, overlap } : [];
    }),
  );
}

function includes(all: Group, { ids, media }: Group): boolean {
  return (
    ids.some((id) => all.ids.includes(id)) ||
    media.some((a) => all.media.some((b) => a.lane === b.lane && a.index === b.index))
  );
}

function timelineRows(editor: Editor): Item[][] {
  const { project, character, clipSeconds } = contextOf(editor);
  const content = editor.content.getState();
  const paths = pathsOf(project);
  const layers = character.layers.map(({ strips }) =>
    layOut(strips, clipSeconds).map((span) => ({
      key: `strip ${span.strip.id}`,
      name: stripStatus(span.strip, character.model, content.files).name,
      group: { ids: [span.strip.id], media: [] },
      start: span.start,
      end: countedEnd(span),
    })),
  );
  const lanes = MEDIA_LANES.map((each) =>
    mediaRefs(project, [each]).map(({ lane, index }): Item => {
      const item = { key: `${lane} ${index}`, group: { ids: [], media: [{ lane, index }] } };
      if (lane === 'markers') {
        const marker = project.markers[index];
        return { ...item, name: markerName(marker), start: marker.time, end: marker.time };
      }
      const strip = project[lane][index];
      const end = endOf(content, lane, strip);
      return { ...item, name: shortPath(strip.file, paths), start: strip.start, end };
    }),
  );
  return [...layers, ...lanes];
}

export function markerName({ name, bpm }: { name: string; bpm?: number }): string {
  return name || (bpm ? t`${bpm} BPM` : t`Marker`);
}
