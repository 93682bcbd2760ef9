import { mkdir, writeFile } from 'node:fs/promises';
import { sampleFiles } from '../src/sample/sample';

/** Writes the project that the editor opens on a first visit. */

const folder = new URL('../public/sample/', import.meta.url);
await mkdir(folder, { recursive: true });
for (const [name, bytes] of await sampleFiles()) await writeFile(new URL(name, folder), bytes);
