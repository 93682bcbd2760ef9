import { transfer } from 'comlink';
import type { BakeOptions } from '../bake/options';
import { contactsOf } from '../bind/feet/contacts';
import type { Binding } from '../bind/options';
import type { Asset } from '../formats/asset';
import type { Surface } from '../formats/surface';
import type { Recording } from '../physics/recording';
import { bytesOf, type FileTable } from '../project/file-table';
import { packArchive } from '../project/pack-archive';
import type { Project } from '../project/schema';
import type { Contacts } from '../rig/contacts';
import { isWithin } from '../rig/rig';
import { createLibrary } from '../runtime/library';
import type { BindRequest, FileRequest } from '../runtime/request';
import type { FileSummary } from '../runtime/summary';
import { type AnalysisApi, createAnalysisApi } from './analysis';
import { type ExportDownload, toDownload } from './download';
import { areLarge, buffersOf } from './large-clips';
import { isStale } from './stale';
import { transferCopy } from './transfer-copy';
import type { DroppedFile, Unpacked } from './unpack';

/** A file that has just been dropped and read. */
export interface AdmittedFile {
  summary: FileSummary;
  /** Whether its meshes make a character, unlike the stray ones that a motion file may have. */
  hasBody: boolean;
  /** Whether it is probably no character. */
  isScenery?: boolean;
}

/** All the slow work of the editor. It keeps only caches, so it can be restarted at any time. */
export interface Engine extends AnalysisApi {
  /** Sets the files that paths refer to. Call it at the start of every job that names one. */
  setFiles(files: FileTable): void;
  unpack(dropped: readonly DroppedFile[]): Promise<Unpacked>;
  admit(path: string): Promise<AdmittedFile>;
  summary(request: FileRequest): Promise<FileSummary>;
  surface(path: string): Promise<Surface | undefined>;
  /**
   * Includes the clip's foot contacts, since finding them on the page would block it. Not named
   * `bind`, which comlink treats as `Function.prototype.bind`.
   */
  binding(request: BindRequest): Promise<Binding & { contacts?: Contacts }>;
  bake(
    project: Project,
    options: BakeOptions,
    onProgress: (share: number) => void,
    recording?: Recording,
  ): Promise<ExportDownload>;
  /** Makes a `.kasane` archive. */
  pack(json: string, files: FileTable): Promise<Blob>;
}

export function createEngine(): Engine {
  let files: FileTable = new Map();
  const summaries = new Map<string, FileSummary>();
  const library = createLibrary({
    async readFile(path) {
      const file = files.get(path);
      return file && bytesOf(file.blob);
    },
    listFiles: async () => [...files.keys()],
  });

  async function summary({ path, settings }: FileRequest): Promise<FileSummary> {
    const file = await library.load(path, settings);
    summaries.set(path, file.summary);
    return file.summary;
  }

  return {
    ...createAnalysisApi(library),
    setFiles(next) {
      // Between jobs, so that none loses what it is still using.
      library.trim();
      const before = files;
      files = next;
      const same = ([path, { hash }]: [string, { hash: string }]): boolean =>
        before.get(path)?.hash === hash;
      if (before.size === next.size && [...next].every(same)) return;
      for (const path of before.keys()) {
        const known = summaries.get(path);
        if (known && !isStale(known, before, next)) continue;
        summaries.delete(path);
        library.forget(path);
      }
    },
    unpack: async (dropped) => (await import('./unpack')).unpack(dropped),
    async admit(path) {
      const file = await summary({ path, settings: {} });
      const { asset } = await library.load(path);
      const { looksLikeScenery } = await import('../runtime/scenery-guess');
      return {
        summary: file,
        hasBody: hasBody(asset),
        isScenery: await looksLikeScenery(asset, file.clips),
      };
    },
    summary,
    surface: async (path) => transferCopy((await library.load(path)).asset.surface),
    async binding(request) {
      const binding = await library.bind(request);
      const { asset } = await library.load(request.model.path, request.model.settings);
      const result = { ...binding, contacts: contactsOf(asset.rig, binding.clip) };
      if (!areLarge([binding.clip])) return transferCopy(result);
      library.unbind(request);
      return transfer(result, buffersOf(binding.clip));
    },
    async bake(project, options, onProgress, recording) {
      const { bake } = await import('../bake/bake');
      return toDownload(
        await bake(library, project, { ...options, recording }, onProgress),
        options,
      );
    },
    async pack(json, table) {
      const contents = new Map<string, Uint8Array>();
      for (const [path, { blob }] of table) contents.set(path, await bytesOf(blob));
      return new Blob([packArchive(json, contents) as Uint8Array<ArrayBuffer>]);
    },
  };
}

/** A humanoid has a body if it is skinned, or built of rigid meshes that include a leg. */
function hasBody({ rig, surface }: Asset): boolean {
  const leg = rig.roles.leftUpperLeg;
  if (surface?.kind !== 'mesh' || leg === undefined) return surface !== undefined;
  return surface.meshes.some(({ skin, node }) => skin !== undefined || isWithin(rig, node, leg));
}
