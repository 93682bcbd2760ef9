import { LIMITS } from '../../base/limits';
import { clamp } from '../../rig/math';
import { createStrip, nextId } from '../create';
import { isWithinLimits } from '../limits';
import type { Cue, CueEvent, Id, Layer, Project } from '../schema';
import { editLayer } from './edit-layers';
import type { Added } from './layers';
import { listFile } from './list-file';
import { patch, tidy } from './patch';

export type CueSettings = Partial<Omit<Cue, 'id' | 'start'>>;

/** The layer that holds a cue or an event. */
export function findHolder({ characters }: Project, id: Id): Layer | undefined {
  const isIt = (part: { id: Id }): boolean => part.id === id;
  return characters
    .flatMap(({ layers }) => layers)
    .find(({ cues, events }) => cues.some(isIt) || events.some(isIt));
}

/**
 * Adds a cue and lists its file. It gets the lowest event number that no layer uses, so that the
 * number alone is enough to fire it in the player.
 */
export function addCue(project: Project, layer: Id, settings: Omit<CueSettings, 'event'>): Added {
  const id = nextId(project);
  const layers = project.characters.flatMap((character) => character.layers);
  const uses = layers.flatMap(({ cues, events }) => [...cues, ...events]);
  const taken = new Set(uses.map((use) => use.event));
  let event = 1;
  while (taken.has(event)) event++;
  const next = editLayer(project, layer, (place, draft) => {
    place.layer.cues.push({ ...createStrip(id), ...settings, event });
    if (settings.file !== undefined) listFile(draft.files, settings.file);
  });
  return { project: next, id };
}

/** Events and chains follow a cue to its new number. A cue with that number gets the old one. */
export function updateCue(project: Project, id: Id, { event, ...changes }: CueSettings): Project {
  return editHolder(project, id, ({ cues, events }) => {
    const cue = cues.find((each) => each.id === id);
    if (!cue) return;
    patch<Cue>(cue, changes);
    const old = cue.event;
    if (event === undefined || event === old) return;
    const swap = (number: number): number =>
      number === old ? event : number === event ? old : number;
    for (const each of [...cues, ...events]) each.event = swap(each.event);
    for (const each of cues) if (each.next !== undefined) each.next = swap(each.next);
  });
}

/** Removes a cue with the events that fire it. Chains that led to it end there. */
export function removeCue(project: Project, id: Id): Project {
  return editHolder(project, id, (layer) => {
    const event = layer.cues.find((cue) => cue.id === id)?.event;
    if (event === undefined) return;
    layer.cues = layer.cues.filter((cue) => cue.id !== id);
    layer.events = layer.events.filter((each) => each.event !== event);
    for (const cue of layer.cues) if (cue.next === event) delete cue.next;
  });
}

/** Adds an event after any that are at the same time. At the limit, nothing is added. */
export function addEvent(project: Project, layer: Id, time: number, event: number): Added {
  const id = nextId(project);
  const next = editLayer(project, layer, ({ layer: { events } }) => {
    const at = events.findLastIndex((earlier) => earlier.time <= time) + 1;
    events.splice(at, 0, { id, time: onTimeline(time), event });
  });
  return { project: isWithinLimits(next) ? next : project, id };
}

export function updateEvent(
  project: Project,
  id: Id,
  changes: Partial<Omit<CueEvent, 'id'>>,
): Project {
  return editHolder(project, id, ({ events }) => {
    const event = events.find((each) => each.id === id);
    if (event) patch<CueEvent>(event, { ...changes, time: onTimeline(changes.time ?? event.time) });
  });
}

export function removeEvent(project: Project, id: Id): Project {
  return editHolder(project, id, (layer) => {
    layer.events = layer.events.filter((event) => event.id !== id);
  });
}

export function clearEvents(project: Project, id: Id): Project {
  return editLayer(project, id, ({ layer }) => patch(layer, { events: [] }));
}

function onTimeline(time: number): number {
  return tidy(clamp(time, 0, LIMITS.seconds));
}

function editHolder(project: Project, id: Id, edit: (layer: Layer) => void): Project {
  const holder = findHolder(project, id);
  return holder ? editLayer(project, holder.id, ({ layer }) => edit(layer)) : project;
}
