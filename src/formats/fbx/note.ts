import { readNote } from '../export-note';
import type { FbxDocument, FbxObject } from './document';
import { stringOf } from './record';

/** What our own exports record in an FBX file. Other programs ignore these properties. */

export const CREATOR = 'Kasane';
/** On a take: its `ExportNote`, as JSON. */
export const NOTE_PROPERTY = 'KasaneNote';
/** On a model or a blend shape: the index of the character's node or morph. */
export const ORIGIN_PROPERTY = 'KasaneOrigin';
/** On a mesh that is there only so that blend shapes can be keyed. */
export const CARRIER_PROPERTY = 'KasaneCarrier';

export function isOurFile({ root }: FbxDocument): boolean {
  return stringOf(root, 'Creator') === CREATOR;
}

export function readTakeNote({ properties }: FbxObject): ReturnType<typeof readNote> {
  try {
    return readNote(JSON.parse(properties.string(NOTE_PROPERTY) ?? '{}'));
  } catch {
    return {}; // The take still plays, as any other program's would.
  }
}

/** To spread into a node or a morph. */
export function readOrigin({ properties }: FbxObject): { origin?: number } {
  const origin = properties.number(ORIGIN_PROPERTY);
  return origin === undefined ? {} : { origin };
}
