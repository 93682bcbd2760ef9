import { readFileSync } from 'node:fs';
import { Quaternion, Vector3 } from 'three';
import { bake } from '../bake/bake';
import { runExport } from '../bake/export';
import type { BakeOptions, BakeResult } from '../bake/options';
import type { BakedFile } from '../bake/writer';
import { folderHost } from '../cli/files';
import type { Project, Strip } from '../project/schema';
import type { Rig } from '../rig/rig';
import type { FileSettings } from '../rig/settings';
import type { Evaluator } from '../runtime/evaluator';
import { createLibrary } from '../runtime/library';
import { loadCharacter } from '../runtime/load';
import { stripDefaults } from '../runtime/strip-defaults';
import { buildClip, type KeysByTrack } from './build';
import { corpusPath } from './corpus';
import { corpusLibrary, projectOf } from './library';
import { type PoseSnapshot, play } from './play';

/** Ways to get an export and the preview that it should match. */

export type TestExportOptions = Omit<BakeOptions, 'name'>;

export interface CheckedExport extends BakeResult {
  evaluator: Evaluator;
  /** The warning codes of the export itself, without those from reading its sources. */
  codes: string[];
}

export async function exportKeys(
  rig: Rig,
  keys: KeysByTrack,
  options: TestExportOptions,
): Promise<CheckedExport> {
  const clip = buildClip(rig, keys);
  const { evaluator } = play(rig, { clip }, [{ strips: [{ clip: 'clip', root: 'authored' }] }]);
  const { durationSeconds } = evaluator;
  const result = await runExport(
    { model: { format: 'glb', rig }, evaluator, durationSeconds, fps: 30 },
    { name: 'out', ...options },
  );
  return withCodes(result, evaluator);
}

export function exportCorpus(
  model: string,
  file: string,
  options: TestExportOptions,
): Promise<CheckedExport> {
  return exportProject(projectOf(model, [{ strips: [{ file }] }]), options);
}

/** Exports a project of corpus files, without physics unless it is asked for. */
export async function exportProject(
  project: Project,
  options: TestExportOptions,
): Promise<CheckedExport> {
  const result = await bake(corpusLibrary(), project, { name: 'out', physics: false, ...options });
  return withCodes(result, (await loadCharacter(corpusLibrary(), project)).evaluator);
}

export const BLEND_SECONDS = 1.3;

/** A walk, with another motion from the spine up, a talking face and a gaze. */
export function layeredBlend(model: string, settings: FileSettings = {}): Project {
  const layers = [
    { strips: [{ file: 'motions/fbx/pab_walk.fbx' }] },
    { mask: { list: ['spine'] }, strips: [{ file: 'motions/vrma/grabbed.vrma' }] },
    { strips: [{ file: 'motions/vrma/Happy Talk.vrma' }] },
    { mask: { list: ['head'] }, strips: [{ file: 'motions/vrma/three-vrm_test.vrma' }] },
  ];
  return projectOf(model, layers, { duration: BLEND_SECONDS, files: { [model]: settings } });
}

function withCodes(result: BakeResult, evaluator: Evaluator): CheckedExport {
  const codes = result.warnings.filter(({ file }) => !file).map(({ code }) => code);
  return { ...result, evaluator, codes };
}

/** Returns a function that imports a file onto a corpus model, and plays it as a new strip. */
export function createImporter(
  model: string,
  settings: FileSettings = {},
): (file: BakedFile, strip?: Partial<Strip>) => Promise<Evaluator> {
  const corpus = folderHost(corpusPath(''));
  const dropped = new Map<string, Uint8Array>();
  const library = createLibrary({
    ...corpus,
    readFile: async (path) => dropped.get(path) ?? corpus.readFile(path),
  });
  return async ({ name, bytes }, strip) => {
    dropped.set(name, bytes);
    library.forget(name);
    const { summary } = await library.load(name);
    const defaults = stripDefaults(summary, summary.clips[0]);
    const strips = [{ file: name, fitBody: true, ...defaults, ...strip }];
    const project = projectOf(model, [{ strips }], { files: { [model]: settings } });
    return (await loadCharacter(library, project)).evaluator;
  };
}

export function corpusBytes(path: string): Uint8Array {
  return new Uint8Array(readFileSync(corpusPath(path)));
}

/** The joint, and points 3 cm from it that show its rotation. */
export const SHELL = [new Vector3(), new Vector3(0.03, 0, 0), new Vector3(0, 0.03, 0)];

/** The world position of a `SHELL` point on a bone of a snapshot. */
export function pointOf(snapshot: PoseSnapshot, bone: string, offset: Vector3): Vector3 {
  const turned = offset.clone().applyQuaternion(new Quaternion(...snapshot.rotation(bone)));
  return turned.add(new Vector3(...snapshot.position(bone)));
}

export function warningMessage({ warnings }: BakeResult, code: string): string | undefined {
  return warnings.find((each) => each.code === code)?.message;
}
