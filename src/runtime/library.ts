import { folderOf, normalizePath } from '../base/paths';
import { blaming, InputError, type Warning } from '../base/problem';
import { listNames, nearestWord, text } from '../base/text';
import { bindClip } from '../bind/bind';
import { type FittedClip, fitClip } from '../bind/fit/fit';
import { interpretRig } from '../bind/humanoid/interpret';
import { bindInline, isInline } from '../bind/inline-clip';
import type { Binding, BindOptions } from '../bind/options';
import { deferredShape, fitShape, hasBody } from '../bind/shape/shape';
import { standardShape } from '../bind/shape/standard';
import type { Asset } from '../formats/asset';
import { joinMeshes, triangleReader } from '../formats/skinned-mesh';
import { readAsset } from '../formats/table';
import type { BodyShape } from '../rig/body-shape';
import type { Rig } from '../rig/rig';
import type { FileSettings } from '../rig/settings';
import { type BindRequest, requestKey } from './request';
import { summarizeClips } from './summarize';
import { type ClipSummary, type FileSummary, findClip } from './summary';

/** Where a project's files come from: a folder, an archive, browser storage, a web server. */
export interface Host {
  /** Undefined if there is no such file. */
  readFile(path: string): Promise<Uint8Array | undefined>;
  /** The paths among which to look for something that the file at `near` refers to and misplaces. */
  listFiles(near: string): Promise<string[]>;
}

export interface LoadedFile {
  /** Its rig has its roles and space settled. */
  asset: Asset;
  summary: FileSummary;
}

/** One clip of a file that has been read with `settings`. */
export interface Motion {
  file: LoadedFile;
  settings: FileSettings;
  clip: ClipSummary;
}

/** Gives a motion on the body that it was made for. */
export type Origin = NonNullable<FittedClip['origin']>;

/** Reads files and binds clips, each once. What it cannot use is an `InputError` naming the file. */
export interface Library {
  load(path: string, settings?: FileSettings): Promise<LoadedFile>;
  bind(request: BindRequest): Promise<Binding>;
  /** Undefined if the motion was made for the model's own body. */
  origin(request: BindRequest): Promise<Origin | undefined>;
  /** Drops one binding, whose owner is about to give its arrays away. */
  unbind(request: BindRequest): void;
  /** Drops what came from a file, so that it is freed, or read afresh when next asked for. */
  forget(path: string): void;
  /** Drops what was made of each file or clip with all but the few settings that were used last. */
  trim(): void;
}

interface ReadFile extends Pick<FileSummary, 'uses' | 'missing'> {
  asset: Asset;
}

interface LibraryOptions {
  /** Measures a body when its shape is first used, which may be never. That use then waits for it. */
  defersShapes?: boolean;
}

export function createLibrary(host: Host, { defersShapes = false }: LibraryOptions = {}): Library {
  const read = new Cache<ReadFile>();
  const loaded = new Cache<LoadedFile>();
  const bound = new Cache<Binding>();
  const origins = new Cache<Origin | undefined>();

  const load = (path: string, settings: FileSettings = {}): Promise<LoadedFile> =>
    loaded.get(requestKey({ path, settings }), { paths: [path] }, async () => {
      const file = await read.get(path, { paths: [path] }, () => readFile(host, path));
      const interpreted = blaming(path, () => interpret(file, path, settings));
      await addShape(interpreted.asset, settings, defersShapes);
      return interpreted;
    });

  return {
    load,
    bind: (request) =>
      bound.get(requestKey(request), sourceOf(request), async () => {
        const model = await load(request.model.path, request.model.settings);
        const motion = await load(request.motion.path, request.motion.settings);
        return blaming(request.motion.path, () => bind(request, model, motion));
      }),
    origin({ model, motion, clip, options: { ik, skipRest } }) {
      const request = { model, motion, clip, options: { ik, skipRest } };
      return origins.get(requestKey(request), sourceOf(request), async () => {
        const target = await load(model.path, model.settings);
        const source = await load(motion.path, motion.settings);
        return blaming(motion.path, () => originOf(request, target, source));
      });
    },
    unbind: (request) => bound.delete(requestKey(request)),
    forget(path) {
      for (const cache of [read, loaded, bound, origins]) cache.forget(path);
    },
    trim() {
      for (const cache of [loaded, bound, origins]) cache.trim();
    },
  };
}

function sourceOf({ model, motion, clip }: BindRequest): Source {
  return { paths: [model.path, motion.path], clip };
}

/** A host over files that are already in memory. */
export function memoryHost(files: ReadonlyMap<string, Uint8Array>): Host {
  return {
    readFile: async (path) => files.get(path) ?? files.get(normalizePath(path)),
    listFiles: async () => [...files.keys()],
  };
}

/** A URL or an absolute path, however disguised, is never followed. Only its file name is looked for. */
const NOT_RELATIVE = /^\s*[/\\]|[:\p{Cc}]/u;

async function readFile(host: Host, path: string): Promise<ReadFile> {
  const bytes = await host.readFile(path);
  if (!bytes) throw new InputError('not-found', text`The file was not found.`, path);
  const uses = new Set<string>();
  const missing = new Set<string>();
  let neighbours: Promise<string[]> | undefined;
  const resolve = async (reference: string): Promise<Uint8Array | undefined> => {
    let found: string | undefined = normalizePath(folderOf(path) + reference);
    let content = NOT_RELATIVE.test(reference) ? undefined : await host.readFile(found);
    if (!content) {
      neighbours ??= host.listFiles(path);
      const { findUnpacked } = await import('../base/misread');
      found = findUnpacked(await neighbours, path, reference);
      content = found === undefined ? undefined : await host.readFile(found);
    }
    if (content && found !== undefined) uses.add(found);
    else missing.add(reference);
    return content;
  };
  const asset = await readAsset(bytes, path, { resolve });
  return { asset, uses: [...uses], missing: [...missing] };
}

function interpret(
  { asset, uses, missing }: ReadFile,
  path: string,
  settings: FileSettings,
): LoadedFile {
  const { format, clips, credits } = asset;
  const hasMesh = asset.surface !== undefined;
  const found = interpretRig({ ...asset, isCharacter: hasMesh }, settings);
  const { rig, assumptions } = found;
  const warnings = about(path, [...asset.warnings, ...found.warnings]);
  return {
    asset: { ...asset, rig, warnings },
    summary: {
      path,
      format,
      rig,
      hasMesh,
      clips: summarizeClips(path, rig, clips, settings.clipNames),
      camera: asset.camera,
      light: asset.light,
      credits,
      assumptions,
      uses,
      missing,
      warnings,
    },
  };
}

async function addShape(
  { rig, surface }: Asset,
  { thickness }: FileSettings,
  defers: boolean,
): Promise<void> {
  if (!hasBody(rig)) return;
  const read = surface && (await triangleReader(surface));
  const measure = (): BodyShape =>
    read ? fitShape(rig, joinMeshes(read(), rig), thickness) : standardShape(rig, thickness);
  rig.shape = defers ? deferredShape(measure) : measure();
}

function bind(request: BindRequest, model: LoadedFile, motion: LoadedFile): Binding {
  const target = { rig: model.asset.rig, settings: request.model.settings };
  if (isInline(request)) return bindInline(request, target, request.options);
  const { clips } = motion.summary;
  const found = findClip(motion.summary, request.clip);
  if (clips.length === 0) throw new InputError('no-clips', text`The file holds no motion.`);
  if (!found) {
    const names = clips.map(({ name }) => name);
    const wanted = request.clip ?? '';
    const nearest = nearestWord(wanted, names);
    throw new InputError(
      'no-such-clip',
      text`There is no clip "${wanted}". Did you mean "${nearest}"? It has ${listNames(names)}.`,
    );
  }
  const source = { file: motion, settings: request.motion.settings, clip: found };
  return bindMotion(source, target, request.options);
}

function originOf(request: BindRequest, model: LoadedFile, motion: LoadedFile): Origin | undefined {
  const found = findClip(motion.summary, request.clip);
  const clip = found && motion.asset.clips[motion.summary.clips.indexOf(found)];
  const source = { rig: motion.asset.rig, settings: request.motion.settings };
  const target = { rig: model.asset.rig, settings: request.model.settings };
  return clip && fitClip(clip, source, target, request.options).origin;
}

/** Puts a clip on a model at once, and keeps nothing. Its warnings and errors name its file. */
export function bindMotion(
  { file: { asset, summary }, settings, clip: wanted }: Motion,
  model: { rig: Rig; settings: FileSettings },
  options: BindOptions,
): Binding {
  const source = asset.clips[summary.clips.indexOf(wanted)];
  const { clip, report } = blaming(summary.path, () =>
    bindClip(source, { rig: asset.rig, settings }, model, options),
  );
  clip.startSeconds = source.startSeconds;
  return { clip, report: { ...report, warnings: about(summary.path, report.warnings) } };
}

function about(file: string, warnings: Warning[]): Warning[] {
  return warnings.map((each) => ({ file, ...each }));
}

/** What a result was made from, apart from settings. */
interface Source {
  paths: string[];
  clip?: string;
}

/** Enough for a clip that is played in a few ways, and for an undo. */
const MOST_SETTINGS = 4;

/** Results by key, each knowing its source, and the last used last. A failure is not kept. */
class Cache<T> {
  private readonly entries = new Map<string, { source: Source; result: Promise<T> }>();

  get(key: string, source: Source, make: () => Promise<T>): Promise<T> {
    const known = this.entries.get(key);
    const result = known?.result ?? make();
    this.entries.delete(key);
    this.entries.set(key, { source, result });
    if (!known) result.catch(() => this.entries.delete(key));
    return result;
  }

  trim(): void {
    const counts = new Map<string, number>();
    for (const [key, { source }] of [...this.entries].reverse()) {
      const name = JSON.stringify(source);
      const count = (counts.get(name) ?? 0) + 1;
      counts.set(name, count);
      if (count > MOST_SETTINGS) this.entries.delete(key);
    }
  }

  delete(key: string): void {
    this.entries.delete(key);
  }

  forget(path: string): void {
    for (const [key, { source }] of this.entries)
      if (source.paths.includes(path)) this.entries.delete(key);
  }
}
