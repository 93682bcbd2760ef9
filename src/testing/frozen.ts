import { readFileSync } from 'node:fs';
import { strFromU8, unzipSync } from 'fflate';
import type { Archive } from '../project/archive';
import { listBones } from '../rig/rig';
import { describeFrames } from '../runtime/frames';
import { createLibrary, memoryHost } from '../runtime/library';
import { loadCharacter } from '../runtime/load';
import type { ProjectRecord } from '../storage/database';

/** The frozen fixtures of each format version, which scripts/freeze.ts writes once. */

type FrozenName = 'archive.kasane' | 'autosave.zip' | 'expected.txt';

export function frozenPath(version: number, name: FrozenName): string {
  return `src/project/frozen/${version}/${name}`;
}

/** A browser's database, store by store. */
interface FrozenAutosave {
  databaseVersion: number;
  projects: ProjectRecord[];
  contents: Record<string, Uint8Array>;
}

export function readFrozenAutosave(version: number): FrozenAutosave {
  const zip = unzipSync(readFileSync(frozenPath(version, 'autosave.zip')));
  const { 'database.json': records, ...contents } = zip;
  return { ...JSON.parse(strFromU8(records)), contents };
}

/** A fact about a project, and the numbers that go with it. */
type FrozenRow = [label: string, ...values: number[]];

const TIMES = [0, 0.45, 1.1, 1.75, 2.6, 3.3, 4.2, 6];

/** Every character's bone numbers and world poses, without physics, which may differ by release. */
export async function observe({ project, files }: Archive): Promise<FrozenRow[]> {
  const library = createLibrary(memoryHost(files));
  const rows: FrozenRow[] = [];
  for (const [index, { name: who }] of project.characters.entries()) {
    const loaded = await loadCharacter(library, project, index);
    rows.push([`${who} lasts`, loaded.durationSeconds]);
    for (const { number, name, parent, role } of listBones(loaded.evaluator.rig)) {
      rows.push([`${who} bone ${number} is ${name} (${role ?? 'no role'}) under ${parent}`]);
    }
    for (const { time, bones, morphs, props = [] } of describeFrames(loaded, TIMES)) {
      const at = `${who} at ${time} s:`;
      for (const [kind, parts] of Object.entries({ bone: bones, prop: props })) {
        for (const [i, { position, rotation }] of parts.entries()) {
          rows.push([`${at} ${kind} ${i + 1}`, ...position, ...rotation]);
        }
      }
      for (const [name, weight] of Object.entries(morphs)) rows.push([`${at} ${name}`, weight]);
    }
  }
  return rows;
}

export function formatRows(rows: readonly FrozenRow[]): string {
  const line = ([label, ...values]: FrozenRow): string =>
    [label, ...values.map((value) => Number(value.toFixed(5)))].join('\t');
  return `${rows.map(line).join('\n')}\n`;
}

export function readFrozenRows(version: number): FrozenRow[] {
  const lines = readFileSync(frozenPath(version, 'expected.txt'), 'utf8').trim().split(/\r?\n/);
  return lines.map((line) => {
    const [label, ...values] = line.split('\t');
    return [label, ...values.map(Number)];
  });
}
