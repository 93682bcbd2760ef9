import { baseName } from '../../base/paths';
import { blame } from '../../base/problem';
import { text } from '../../base/text';
import type { ReadSound } from '../../formats/wav/read';
import { bytesOf, type FileContent } from '../../project/file-table';
import { decodeAudio } from '../../stage/audio/decode';
import type { WorkerRequest } from './results';

const decoded = new WeakMap<Blob, Promise<ReadSound>>();

/** Decodes a sound, once. It runs on the page, because workers have no Web Audio. */
export async function decodeSound(path: string, { blob }: FileContent): Promise<ReadSound> {
  const result = decoded.get(blob) ?? bytesOf(blob).then(decodeAudio);
  decoded.set(blob, result);
  try {
    return await result;
  } catch (error) {
    decoded.delete(blob);
    throw blame(error, path);
  }
}

export function soundRequest(path: string, content: FileContent): WorkerRequest<ReadSound> {
  return {
    key: `sound ${path}`,
    slot: `sound ${path}`,
    paths: [path],
    label: text`Reading ${baseName(path)}…`,
    fetch: () => decodeSound(path, content),
  };
}
