import { readArchive } from '../project/archive';
import { readProject } from '../project/restore';
import type { Project } from '../project/schema';
import { lightAt } from '../project/stage';
import { describeFrames, type Frame } from '../runtime/frames';
import { createLibrary, type Library, memoryHost } from '../runtime/library';
import { loadCharacter } from '../runtime/load';
import { loadStage } from '../runtime/stage';
import { projectOf } from './library';
import { SPECIMENS } from './specimens';

const TIMES = [0, 0.3, 0.9, 2.5];
const INTACT = new Map<string, Uint8Array>(Object.entries(SPECIMENS));
const intactLibrary = createLibrary(memoryHost(INTACT));

/**
 * Reads, binds and poses a file in every way that it can be used: a project as it is, a model with
 * its own motion and another's, and a motion on another model. The other files are the specimens.
 */
export async function useFile(name: string, bytes: Uint8Array): Promise<Frame[]> {
  if (name.endsWith('.kasane.json')) return pose(intactLibrary, readProject(bytes, name));
  if (name.endsWith('.kasane')) {
    const { project, files } = await readArchive(bytes, name);
    return pose(createLibrary(memoryHost(files)), project);
  }
  const path = `used/${name}`;
  const library = createLibrary(memoryHost(new Map([...INTACT, [path, bytes]])));
  const { asset } = await library.load(path);
  const flaw = firstNonFinite(asset);
  if (flaw) throw new Error(`asset${flaw}`);
  const { rig, clips } = asset;
  const isMmd = rig.mmd !== undefined || rig.kind === 'mmdNames';
  const pairs: [model: string, motion: string][] = [];
  if (rig.kind === 'skeleton' && clips.length > 0) pairs.push([path, path]);
  if (rig.kind === 'skeleton') pairs.push([path, isMmd ? 'a.vmd' : 'a.bvh']);
  if (clips.length > 0) pairs.push([isMmd ? 'a.pmx' : 'a.vrm', path]);
  const frames: Frame[] = [];
  for (const [model, file] of pairs) {
    frames.push(...(await pose(library, projectOf(model, [{ strips: [{ file, clamp: true }] }]))));
  }
  return frames;
}

async function pose(library: Library, project: Project): Promise<Frame[]> {
  const frames: Frame[] = [];
  for (const index of project.characters.keys()) {
    frames.push(...describeFrames(await loadCharacter(library, project, index), TIMES));
  }
  const { files } = await loadStage(library, project, true);
  const flaw = firstNonFinite(TIMES.map((time) => lightAt(project, { files, sounds: {} }, time)));
  if (flaw) throw new Error(`light${flaw}`);
  return frames;
}

/** The path to the first number in `value` that is NaN or infinite. */
export function firstNonFinite(value: unknown): string | undefined {
  if (typeof value === 'number') return Number.isFinite(value) ? undefined : ` is ${value}`;
  if (typeof value !== 'object' || value === null || value instanceof Uint8Array) return undefined;
  for (const [key, inner] of Object.entries(value)) {
    const found = firstNonFinite(inner);
    if (found) return `.${key}${found}`;
  }
  return undefined;
}
