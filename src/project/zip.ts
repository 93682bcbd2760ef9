import { blame } from '../base/problem';

export function isZip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2] < 6;
}

/** The files of a zip by path. The reader loads on demand. Errors name `name`. */
export async function readZip(bytes: Uint8Array, name: string): Promise<Map<string, Uint8Array>> {
  const { unzip } = await import('./unzip');
  return unzip(bytes).catch((error) => Promise.reject(blame(error, name)));
}
