import { DOWNLOADS } from '../../base/downloads';
import { InputError } from '../../base/problem';
import { text } from '../../base/text';
import { isZip } from '../../project/zip';

/** Fetches one of the zips that lie beside the site. They are not kept for use offline. */
export async function fetchDownload(
  name: keyof typeof DOWNLOADS,
): Promise<Uint8Array<ArrayBuffer>> {
  const bytes = await fetch(DOWNLOADS[name])
    .then(async (response) => new Uint8Array(await response.arrayBuffer()))
    .catch(() => undefined);
  if (bytes && isZip(bytes)) return bytes;
  const what = text`The player could not be fetched. It is not kept offline, so check the connection.`;
  throw new InputError('not-fetched', what, DOWNLOADS[name]);
}
