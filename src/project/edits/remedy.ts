import type { Pin, Project, Strip } from '../schema';
import { addPoseFixOver, type FixPlace } from './pose-fix';
import { addTimed } from './timed';

/** What to add to a character to fix a finding. */
export type Remedy = { pins: Pin[] } | { pose: Strip['pose']; start: number; end: number };

export function applyRemedy(
  project: Project,
  place: Omit<FixPlace, 'time'>,
  remedy: Remedy,
): Project {
  if ('pose' in remedy) return addPoseFixOver(project, place, remedy).project;
  const lane = { character: place.character, lane: 'pins' } as const;
  return remedy.pins.reduce((next, pin) => addTimed(next, lane, pin).project, project);
}
