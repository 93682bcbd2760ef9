import { isInline } from '../../bind/inline-clip';
import type { FiredCues } from '../../project/compile';
import { playedBy } from '../../project/cues/played';
import { checkOverlap, endsWithinLimits, firedWithinLimits } from '../../project/layout-limits';
import type { Character, Id, Project, Strip } from '../../project/schema';
import { partnersOf } from '../../project/targets';
import type { BoundClip } from '../../rig/bound-clip';
import { compileCharacter } from '../../runtime/evaluator';
import type { BoundCharacter } from '../../runtime/live';
import { asPartner, withPartners } from '../../runtime/partners';
import { bindRequest } from '../../runtime/request';
import { surroundingsOf } from '../../runtime/surroundings';
import type { CastMember, ContentState, Fit, Model } from '../state/content';
import { problemOf } from '../state/notices';
import { bindInlineStrip } from './inline-strips';
import { bindingRequest, surfaceRequest } from './requests';
import type { Lookup } from './results';

type Library = Pick<ContentState, 'files' | 'problems'>;

/** A chain of cues that cycles is followed this far, or to a later `duration`, at every edit. */
const CYCLE_SECONDS = 300;

/** Compiles one character from the results so far. Undefined until its model has been read. */
export function compileMember(
  project: Project,
  character: Character,
  { files, problems }: Library,
  lookup: Lookup,
  known: readonly (Model | undefined)[],
): CastMember | undefined {
  const model = modelOf(character.model, files, lookup, known);
  if (!model) return undefined;
  const { rig } = model;
  const props = character.props.map((prop) => {
    const found = modelOf(prop.model, files, lookup, known);
    return found?.surface && found;
  });

  const fits = new Map<Id, Fit>();
  const clips = new Map<Id, BoundClip>();
  for (const strip of playedBy(character.layers)) {
    const request = bindRequest(project, character, strip);
    const problem = problems[request.motion.path];
    const outcome = isInline(strip)
      ? { value: bindInlineStrip({ rig, settings: request.model.settings }, strip) }
      : problem
        ? { problem }
        : files[request.motion.path] && lookup(bindingRequest(request));
    if (outcome && 'value' in outcome) {
      fits.set(strip.id, { report: outcome.value.report });
      clips.set(strip.id, outcome.value.clip);
    } else if (outcome) fits.set(strip.id, outcome);
  }

  /** Strips or cues that exceed a limit do not play, but stay in the project to be fixed. */
  function refuse(strips: readonly Strip[], error: unknown): void {
    const problem = problemOf(error);
    for (const { id } of strips) {
      fits.set(id, { problem });
      clips.delete(id);
    }
  }
  const seconds = ({ id }: Strip): BoundClip | undefined => clips.get(id);
  const endOf = endsWithinLimits();
  for (const layer of character.layers) {
    try {
      checkOverlap(layer, seconds);
    } catch (error) {
      refuse(layer.strips, error);
    }
    try {
      if (layer.events.length > 0) endOf({ ...layer, strips: [] }, seconds);
    } catch (error) {
      refuse(layer.cues, error);
    }
  }
  const withinLimits = firedWithinLimits(Math.max(project.duration ?? 0, CYCLE_SECONDS));
  const fired: FiredCues = (layer, seconds) => {
    try {
      // The limit counts cue starts over all layers, but only layers with events can fail it.
      return layer.events.length > 0 ? withinLimits(layer, seconds) : [];
    } catch (error) {
      refuse(layer.cues, error);
      return [];
    }
  };
  const surroundings = surroundingsOf(project, character, files);
  const bound: BoundCharacter = { character, rig, clipOf: ({ id }) => clips.get(id), surroundings };
  const evaluator = compileCharacter(character, rig, bound.clipOf, fired, surroundings);
  return { model, props, fits, bound, evaluator };
}

/** Lets each member find its targets on the others, once their models have been read. */
export function linkMembers(
  project: Project,
  cast: readonly (CastMember | undefined)[],
): (CastMember | undefined)[] {
  return cast.map((member, index) => {
    const partners = partnersOf(project, index)
      .flatMap((other) => cast[other] ?? [])
      .map(({ bound, evaluator }) => asPartner(bound.character, evaluator));
    if (!member || partners.length === 0) return member;
    const evaluator = withPartners(member.evaluator, partners);
    return { ...member, evaluator, bound: { ...member.bound, partners } };
  });
}

/** A file's rig and surface. Reuses the entry of `known` if neither has changed. */
export function modelOf(
  path: string,
  files: Library['files'],
  lookup: Lookup,
  known: readonly (Model | undefined)[],
): Model | undefined {
  const rig = files[path]?.rig;
  const drawn = rig && lookup(surfaceRequest(path));
  if (!drawn) return undefined;
  const surface = 'value' in drawn ? drawn.value : undefined;
  return (
    known.find((last) => last?.rig === rig && last.surface === surface) ?? { path, rig, surface }
  );
}
