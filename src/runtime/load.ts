import { checkLimit, LIMITS } from '../base/limits';
import { describe, InputError, type Warning, warning } from '../base/problem';
import { listNames, type Text, text } from '../base/text';
import { isInline } from '../bind/inline-clip';
import type { FitReport } from '../bind/options';
import type { Asset } from '../formats/asset';
import { playedBy } from '../project/cues/played';
import { checkEnds, endsWithinLimits, firedWithinLimits } from '../project/layout-limits';
import { lendersOf, withBorrowedLayers } from '../project/lenders';
import type { Character, Project, Strip } from '../project/schema';
import type { ClipTiming } from '../project/spans';
import { partnersOf } from '../project/targets';
import type { BoundClip } from '../rig/bound-clip';
import type { Rig } from '../rig/rig';
import { checkStrip } from './check-strip';
import { compileCharacter, type Evaluator, type Partner } from './evaluator';
import type { Library, LoadedFile } from './library';
import type { BoundCharacter } from './live';
import { lookProblem } from './looks';
import { asPartner, withPartners } from './partners';
import { pinProblem } from './pins';
import { type LoadedProp, loadProps } from './props';
import { bindRequest, fileRequest } from './request';
import { clipOfStrip, type FileSummary } from './summary';
import { looksAtCamera, surroundingsOf } from './surroundings';

export interface LoadedCharacter {
  /** Its `layers` are all that it plays, those of its `layersFrom` included. */
  character: Character;
  model: Asset;
  /** Those that can be shown. Place each with `gripMatrix`, or on a stage with `hold`. */
  props: LoadedProp[];
  evaluator: Evaluator;
  /** What `evaluator` was compiled from, for a `LiveCharacter`. */
  bound: BoundCharacter;
  /** The model, then each motion that it plays. */
  files: LoadedFile[];
  /** The project's `duration`, or else the end of its last strip. */
  durationSeconds: number;
  /** From reading, binding and compiling, each once. */
  warnings: Warning[];
}

/** Planted feet and physics look past the time that they are asked for, but never this far. */
const LOOK_AHEAD_SECONDS = 30;

/**
 * Reads and binds all that one character plays. Anything that cannot be played is an `InputError`.
 * A chain of cues that cycles is compiled up to `untilSeconds` or the end of the timeline,
 * whichever is later. Give 0 if no pose after the end is wanted.
 */
export async function loadCharacter(
  library: Library,
  project: Project,
  index = 0,
  untilSeconds: number = LIMITS.seconds,
): Promise<LoadedCharacter> {
  const loaded = await loadAlone(library, project, index, untilSeconds);
  const partners: Partner[] = [];
  for (const other of partnersOf(project, index)) {
    const { character, evaluator } = await loadAlone(library, project, other, untilSeconds);
    partners.push(asPartner(character, evaluator));
  }
  const evaluator = withPartners(loaded.evaluator, partners);
  const refuse = (code: string, item: string, problem: Text | undefined): void => {
    if (problem) throw new InputError(code, text`${`characters[${index}].${item}`}: ${problem}`);
  };
  const { pins, looks } = loaded.character;
  for (const [i, pin] of pins.entries())
    refuse('bad-pin', `pins[${i}]`, pinProblem(pin, evaluator));
  for (const [i, look] of looks.entries())
    refuse('bad-look', `looks[${i}]`, lookProblem(look, evaluator));
  return { ...loaded, evaluator, bound: { ...loaded.bound, partners } };
}

/** One character, without the others that it has targets on. */
async function loadAlone(
  library: Library,
  project: Project,
  index: number,
  untilSeconds: number,
): Promise<LoadedCharacter> {
  const rigs = new Map<string, Rig>();
  for (const { model } of lendersOf(project, index))
    rigs.set(model, (await loadFile(library, project, model)).asset.rig);
  const character = withBorrowedLayers(project, index, (path) => rigs.get(path));
  const model = await loadFile(library, project, character.model);
  if (model.asset.rig.kind !== 'skeleton') {
    throw new InputError(
      'not-a-model',
      text`It is a motion with no skeleton, and cannot be the character.`,
      character.model,
    );
  }
  const files = new Set([model]);
  const warnings: Warning[] = [];
  const clips = new Map<Strip, BoundClip>();
  const reports = new Map<string, Set<FitReport>>();
  for (const strip of playedBy(character.layers)) {
    const request = bindRequest(project, character, strip);
    const { clip, report } = await library.bind(request);
    files.add(await loadFile(library, project, request.motion.path));
    const { path } = request.motion;
    warnings.push(...report.warnings, ...checkStrip(strip, clip, path));
    // An inline clip comes from no file, and has a warning of its own.
    if (!isInline(strip)) reports.set(path, (reports.get(path) ?? new Set()).add(report));
    clips.set(strip, clip);
  }

  const clipOf = (strip: Strip): BoundClip | undefined => clips.get(strip);
  const cameras: Record<string, FileSummary> = {};
  for (const { file } of looksAtCamera(character) ? project.cameras : [])
    cameras[file] = (await loadFile(library, project, file)).summary;
  const surroundings = surroundingsOf(project, character, cameras);
  const bound: BoundCharacter = { character, rig: model.asset.rig, clipOf, surroundings };
  const endOf = endsWithinLimits();
  const ends = character.layers.map((layer) => endOf(layer, clipOf));
  if (project.duration === undefined) checkEnds(character.layers, ends);
  const durationSeconds =
    project.duration ?? Math.max(...ends, await othersEnd(library, project, index));
  checkLimit('seconds', durationSeconds);
  const reach = Math.max(untilSeconds, durationSeconds) + LOOK_AHEAD_SECONDS;
  const fired = firedWithinLimits(Math.min(reach, LIMITS.seconds));
  const evaluator = compileCharacter(character, bound.rig, clipOf, fired, surroundings);
  const held = await loadProps(library, project, character.props, model.asset.rig);
  const all = [
    ...[...files].flatMap((file) =>
      // Only the model's meshes are used, so a motion's file needs no textures.
      file.summary.warnings.filter(({ code }) => file === model || code !== 'missing-texture'),
    ),
    ...warnings,
    ...[...reports].flatMap(([path, fits]) => listUnmatched(path, [...fits])),
    ...evaluator.warnings,
    ...held.warnings,
  ];
  const distinct = new Map(all.map((each) => [describe(each), each]));
  return {
    character,
    model: model.asset,
    props: held.props,
    evaluator,
    bound,
    files: [...files],
    durationSeconds,
    warnings: [...distinct.values()],
  };
}

/** The index of the character with a name, or of the first if none is given. */
export function findCharacter({ characters }: Project, name?: string): number {
  const index =
    name === undefined ? 0 : characters.findIndex((character) => character.name === name);
  if (index >= 0) return index;
  const names = listNames(characters.map(({ name }, i) => (name ? `"${name}"` : `#${i + 1}`)));
  throw new InputError(
    'no-such-character',
    text`There is no character "${name ?? ''}". The project has ${names}.`,
  );
}

function loadFile(library: Library, project: Project, path: string): Promise<LoadedFile> {
  return library.load(path, fileRequest(project, path).settings);
}

/** What the clips of one file move and the character lacks, unless a warning has named it. */
function listUnmatched(file: string, reports: FitReport[]): Warning[] {
  const unreported = reports.filter(
    ({ warnings }) => !warnings.some(({ code }) => code === 'no-face-match'),
  );
  const names = unreported.flatMap((fit) => [...fit.unmatchedBones, ...fit.unmatchedMorphs]);
  const named = [...new Set(names)].filter((name) => name !== '');
  if (named.length === 0) return [];
  const what = text`The character has no match for these bones and morphs, so their tracks are left out: ${listNames(named)}.`;
  return [warning('unmatched', what, file)];
}

/** When the last strip of any other character ends. */
async function othersEnd(library: Library, project: Project, own: number): Promise<number> {
  let end = 0;
  for (const { model, layers } of project.characters.filter((_, index) => index !== own)) {
    const endOf = endsWithinLimits();
    for (const layer of layers) {
      const seconds = new Map<Strip, ClipTiming>();
      for (const strip of playedBy([layer])) {
        const { summary } = await loadFile(library, project, strip.file ?? model);
        seconds.set(strip, clipOfStrip({ [summary.path]: summary }, model, strip) ?? 0);
      }
      end = Math.max(
        end,
        endOf(layer, (strip) => seconds.get(strip)),
      );
    }
  }
  return end;
}
