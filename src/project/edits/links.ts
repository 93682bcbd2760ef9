import { produce } from 'immer';
import { LIMITS } from '../../base/limits';
import { EPSILON_SECONDS } from '../../base/time';
import { clamp } from '../../rig/math';
import { MEDIA_LANES, type MediaRef, mediaRefs, startOf } from '../media';
import type { Id, Project, Strip } from '../schema';
import { patch, tidy } from './patch';

/** A set of timeline items: motion strips by id, and media. */
export interface Group {
  ids: readonly Id[];
  media: readonly MediaRef[];
}

type Linkable = { link?: number };

function allStrips({ characters }: Project): Strip[] {
  return characters.flatMap(({ layers }) => layers.flatMap(({ strips }) => strips));
}

function stripsOf(project: Project, ids: readonly Id[]): Strip[] {
  const wanted = new Set(ids);
  return allStrips(project).filter(({ id }) => wanted.has(id));
}

function membersOf(project: Project, { ids, media }: Group): Linkable[] {
  return [...stripsOf(project, ids), ...media.map(({ lane, index }) => project[lane][index])];
}

function everything(project: Project): Linkable[] {
  return [...allStrips(project), ...MEDIA_LANES.flatMap((lane): Linkable[] => project[lane])];
}

/** The group, and all that is linked to any of it. */
export function withLinked(project: Project, { ids = [], media = [] }: Partial<Group>): Group {
  const members = new Set(membersOf(project, { ids, media }));
  const links = new Set([...members].map(({ link }) => link));
  const belongs = (item: Linkable): boolean =>
    members.has(item) || (item.link !== undefined && links.has(item.link));
  return {
    ids: allStrips(project)
      .filter(belongs)
      .map(({ id }) => id),
    media: mediaRefs(project, MEDIA_LANES).filter(({ lane, index }) =>
      belongs(project[lane][index]),
    ),
  };
}

/** Moves a group and all that is linked to it. All stop when one reaches a timeline limit. */
export function moveLinked(project: Project, chosen: Partial<Group>, seconds: number): Project {
  const group = withLinked(project, chosen);
  const starts = [
    ...stripsOf(project, group.ids).map(({ start }) => start),
    ...group.media.map((ref) => startOf(project, ref)),
  ];
  const shift = clamp(seconds, -Math.min(...starts), LIMITS.seconds - Math.max(...starts));
  return Math.abs(shift) < EPSILON_SECONDS ? project : shifted(project, group, shift);
}

/**
 * After an edit that only moved or removed motion strips, moves what is linked to them too. Each
 * link moves by the shift of its lowest moved strip.
 */
export function followLinks(before: Project, edited: Project): Project {
  const starts = new Map(allStrips(before).map(({ id, start }) => [id, start]));
  const shiftOf = ({ id, start }: Strip): number => start - (starts.get(id) ?? start);
  const moved = allStrips(edited).filter((s) => s.link !== undefined && shiftOf(s) !== 0);
  const putBack = moved.reduce(
    (project, strip) => shifted(project, { ids: [strip.id], media: [] }, -shiftOf(strip)),
    edited,
  );
  const leaders = new Map(moved.toReversed().map((strip) => [strip.link, strip]));
  return [...leaders.values()].reduce(
    (project, leader) => moveLinked(project, { ids: [leader.id] }, shiftOf(leader)),
    putBack,
  );
}

/** Links a group, together with anything that is already linked to part of it. */
export function link(project: Project, chosen: Partial<Group>): Project {
  return relink(project, withLinked(project, chosen));
}

/** Removes a group from its links, and gives it a new link of its own. */
export function relink(project: Project, group: Group): Project {
  const unused = everything(project).reduce((most, item) => Math.max(most, item.link ?? 0), 0) + 1;
  return setLink(project, group, unused);
}

export function unlink(project: Project, { ids = [], media = [] }: Partial<Group>): Project {
  return setLink(project, { ids, media }, undefined);
}

/** Removes each link that has only one member left. */
export function withoutLoneLinks(project: Project): Project {
  const counts = new Map<number | undefined, number>();
  for (const item of everything(project)) counts.set(item.link, (counts.get(item.link) ?? 0) + 1);
  counts.delete(undefined);
  if (![...counts.values()].includes(1)) return project;
  return produce(project, (draft) => {
    for (const item of everything(draft)) if (counts.get(item.link) === 1) delete item.link;
  });
}

function setLink(project: Project, group: Group, to: number | undefined): Project {
  return withoutLoneLinks(
    produce(project, (draft) => {
      for (const item of membersOf(draft, group)) patch(item, { link: to });
    }),
  );
}

/** It searches the project and not a draft, which would wrap every strip in a proxy. */
function shifted(project: Project, { ids, media }: Group, seconds: number): Project {
  const moving = new Set(ids);
  const later = (time: number): number => tidy(Math.max(0, time + seconds));
  return produce(project, (draft) => {
    for (const [c, { layers }] of project.characters.entries()) {
      for (const [l, { strips }] of layers.entries()) {
        for (const [s, { id, start }] of strips.entries()) {
          if (moving.has(id)) draft.characters[c].layers[l].strips[s].start = later(start);
        }
      }
    }
    for (const { lane, index } of media) {
      if (lane === 'markers') draft.markers[index].time = later(project.markers[index].time);
      else draft[lane][index].start = later(project[lane][index].start);
    }
  });
}
