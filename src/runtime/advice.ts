import { findAccents, type PlayedRange } from '../analyze/beat/accents';
import { text } from '../base/text';
import { whyNoTravel } from '../bind/modifiers/travel';
import { findStrip, type StripPlace } from '../project/edits/find';
import { type Advice, makeLoop } from '../project/edits/make-loop';
import type { Id, Project } from '../project/schema';
import type { BoundClip } from '../rig/bound-clip';
import type { Rig } from '../rig/rig';
import type { Library } from './library';
import { bindRequest, fileRequest } from './request';
import { findClip } from './summary';

/** Advice on looping a strip and on making it travel. Each analyses a strip's motion, and returns the settings to apply. */

const GONE = { refusal: text`The strip is no longer in the project.` };

export async function adviseLoop(library: Library, project: Project, id: Id): Promise<Advice> {
  const place = findStrip(project, id);
  if (!place) return GONE;
  const { motion, clip: name } = bindRequest(project, place.character, place.strip);
  const { summary } = await library.load(motion.path, motion.settings);
  const [rig, clip] = [await rigOf(library, project, place), await clipOf(library, project, place)];
  return makeLoop(place.strip, rig, clip, findClip(summary, name)?.calibrationSeconds);
}

export async function adviseTravel(library: Library, project: Project, id: Id): Promise<Advice> {
  const place = findStrip(project, id);
  if (!place) return GONE;
  const clip = await clipOf(library, project, {
    ...place,
    strip: { ...place.strip, travel: false },
  });
  const refusal = whyNoTravel(await rigOf(library, project, place), clip);
  return refusal ? { refusal } : { settings: { travel: true, root: 'follow' } };
}

/** The steps and accents in the part of its clip that a strip plays. */
export async function accentsOf(
  library: Library,
  project: Project,
  id: Id,
  range: PlayedRange,
): Promise<number[]> {
  const place = findStrip(project, id);
  if (!place) return [];
  return findAccents(
    await rigOf(library, project, place),
    await clipOf(library, project, place),
    range,
  );
}

async function rigOf(library: Library, project: Project, { character }: StripPlace): Promise<Rig> {
  const { path, settings } = fileRequest(project, character.model);
  return (await library.load(path, settings)).asset.rig;
}

async function clipOf(library: Library, project: Project, place: StripPlace): Promise<BoundClip> {
  return (await library.bind(bindRequest(project, place.character, place.strip))).clip;
}
