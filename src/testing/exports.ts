import { readFileSync } from 'node:fs';
import { Quaternion, Vector3 } from 'three';
import { type BakeOptions, type BakeResult, bake } from '../bake/bake';
import { exportPerformance } from '../bake/export';
import type { Rig } from '../core/rig';
import { createLibrary, memoryHost } from '../runtime/library';
import { loadCharacter } from '../runtime/load';
import type { Performer } from '../runtime/performer';
import { buildClip, type Keys } from './build';
import { corpusPath } from './corpus';
import { corpusLibrary, projectOf } from './library';
import { play, type Shot } from './play';

/** Ways to get an export and the preview that it should match. */

export type Options = Omit<BakeOptions, 'name'>;

export interface Exported extends BakeResult {
  performer: Performer;
  /** Those of the export itself, and not of reading its sources. */
  codes: string[];
}

export async function exportKeys(rig: Rig, keys: Keys, options: Options): Promise<Exported> {
  const clip = buildClip(rig, keys);
  const { performer } = play(rig, { clip }, [{ strips: [{ clip: 'clip', root: 'authored' }] }]);
  const { durationSeconds } = performer;
  const result = await exportPerformance(
    { model: { format: 'glb', rig }, performer, durationSeconds, fps: 30 },
    { name: 'out', ...options },
  );
  return withCodes(result, performer);
}

export async function exportCorpus(
  model: string,
  file: string,
  options: Options,
): Promise<Exported> {
  const project = projectOf(model, [{ strips: [{ file }] }]);
  const result = await bake(corpusLibrary(), project, { name: 'out', physics: false, ...options });
  return withCodes(result, (await loadCharacter(corpusLibrary(), project)).performer);
}

function withCodes(result: BakeResult, performer: Performer): Exported {
  const codes = result.warnings.filter(({ file }) => !file).map(({ code }) => code);
  return { ...result, performer, codes };
}

/** An export dropped back into Kasane, on a corpus model that is one file. */
export async function reimport({ files: [file] }: BakeResult, model: string): Promise<Performer> {
  const host = memoryHost(
    new Map([
      [model, corpusBytes(model)],
      [file.name, file.bytes],
    ]),
  );
  const project = projectOf(model, [{ strips: [{ file: file.name }] }]);
  return (await loadCharacter(createLibrary(host), project)).performer;
}

export function corpusBytes(path: string): Uint8Array {
  return new Uint8Array(readFileSync(corpusPath(path)));
}

/** The joint, and points 3 cm from it that show how it is turned. */
export const SHELL = [new Vector3(), new Vector3(0.03, 0, 0), new Vector3(0, 0.03, 0)];

/** A point of `SHELL` on a bone of a shot. */
export function pointOf(shot: Shot, bone: string, offset: Vector3): Vector3 {
  const turned = offset.clone().applyQuaternion(new Quaternion(...shot.rotation(bone)));
  return turned.add(new Vector3(...shot.position(bone)));
}

export function messageOf({ warnings }: BakeResult, code: string): string | undefined {
  return warnings.find((each) => each.code === code)?.message;
}
