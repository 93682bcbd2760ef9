import { asciiHead } from '../base/decode-text';
import { checkLimit } from '../base/limits';
import { baseName, stem, unescaped } from '../base/paths';
import { blaming, InputError } from '../base/problem';
import { text } from '../base/text';
import { eyelidsOf } from '../bind/face/eyelids';
import { sniffFormat } from '../formats/sniff';
import { formatOfName } from '../formats/table';
import { archiveFrom } from '../project/archive';
import { createProject } from '../project/create';
import { readProject } from '../project/restore';
import type { Project } from '../project/schema';
import { isZip, readZip } from '../project/zip';
import {
  createLibrary,
  type Host,
  type Library,
  type LoadedFile,
  memoryHost,
} from '../runtime/library';
import type { LoadOptions, Source } from './api';

interface SourceFile {
  /** For messages, and for its extension. */
  name: string;
  bytes: Uint8Array;
  /** Where it came from, if it was fetched. */
  url?: URL;
}

/** A project, and where its files are. */
export interface OpenedProject {
  project: Project;
  host: Host;
  library: Library;
  /** The `sourceKey` of what it was opened from. */
  key?: unknown;
}

type OnProgress = LoadOptions['onProgress'];

/** `name` is used for content that has no URL. */
async function readSource(
  source: Source,
  name: string,
  onProgress?: OnProgress,
): Promise<SourceFile> {
  if (typeof source !== 'string' && !(source instanceof URL)) {
    return { name, bytes: source instanceof Uint8Array ? source : new Uint8Array(source) };
  }
  const url = resolveUrl(source);
  const bytes = await fetchFile(url, onProgress);
  if (!bytes) throw new InputError('not-found', text`The file was not found.`, url.href);
  return /^(blob|data):/.test(url.href)
    ? { name, bytes }
    : { name: unescaped(baseName(url.pathname)), bytes, url };
}

/** Sources are the same if they are one address, or one array of bytes. */
export function sourceKey(source: Source): unknown {
  return typeof source === 'string' || source instanceof URL ? resolveUrl(source).href : source;
}

/** Opens a project. A bare model, zipped or not, becomes a project with that one character. */
export async function openProject(
  source: Source | undefined,
  options: LoadOptions = {},
  fallbackName = 'project',
): Promise<OpenedProject> {
  if (source !== undefined)
    return { ...(await openSource(source, options, fallbackName)), key: sourceKey(source) };
  return opened({ ...createProject('none'), files: {}, characters: [] }, memoryHost(new Map()));
}

function opened(project: Project, host: Host): OpenedProject {
  return { project, host, library: createLibrary(host) };
}

async function openSource(
  source: Source,
  { baseUrl, onProgress }: LoadOptions,
  fallbackName: string,
): Promise<OpenedProject> {
  const file = await readSource(source, fallbackName, onProgress);
  const { name, bytes, url } = file;
  if (isZip(bytes)) {
    const entries = await readZip(bytes, name);
    const model = zippedModel(entries);
    if (model !== undefined) return openModel(model, memoryHost(entries));
    const { project, files } = archiveFrom(entries, name);
    return opened(project, memoryHost(files));
  }
  const format = sniffFormat(bytes) ?? formatOfName(name);
  // A damaged project should be reported as one, and anything else as a model.
  const isProject = format
    ? format === 'json'
    : /^project$|\.kasane$/i.test(name) || /^\s*\{/.test(asciiHead(bytes));
  return isProject
    ? opened(readProject(bytes, name), webHost(baseUrl ?? url ?? ''))
    : openModel(name, hostAround(file));
}

/** Reads a motion file of any format. */
export async function openMotion(source: Source, fallbackName: string): Promise<LoadedFile> {
  const file = await readSource(source, fallbackName);
  const loaded = await createLibrary(hostAround(file)).load(file.name);
  if (loaded.summary.clips.length > 0) return loaded;
  throw new InputError('no-clips', text`The file holds no motion.`, file.name);
}

/** It blinks if it can, as a new character does in the editor. */
async function openModel(path: string, host: Host): Promise<OpenedProject> {
  const library = createLibrary(host);
  const { rig } = (await library.load(path)).asset;
  const blink = eyelidsOf({ rig, settings: {} }) !== undefined;
  const project = createProject(path);
  const characters = [{ ...project.characters[0], name: stem(path), blink }];
  return { project: { ...project, characters }, host, library };
}

/** In a zip with no project, the largest model. Smaller ones are usually its accessories. */
function zippedModel(entries: ReadonlyMap<string, Uint8Array>): string | undefined {
  if ([...entries.keys()].some((path) => /(^|[./])(kasane|project)\.json$/i.test(path)))
    return undefined;
  const models = [...entries].filter(([path]) => /\.(vrm|pm[xd]|glb|gltf|fbx|dae)$/i.test(path));
  return models.sort(([, a], [, b]) => b.length - a.length).at(0)?.[0];
}

/** One file, and those that lie beside it on its server. */
function hostAround({ name, bytes, url }: SourceFile): Host {
  const beside = url && webHost(url);
  return {
    readFile: async (path) => (path === name ? bytes : beside?.readFile(path)),
    listFiles: async () => [],
  };
}

/** Reads files relative to `base`. A server cannot be searched, so each path must be exact. */
function webHost(base: string | URL): Host {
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
async function fetchFile(url: URL, onProgress?: OnProgress): Promise<Uint8Array | undefined> {
  const failure = (cause: string): InputError =>
    new InputError('not-fetched', text`It could not be fetched (${cause}).`, url.href);
  const response = await fetch(url).catch((error: Error) => {
    const isOnDisk = url.protocol === 'file:';
    throw failure(
      isOnDisk ? 'it is missing, or the page must be opened from a web server' : error.message,
    );
  });
  // A development server returns its index page for a missing file.
  const isPage = response.headers.get('content-type')?.startsWith('text/html');
  if ([403, 404].includes(response.status) || (response.ok && isPage)) return undefined;
  if (!response.ok) throw failure(`HTTP ${response.status}`);
  const byteCount = Number(response.headers.get('content-length'));
  blaming(url.href, () => checkLimit('fileBytes', byteCount));
  const counted =
    onProgress && byteCount > 0 ? withProgress(response, byteCount, onProgress) : response;
  const content = await counted.arrayBuffer().catch((error: Error) => {
    throw failure(error.message);
  });
  return new Uint8Array(content);
}

function withProgress(
  { body }: Response,
  byteCount: number,
  report: (share: number) => void,
): Response {
  let arrived = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      arrived += chunk.length;
      // A compressed response states the size that it travels in.
      report(Math.min(1, arrived / byteCount));
      output.enqueue(chunk);
    },
  });
  return new Response(body?.pipeThrough(counter));
}
