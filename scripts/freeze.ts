import 'fake-indexeddb/auto';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { strToU8, type Zippable, zipSync } from 'fflate';
import { z } from 'zod';
import { type Archive, writeArchive } from '../src/project/archive';
import { bytesOf, type FileContent, toContent } from '../src/project/file-table';
import { restoreProject } from '../src/project/restore';
import { projectJson } from '../src/project/save';
import { FORMAT_VERSION, projectSchema } from '../src/project/schema';
import { openDatabase } from '../src/storage/database';
import { createProjectStorage } from '../src/storage/projects';
import { formatRows, frozenPath, observe } from '../src/testing/frozen';
import { frozenFiles } from './freeze/files';
import { FROZEN_PROJECT } from './freeze/project';

/**
 * Writes the frozen fixtures of the current format version: `npx tsx scripts/freeze.ts`. `--again`
 * overwrites them, which is allowed only until that version is released.
 */

const archivePath = frozenPath(FORMAT_VERSION, 'archive.kasane');
if (existsSync(archivePath) && !process.argv.includes('--again')) {
  throw new Error(`Format ${FORMAT_VERSION} is frozen already.`);
}

const archive = { project: restoreProject(FROZEN_PROJECT), files: await frozenFiles() };
const expected = formatRows(await observe(archive));
mkdirSync(dirname(archivePath), { recursive: true });
writeFileSync(archivePath, writeArchive(archive));
writeFileSync(frozenPath(FORMAT_VERSION, 'autosave.zip'), await autosave(archive));
writeFileSync(frozenPath(FORMAT_VERSION, 'expected.txt'), expected);

const schema = z.toJSONSchema(projectSchema, { io: 'input' });
const unused = unusedKeys(schema, [FROZEN_PROJECT], '');
if (unused.length > 0) console.warn(`Add these to scripts/freeze/project.ts: ${unused.join(', ')}`);

/** Saves the project as the editor does, and copies out all that the database then holds. */
async function autosave({ project, files }: Archive): Promise<Uint8Array> {
  const table = new Map<string, FileContent>();
  for (const [path, bytes] of files) table.set(path, await toContent(bytes));
  const json = projectJson(project);
  await createProjectStorage().save({
    id: '1-2-3',
    name: project.name,
    json,
    files: table,
    revision: 0,
  });
  const database = await openDatabase();
  const records = {
    databaseVersion: database.version,
    projects: await database.getAll('projects'),
  };
  const entries: Zippable = { 'database.json': strToU8(JSON.stringify(records)) };
  for (const hash of await database.getAllKeys('contents')) {
    const blob = await database.get('contents', hash);
    if (blob) entries[hash] = await bytesOf(blob);
  }
  return zipSync(entries, { level: 9 });
}

/** The keys of a JSON Schema that none of `values` uses. Cues skip the keys that strips have. */
function unusedKeys(schema: object, values: unknown[], place: string): string[] {
  const { items, properties, additionalProperties: entry } = Object(schema);
  if (items) return unusedKeys(items, values.flat(), place);
  if (entry)
    return unusedKeys(
      entry,
      values.flatMap((value) => Object.values(Object(value))),
      place,
    );
  const { strips } = Object(properties);
  return Object.entries<object>(properties ?? {}).flatMap(([key, inner]) => {
    const found = values.flatMap((value) => Object(value)[key] ?? []);
    if (found.length === 0) return [`${place}${key}`];
    const unused = unusedKeys(inner, found, `${place}${key}.`);
    const isStripKey = (name: string): boolean =>
      name.replace(/.*\./, '') in strips.items.properties;
    return key === 'cues' ? unused.filter((name) => !isStripKey(name)) : unused;
  });
}
