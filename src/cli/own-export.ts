import { readFile } from 'node:fs/promises';
import { EVENTS_SUFFIX } from '../bake/metadata';
import { readAsset } from '../formats/table';

/** How `eventsFile` begins. */
const EVENTS_START = /^\{\n {2}"clips": \[\n {4}\{\n {6}"name": /;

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
