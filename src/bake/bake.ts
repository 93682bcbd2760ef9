import { InputError, warning } from '../base/problem';
import { text } from '../base/text';
import { createCharacter, createLayer, createProject, createStrip } from '../project/create';
import { playedFiles } from '../project/played-files';
import type { Character, Project } from '../project/schema';
import { withStep } from '../runtime/evaluator';
import type { Library } from '../runtime/library';
import { loadCharacter } from '../runtime/load';
import { fileRequest } from '../runtime/request';
import { stripDefaults } from '../runtime/strip-defaults';
import { type ClipSummary, type FileSummary, findClip } from '../runtime/summary';
import type { PoseStep } from '../steps/step';
import { gatherCredits } from './credits';
import { type ExportInput, runExport } from './export';
import { EXPORT_FORMATS } from './formats';
import type { BakeOptions, BakeResult, SetClip } from './options';
import { type OnProgress, within } from './progress';

/** The approximate share of a set's export that retargeting and fitting take. */
const LOADING_SHARE = 0.3;

/**
 * Exports the motion of one character, ignoring its placement on the stage. The warnings from
 * loading it come first, then those about what the format cannot store.
 */
export async function bake(
  library: Library,
  project: Project,
  options: BakeOptions,
  onProgress?: OnProgress,
): Promise<BakeResult> {
  if (options.clips) return bakeSet(library, project, options.clips, options, onProgress);
  const input = await loadInput(library, project, options);
  const { model } = characterOf(project, options);
  if (options.forgetsMotions) forget(library, playedFiles(project, options.character ?? 0), model);
  return runExport(input, options, onProgress);
}

/** Exports every clip of a motion file as played on a model, by default at each clip's rate. */
export async function bakeMotion(
  library: Library,
  { model, motion }: { model: string; motion: string },
  options: BakeOptions,
  onProgress?: OnProgress,
): Promise<BakeResult> {
  const { summary } = await library.load(motion);
  if (summary.clips.length === 0) throw noClips(motion);
  const inputs: ExportInput[] = [];
  for (const clip of summary.clips) {
    const input = await loadAlone(library, createProject(model), summary, clip, options);
    inputs.push({ ...input, name: clip.name });
  }
  if (options.forgetsMotions) forget(library, [motion], model);
  return runExport(inputs, options, onProgress);
}

function forget(library: Library, paths: string[], model: string): void {
  for (const path of paths) if (path !== model) library.forget(path);
}

export function noClips(file: string): InputError {
  return new InputError('no-clips', text`The file holds no motion.`, file);
}

async function bakeSet(
  library: Library,
  project: Project,
  clips: SetClip[],
  options: BakeOptions,
  onProgress: OnProgress = () => {},
): Promise<BakeResult> {
  const summaryOf = async (path: string): Promise<FileSummary> =>
    (await library.load(path, fileRequest(project, path).settings)).summary;
  const sources = new Set([await summaryOf(characterOf(project, options).model)]);
  const inputs: ExportInput[] = [];
  for (const { file, clip: wanted, name } of clips) {
    onProgress((LOADING_SHARE * inputs.length) / clips.length);
    const summary = await summaryOf(file);
    const clip = findClip(summary, wanted);
    if (!clip) throw noClips(file);
    const input = await loadAlone(library, project, summary, clip, options);
    inputs.push({ ...input, name, loop: clip.isCycle });
    sources.add(summary);
  }
  inputs[0].model.credits = project.credits ?? gatherCredits([...sources]);
  const placed = { ...options, recentre: true, keepHeading: false, recording: undefined };
  return runExport(inputs, placed, within(onProgress, LOADING_SHARE, 1));
}

/** Loads the exported character playing one clip as its file has it, and nothing else. */
async function loadAlone(
  library: Library,
  project: Project,
  file: FileSummary,
  clip: ClipSummary,
  options: BakeOptions,
): Promise<ExportInput> {
  const { model, physics, gravity, springs, props } = characterOf(project, options);
  const defaults = stripDefaults(file, clip, { staysAsAuthored: true });
  const strips = [
    createStrip(2, { file: file.path, clip: clip.name, ...defaults, ...options.strip }),
  ];
  const layers = [createLayer(1, { strips })];
  const characters = [createCharacter(model, { physics, gravity, springs, props, layers })];
  const alone = { ...createProject(model), fps: clip.fps, files: project.files, characters };
  const input = await loadInput(library, alone, { ...options, character: 0 });
  // Travel is asked of all the clips at once, and meant for the cycles in place among them.
  return { ...input, warnings: input.warnings?.filter(({ code }) => code !== 'no-travel') };
}

function characterOf({ characters }: Project, { character = 0 }: BakeOptions): Character {
  if (character in characters) return characters[character];
  throw new InputError('no-such-character', text`The project has no character ${character + 1}.`);
}

async function loadInput(
  library: Library,
  project: Project,
  options: BakeOptions,
): Promise<ExportInput> {
  const {
    character = 0,
    fps = project.fps,
    face = true,
    start = 0,
    end = 0,
    ranges = [],
  } = options;
  const { settings } = fileRequest(project, characterOf(project, options).model);
  const until = Math.max(start, end, ...ranges.map((range) => range.end));
  const played = face ? project : withoutFaces(project);
  const loaded = await loadCharacter(library, played, character, until);
  if (project.duration === undefined && loaded.evaluator.compiled.cycles) {
    throw new InputError(
      'endless',
      text`A chain of cues goes round for ever. Give the project a "duration" to export it.`,
    );
  }
  const credits = project.credits ?? gatherCredits(loaded.files.map(({ summary }) => summary));
  const { props } = loaded;
  const lost = (EXPORT_FORMATS[options.format].props ? [] : props).map(({ prop }) =>
    warning('prop-not-exported', text`Props are exported only in FBX.`, prop.model),
  );
  const warnings = [...loaded.warnings, ...lost];
  return {
    durationSeconds: loaded.durationSeconds,
    evaluator:
      face || loaded.character.looks.length === 0
        ? loaded.evaluator
        : withStep(loaded.evaluator, NO_GAZE),
    model: { ...loaded.model, credits, settings, props },
    fps,
    markers: project.markers,
    warnings,
  };
}

/** A look still turns the head. */
const NO_GAZE: PoseStep = {
  phase: 'body',
  apply: ({ gaze }) => gaze.fill(0),
  markKeyed: ({ gaze }) => gaze.fill(0),
};

/** Masks the face out before the blend, which also stops the eyes and whatever morphs drive. */
function withoutFaces(project: Project): Project {
  const characters = project.characters.map((character) => ({
    ...character,
    blink: false,
    layers: character.layers.map((layer) => ({ ...layer, mask: { ...layer.mask, face: false } })),
  }));
  return { ...project, characters };
}
