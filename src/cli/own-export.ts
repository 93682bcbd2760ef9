import { readFile } from 'node:fs/promises';
import { EVENTS_SUFFIX } from '../bake/metadata';
import { formatOfName, readAsset } from '../formats/table';
import type { OutputFile } from './write-outputs';

/** How `eventsFile` begins. */
const EVENTS_START = /^\{\n {2}"clips": \[\n {4}\{\n {6}"name": /;
/** A VMD's signature and its model's name. */
const VMD_HEADER_BYTES = 50;

/**
 * Whether the file at an output's path may be an earlier run's. A long model name leaves a VMD no
 * room for a note, so there the same header has to do.
 */
export async function replacesExport(output: OutputFile): Promise<boolean> {
  if (await isExportFile(output.path)) return true;
  if (formatOfName(output.path) !== 'vmd') return false;
  const header = (await readFile(output.path)).subarray(0, VMD_HEADER_BYTES);
  return header.equals(output.bytes.subarray(0, VMD_HEADER_BYTES));
}

/**
 * Whether a file's content shows that Kasane exported it. A VMD or VPD shows it by its note of the
 * skeleton or the arm spacing, which MMD drops when it saves one.
 */
export async function isExportFile(path: string): Promise<boolean> {
  try {
    const bytes = await readFile(path);
    if (path.endsWith(EVENTS_SUFFIX)) return EVENTS_START.test(bytes.toString('utf8', 0, 64));
    const [clip] = (
      await readAsset(new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length), path)
    ).clips;
    return clip?.isExport === true || (clip?.madeFor ?? clip?.armSpacing) !== undefined;
  } catch {
    return false;
  }
}
