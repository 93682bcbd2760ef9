import { InputError, warning } from '../base/problem';
import { text } from '../base/text';
import { createCharacter, createLayer, createProject, createStrip } from '../project/create';
import type { Project } from '../project/schema';
import type { Library } from '../runtime/library';
import { loadCharacter } from '../runtime/load';
import { fileRequest } from '../runtime/request';
import { stripDefaults } from '../runtime/strip-defaults';
import { gatherCredits } from './credits';
import { type ExportInput, runExport } from './export';
import type { BakeOptions, BakeResult } from './options';
import type { OnProgress } from './progress';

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
  return runExport(await loadInput(library, project, options), options, onProgress);
}

/** Exports every clip of a motion file as played on a model, by default at each clip's rate. */
export async function bakeMotion(
  library: Library,
  { model, motion, fitBody = true }: { model: string; motion: string; fitBody?: boolean },
  options: BakeOptions,
): Promise<BakeResult> {
  const { summary } = await library.load(motion);
  const { clips } = summary;
  if (clips.length === 0) {
    throw new InputError('no-clips', text`The file holds no motion.`, motion);
  }
  const inputs: ExportInput[] = [];
  for (const clip of clips) {
    const { name, fps } = clip;
    const defaults = stripDefaults(summary, clip, { staysAsAuthored: true });
    const strips = [createStrip(2, { file: motion, clip: name, ...defaults, fitBody })];
    const character = createCharacter(model, { layers: [createLayer(1, { strips })] });
    const project = { ...createProject(model), fps, characters: [character] };
    inputs.push({ ...(await loadInput(library, project, options)), name });
  }
  return runExport(inputs, options);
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
  if (!(character in project.characters)) {
    throw new InputError('no-such-character', text`The project has no character ${character + 1}.`);
  }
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
  const props = loaded.props.map(({ prop }) =>
    warning('prop-not-exported', text`Props are not exported.`, prop.model),
  );
  const warnings = [...loaded.warnings, ...props];
  const { settings } = fileRequest(project, loaded.character.model);
  return {
    ...loaded,
    model: { ...loaded.model, credits, settings },
    fps,
    markers: project.markers,
    warnings,
  };
}

/** Masks the face out before the blend, which also stops the eyes and whatever morphs drive. */
function withoutFaces(project: Project): Project {
  const characters = project.characters.map((character) => ({
    ...character,
    layers: character.layers.map((layer) => ({ ...layer, mask: { ...layer.mask, face: false } })),
  }));
  return { ...project, characters };
}
