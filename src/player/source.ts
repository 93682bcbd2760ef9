import { checkLimit } from '../base/limits';
import { baseName } from '../base/paths';
import { blaming, InputError } from '../base/problem';
import { text } from '../base/text';
import { readArchive } from '../project/archive';
import { readProject } from '../project/restore';
import type { Project } from '../project/schema';
import { isZip } from '../project/zip';
import { type Host, memoryHost } from '../runtime/library';
import type { Source } from './api';

interface SourceFile {
  /** For messages, and for its extension. */
  name: string;
  bytes: Uint8Array;
  /** Where it came from, if it was fetched. */
  url?: URL;
}

/** `name` is used for content that has no URL. */
export async function readSource(source: Source, name: string): Promise<SourceFile> {
  if (typeof source !== 'string' && !(source instanceof URL)) {
    return { name, bytes: source instanceof Uint8Array ? source : new Uint8Array(source) };
  }
  const url = resolveUrl(source);
  const bytes = await fetchFile(url);
  if (!bytes) throw new InputError('not-found', text`The file was not found.`, url.href);
  return /^(blob|data):/.test(url.href)
    ? { name, bytes }
    : { name: baseName(url.pathname), bytes, url };
}

export async function fetchProject(
  source: Source,
  baseUrl?: string | URL,
): Promise<{ project: Project; host: Host }> {
  const { name, bytes, url } = await readSource(source, 'project');
  if (isZip(bytes)) {
    const { project, files } = await readArchive(bytes, name);
    return { project, host: memoryHost(files) };
  }
  return { project: readProject(bytes, name), host: webHost(baseUrl ?? url ?? '') };
}

/** Reads files relative to `base`. A server cannot be searched, so each path must be exact. */
export function webHost(base: string | URL): Host {
  return {
    readFile: async (path) => {
      const escaped = path.split(/[/\\]/).map(encodeURIComponent).join('/');
      // Two leading slashes would name another server.
      return fetchFile(new URL(escaped.replace(/^\/+/, '/'), resolveUrl(base)));
    },
    listFiles: async () => [],
  };
}

function resolveUrl(address: string | URL): URL {
  try {
    return new URL(address, globalThis.document?.baseURI ?? globalThis.location?.href);
  } catch {
    throw new InputError('bad-url', text`"${String(address)}" is not a whole address.`);
  }
}

/** Undefined if the server has no such file. */
async function fetchFile(url: URL): Promise<Uint8Array | undefined> {
  const failure = (cause: string): InputError =>
    new InputError('not-fetched', text`It could not be fetched (${cause}).`, url.href);
  const response = await fetch(url).catch((error: Error) => {
    throw failure(error.message);
  });
  // A development server returns its index page for a missing file.
  const isPage = response.headers.get('content-type')?.startsWith('text/html');
  if ([403, 404].includes(response.status) || (response.ok && isPage)) return undefined;
  if (!response.ok) throw failure(`HTTP ${response.status}`);
  blaming(url.href, () => checkLimit('fileBytes', Number(response.headers.get('content-length'))));
  return new Uint8Array(await response.arrayBuffer());
}
