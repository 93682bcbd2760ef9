import { child, type FbxRecord, toNumber } from './record';

/** FBX 7's unit of time. */
export const TICKS_PER_SECOND = 46_186_158_000;
const NEW_TICKS_PER_SECOND = 141_120_000;
/** The `TCDefinition` that keeps the old unit. Any other value asks for the new one. */
const OLD_DEFINITION = 127;

/** The unit of a file's times. FBX 8 has a new one, and since header 1004 any file may choose. */
export function readTicksPerSecond(root: FbxRecord): number {
  const header = child(root, 'FBXHeaderExtension');
  const numberIn = (record: FbxRecord | undefined, name: string): number =>
    toNumber(child(record, name)?.values[0]);
  const definition = numberIn(child(header, 'OtherFlags'), 'TCDefinition');
  const chooses = numberIn(header, 'FBXHeaderVersion') >= 1004 && !Number.isNaN(definition);
  const isNew = chooses ? definition !== OLD_DEFINITION : numberIn(header, 'FBXVersion') >= 8000;
  return isNew ? NEW_TICKS_PER_SECOND : TICKS_PER_SECOND;
}
