import type { Remote } from 'comlink';
import { findUnpacked } from '../../../base/misread';
import { baseName } from '../../../base/paths';
import { InputError, type Warning } from '../../../base/problem';
import { text } from '../../../base/text';
import type { ReadSound } from '../../../formats/wav/read';
import { isSoundName } from '../../../media/sound/names';
import type { FileTable } from '../../../project/file-table';
import type { MediaFiles } from '../../../project/media';
import type { Project } from '../../../project/schema';
import { imageOf } from '../../../project/stage';
import type { FileSummary } from '../../../runtime/summary';
import type { JobProgress } from '../../../workers/client';
import type { AdmittedFile, Engine } from '../../../workers/engine';
import { type IncomingFile, isPacked } from '../../../workers/unpack';
import { decodeSound } from '../../session/decode-sound';
import type { ProjectWithFiles } from '../../session/sample';
import { type FileSummaries, pathsOf } from '../../state/clips';
import { byPath } from '../../state/content';
import type { Editor } from '../../state/editor';
import { type PlacedFile, placeFiles } from './place';

export interface ReadDrop {
  /** The project's files, and those of the drop that are of use. */
  files: FileTable;
  /** The models and motions that could be read. */
  arrivals: AdmittedFile[];
  /** The sounds that could be decoded, by path. */
  sounds: Record<string, ReadSound>;
  /** Files that the project, or a model in it, was waiting for. */
  supplied: string[];
  /** Files that need a later drop: a texture without its model, or a glTF without its buffer. */
  waiting: IncomingFile[];
  /** Textures and buffers that were left out, as nothing refers to them. */
  unused: string[];
  /** Files of no known format, such as readmes, in dropped folders and zips. */
  unknown: string[];
  problems: Warning[];
}

/** The files and sounds that have been read, by path. */
export interface LoadedFiles extends MediaFiles {
  files: FileSummaries;
}

const COMPANION = /\.(png|jpe?g|bmp|tga|dds|webp|ktx2|sph|spa|bin)$/i;

/** Reads a drop against a project, whose files `known` describes. It changes nothing. */
export async function readDrop(
  engine: Remote<Engine>,
  report: (progress: JobProgress) => void,
  base: ProjectWithFiles & { known: readonly FileSummary[] },
  incoming: readonly IncomingFile[],
): Promise<ReadDrop> {
  const listed = pathsOf(base.project);
  const missing = listed.filter((path) => !base.files.has(path));
  const placed = placeFiles(base.files, missing, incoming);
  const trial = new Map([...base.files, ...placed.map((f) => [f.path, f.content] as const)]);
  await engine.setFiles(trial);

  const arrivals: AdmittedFile[] = [];
  const problems: Warning[] = [];
  const sounds: ReadDrop['sounds'] = {};
  const incomplete: PlacedFile[] = [];
  const read = async (file: PlacedFile): Promise<void> => {
    const { path, droppedAs, content } = file;
    try {
      if (isSoundName(path)) sounds[path] = await decodeSound(path, content);
      else arrivals.push(await engine.admit(path));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problems.push({ ...error.problem, file: droppedAs });
      if (error.code === 'missing-file') incomplete.push(file);
    }
  };
  const assets = placed.filter(({ isAsset }) => isAsset);
  for (const [i, file] of assets.entries()) {
    const share = assets.length > 1 ? i / assets.length : undefined;
    report({ label: text`Reading ${baseName(file.path)}…`, share });
    await read(file);
  }

  const used = new Set([
    ...arrivals.flatMap(({ summary }) => [summary.path, ...summary.uses]),
    ...Object.keys(sounds),
  ]);
  const others = placed.filter(({ isAsset }) => !isAsset);
  const otherPaths = others.map(({ path }) => path);
  const image = imageOf(base.project.stage);
  const awaited = [
    ...base.known.flatMap(({ path, missing: references }) =>
      references.flatMap((reference) => findUnpacked(otherPaths, path, reference) ?? []),
    ),
    ...missing.filter((path) => path === image && trial.has(path)),
  ];
  const unreferenced: PlacedFile[] = [];
  const unknown: string[] = [];
  for (const file of others) {
    const { path, droppedAs } = file;
    if (used.has(path) || awaited.includes(path) || base.files.has(path)) continue;
    if (COMPANION.test(path)) unreferenced.push(file);
    else if (isPacked(droppedAs)) unknown.push(droppedAs);
    else await read(file);
  }
  // Unused textures dropped with a model are discarded, so that a later model does not take them.
  const hasModel = arrivals.some(({ summary }) => summary.hasMesh);
  const unused = hasModel ? unreferenced.map(({ droppedAs }) => droppedAs) : [];
  const waiting = [...incomplete, ...(hasModel ? [] : unreferenced)].map((file) => ({
    ...file,
    path: file.droppedAs,
  }));

  const kept = new Set([...base.files.keys(), ...used, ...awaited]);
  const files = new Map([...trial].filter(([path]) => kept.has(path)));
  // Sounds are decoded on the page, which Cancel does not stop. A cancelled job ends at this call.
  await engine.setFiles(files);
  return {
    files,
    arrivals,
    sounds,
    supplied: [...new Set([...missing.filter((path) => used.has(path)), ...awaited])],
    waiting,
    unused,
    unknown,
    problems,
  };
}

/** The models, motions and sounds of a drop that could be read. */
export function pathsIn({ arrivals, sounds }: ReadDrop): string[] {
  return [...arrivals.map(({ summary }) => summary.path), ...Object.keys(sounds)];
}

export function sizesIn({ files }: ReadDrop): (path: string) => number {
  return (path) => files.get(path)?.blob.size ?? 0;
}

/** All that has been read: the project's files, and the drop's, which are not in `content` yet. */
export function loadedFiles({ content }: Editor, drop: ReadDrop): LoadedFiles {
  const { files, sounds } = content.getState();
  const arrived = drop.arrivals.map(({ summary }) => [summary.path, summary] as const);
  const decoded = Object.entries(drop.sounds).map(([path, { sound }]) => [path, sound] as const);
  return {
    files: byPath([...arrived, ...Object.entries(files)]),
    sounds: byPath([...decoded, ...Object.entries(sounds)]),
  };
}

/** The drop's readable files that are not in the project yet. */
export function newTo(project: Project, drop: ReadDrop): string[] {
  const listed = new Set(pathsOf(project));
  return pathsIn(drop).filter((path) => !listed.has(path));
}
