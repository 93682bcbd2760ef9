import type { BoundClip } from '../../core/bind/bound-clip';
import { rememberContacts } from '../../core/feet/contacts';
import { baseName } from '../../core/paths';
import { type Warning, warning } from '../../core/problem';
import type { Sound } from '../../core/sound/sound';
import { text } from '../../core/text';
import type { Surface } from '../../formats/surface';
import { firedUntil } from '../../project/compile';
import { checkOverlap } from '../../project/crowding';
import { playedBy } from '../../project/cues/played';
import type { FileTable } from '../../project/file-table';
import { withBorrowedLayers } from '../../project/lenders';
import { mediaEnd, soundPaths } from '../../project/media';
import type { Character, Id, Layer, Project } from '../../project/schema';
import type { Part } from '../../runtime/live';
import { compileCharacter } from '../../runtime/performer';
import {
  type Binding,
  type BindRequest,
  bindRequest,
  type FileRequest,
  fileRequest,
  requestKey,
} from '../../runtime/request';
import type { FileSummary } from '../../runtime/summary';
import { soundNeed } from '../media/decode';
import type { CastMember, ContentState, Fit, Model } from '../state/content';
import { problemOf } from '../state/notices';
import { pathsOf } from './files';
import { bindOwnPose } from './own-poses';
import type { Need, Outcome } from './results';

/** Gives what is known of a need, and notes that it is wanted. */
export type Ask = <T>(need: Need<T>) => Outcome<T> | undefined;

type Content = Omit<ContentState, 'settled'>;
type Library = Pick<Content, 'files' | 'problems'>;

/** A chain of cues that cycles is followed this far, or to a later `duration`, at every edit. */
const CYCLE_SECONDS = 300;

const MISSING = warning(
  'not-found',
  text`The file is missing. Drop it here, and its strips will play again.`,
);

/**
 * What can be shown of a project with the results so far. It never waits. Parts that have not
 * changed keep their identity from `before`, so that a drag renders only what it moves.
 */
export function deriveContent(
  project: Project,
  table: FileTable,
  ask: Ask,
  before: Content,
): Content {
  const inUse = pathsOf({ ...project, files: {} });
  const library: { files: Record<string, FileSummary>; problems: Record<string, Warning> } = {
    files: {},
    problems: {},
  };
  const heard = soundPaths(project);
  const read = (paths: string[]): void => {
    for (const path of paths.filter((each) => !heard.includes(each))) {
      const outcome = table.has(path)
        ? ask(summaryNeed(fileRequest(project, path)))
        : { problem: MISSING };
      if (outcome && 'value' in outcome) library.files[path] = outcome.value;
      else if (outcome) library.problems[path] = outcome.problem;
    }
  };
  // Needs are met in the order asked, so what plays comes before the rest of the library.
  read(inUse);
  const cast = project.characters.map((_, i) => {
    const character = withBorrowedLayers(project, i, (model) => library.files[model]?.rig);
    return castMember(project, character, library, ask, before.cast[i]);
  });
  const paths = pathsOf(project);
  const sounds: Record<string, Sound> = {};
  for (const path of heard) {
    const content = table.get(path);
    const outcome = content ? ask(soundNeed(path, content)) : { problem: MISSING };
    if (outcome && 'value' in outcome) sounds[path] = outcome.value.sound;
    else if (outcome) library.problems[path] = outcome.problem;
  }
  read(paths);

  const ends = cast.map((member) => member?.performer.durationSeconds ?? 0);
  const lastMedia = mediaEnd(project, { files: library.files, sounds });
  return {
    sounds: ordered(heard, sounds, before.sounds),
    files: ordered(paths, library.files, before.files),
    problems: ordered(paths, library.problems, before.problems),
    cast,
    durationSeconds: project.duration ?? Math.max(...ends, lastMedia),
    motionSeconds: project.duration ?? Math.max(...ends),
  };
}

function castMember(
  project: Project,
  character: Character,
  { files, problems }: Library,
  ask: Ask,
  before: CastMember | undefined,
): CastMember | undefined {
  const model = modelOf(character.model, files, ask, [before?.model]);
  if (!model) return undefined;
  const { rig } = model;
  const props = character.props.map((prop) => {
    const found = modelOf(prop.model, files, ask, before?.props ?? []);
    return found?.surface && found;
  });

  const fits = new Map<Id, Fit>();
  const clips = new Map<Id, BoundClip>();
  for (const strip of playedBy(character.layers)) {
    const request = bindRequest(project, character, strip);
    const problem = problems[request.motion.path];
    const outcome = strip.pose
      ? { value: bindOwnPose(rig, strip, strip.pose) }
      : problem
        ? { problem }
        : files[request.motion.path] && ask(bindingNeed(request));
    if (outcome && 'value' in outcome) {
      fits.set(strip.id, { report: outcome.value.report });
      clips.set(strip.id, outcome.value.clip);
    } else if (outcome) fits.set(strip.id, outcome);
  }
  for (const layer of character.layers) {
    const problem = crowdingOf(layer, clips);
    if (!problem) continue;
    for (const { id } of layer.strips) {
      fits.set(id, { problem });
      clips.delete(id);
    }
  }
  const part: Part = { character, rig, clipOf: ({ id }) => clips.get(id) };
  const fired = firedUntil(Math.max(project.duration ?? 0, CYCLE_SECONDS));
  return {
    model,
    props,
    fits,
    part,
    performer: compileCharacter(character, rig, part.clipOf, fired),
  };
}

/** A layer with too many strips at once stays on the timeline, to be mended, and does not play. */
function crowdingOf(layer: Layer, clips: ReadonlyMap<Id, BoundClip>): Warning | undefined {
  try {
    checkOverlap(layer, ({ id }) => clips.get(id)?.durationSeconds);
    return undefined;
  } catch (error) {
    return problemOf(error);
  }
}

/** A file as it is drawn, which is one of `known` if nothing has changed. */
function modelOf(
  path: string,
  files: Library['files'],
  ask: Ask,
  known: readonly (Model | undefined)[],
): Model | undefined {
  const rig = files[path]?.rig;
  const drawn = rig && ask(surfaceNeed(path));
  if (!drawn) return undefined;
  const surface = 'value' in drawn ? drawn.value : undefined;
  return (
    known.find((last) => last?.rig === rig && last.surface === surface) ?? { path, rig, surface }
  );
}

/** `found` in the order of `paths`; or `before`, if that is the same. */
function ordered<T>(
  paths: string[],
  found: Record<string, T>,
  before: Readonly<Record<string, T>>,
): Readonly<Record<string, T>> {
  const entries = paths.filter((path) => found[path]).map((path) => [path, found[path]] as const);
  const isSame =
    entries.length === Object.keys(before).length &&
    entries.every(([path, value]) => before[path] === value);
  return isSame ? before : Object.fromEntries(entries);
}

function summaryNeed({ path, settings }: FileRequest): Need<FileSummary> {
  // Only bindings depend on these two, and a new summary would have the figure built again.
  const request = { path, settings: { ...settings, armSpacing: undefined, faces: undefined } };
  return {
    key: requestKey(request),
    slot: `summary ${request.path}`,
    paths: [request.path],
    label: text`Reading ${baseName(request.path)}…`,
    fetch: (engine) => engine.summary(request),
  };
}

function surfaceNeed(path: string): Need<Surface | undefined> {
  return {
    key: `surface ${path}`,
    slot: `surface ${path}`,
    paths: [path],
    label: text`Reading ${baseName(path)}…`,
    fetch: (engine) => engine.surface(path),
  };
}

function bindingNeed(request: BindRequest): Need<Binding> {
  const paths = [request.model.path, request.motion.path];
  return {
    key: requestKey(request),
    slot: JSON.stringify([...paths, request.clip]),
    paths,
    label: text`Fitting ${request.clip ?? baseName(request.motion.path)} to the character…`,
    async fetch(engine) {
      const { contacts, ...binding } = await engine.binding(request);
      rememberContacts(binding.clip, contacts);
      return binding;
    },
  };
}
