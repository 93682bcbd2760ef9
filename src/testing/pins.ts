import { Vector3 } from 'three';
import { restoreProject } from '../project/restore';
import type { Project, ProjectFile } from '../project/schema';
import type { Role } from '../rig/roles';
import { describeFrames, type Frame } from '../runtime/frames';
import { createLibrary, type Library, memoryHost } from '../runtime/library';
import { type LoadedCharacter, loadCharacter } from '../runtime/load';
import { sampleBytes } from './editor';
import { buildMixamo } from './mixamo';
import { buildWand } from './wand';

export type CharacterFile = Partial<ProjectFile['characters'][number]>;

/**
 * `man.fbx` stands in a T with his shoulder joints at (±0.18, 1.44, 0), his arms 0.54 m long and his
 * ankles at (±0.09, 0.1, 0). His clip drops his left arm. The rest is the sample.
 */
export const PIN_FILES = new Map([
  ['man.fbx', buildMixamo()],
  ['wand.gltf', buildWand()],
  ...['mannequin.vrm', 'idle.vrma', 'walk.vrma', 'run.vrma', 'wave.vrma', 'bow.vrma'].map(
    (name) => [name, sampleBytes(name)] as const,
  ),
]);

export const pinLibrary = createLibrary(memoryHost(PIN_FILES));

/** Characters are `man.fbx` unless they say otherwise. */
export function castOf(...characters: CharacterFile[]): Project {
  return restoreProject({
    kasane: 2,
    characters: characters.map((character) => ({ model: 'man.fbx', ...character })),
  });
}

/** A character as `kasane pose` prints it. */
export interface StagedCharacter extends LoadedCharacter {
  bone(role: Role, time: number): Frame['bones'][number];
  at(role: Role, time: number): Vector3;
}

export async function stageCharacter(
  project: Project,
  index = 0,
  library: Library = pinLibrary,
): Promise<StagedCharacter> {
  const loaded = await loadCharacter(library, project, index);
  const bone: StagedCharacter['bone'] = (role, time) => {
    const found = describeFrames(loaded, [time])[0].bones.find((each) => each.role === role);
    if (!found) throw new Error(`The character has no ${role}.`);
    return found;
  };
  return { ...loaded, bone, at: (role, time) => new Vector3(...bone(role, time).position) };
}

export function millimetresApart(a: Vector3, b: Iterable<number>): number {
  return 1000 * a.distanceTo(new Vector3(...b));
}

/** Times from `from` to `to`, both included. */
export function timesFrom(from: number, to: number, perSecond = 10): number[] {
  const count = Math.round((to - from) * perSecond);
  return Array.from({ length: count + 1 }, (_, n) => from + n / perSecond);
}
