import { asciiHead } from '../base/decode-text';
import { checkLimit } from '../base/limits';
import { baseName, folderOf, stem } from '../base/paths';
import { blame, InputError, type Warning } from '../base/problem';
import { text } from '../base/text';
import { sniffFormat } from '../formats/sniff';
import { formatOfName } from '../formats/table';
import { isSoundName, sniffSound } from '../media/sound/names';
import { type Archive, archiveFrom, isProjectName } from '../project/archive';
import { bytesOf, type FileContent, type FileTable, toContent } from '../project/file-table';
import { isPreset, type Preset, readPreset } from '../project/preset';
import { readProject } from '../project/restore';
import type { Project } from '../project/schema';
import { isZip, readZip } from '../project/zip';

/** A file as the browser hands it over. Its path has a folder only if it came inside one. */
export interface DroppedFile {
  path: string;
  blob: Blob;
}

export interface IncomingFile {
  path: string;
  content: FileContent;
  /** A model, motion or sound, by content or name. Other files may be textures or buffers. */
  isAsset: boolean;
}

export interface Unpacked {
  files: IncomingFile[];
  /** The project, if one was dropped, with the files that its archive holds. */
  opened?: { project: Project; files: FileTable };
  /** Bone maps, which belong to the user and not to a project. */
  presets: Preset[];
  /** Irrelevant files in a folder that could not be read. They are not reported as problems. */
  skipped: string[];
  problems: Warning[];
}

/** Archives, projects and bone maps: the other files in a folder whose errors are reported. */
const WANTED = /\.(zip|rar|7z|lzh|kasane|(kasane|bonemap)\.json)$/i;

/** Opens the zips and the project among dropped files, and classifies the others. */
export async function unpack(dropped: readonly DroppedFile[]): Promise<Unpacked> {
  const found: Unpacked = { files: [], presets: [], skipped: [], problems: [] };
  for (const { path, blob } of dropped) {
    try {
      checkLimit('fileBytes', blob.size);
      await unpackFile(found, path, await bytesOf(blob));
    } catch (error) {
      // An unreadable video or layered painting in a model's folder is not worth an error.
      const isIrrelevant = isPacked(path) && !claimsFormat(path) && !WANTED.test(path);
      if (isIrrelevant) found.skipped.push(path);
      else found.problems.push(blame(error, path).problem);
    }
  }
  return found;
}

/** Whether the file came inside a folder or a zip, and so was not chosen directly by the user. */
export function isPacked(path: string): boolean {
  return folderOf(path) !== '';
}

async function unpackFile(found: Unpacked, path: string, bytes: Uint8Array): Promise<void> {
  if (claimsContainer(path) && bytes.length === 0) {
    throw new InputError('empty', text`The file is empty.`);
  }
  const format = sniffFormat(bytes);
  if (isProjectName(path) || (!format && looksLikeProject(bytes))) {
    return open(found, path, { project: readProject(bytes, path), files: new Map() });
  }
  if (format || !(claimsContainer(path) || (isZip(bytes) && !isPacked(path)))) {
    return add(found, path, bytes);
  }

  const entries = await readZip(bytes, path);
  if (/\.kasane$/i.test(path) || [...entries.keys()].some(isProjectName)) {
    return open(found, path, archiveFrom(entries, path));
  }
  for (const [entry, content] of entries) {
    const inner = `${folderOf(path)}${stem(path)}/${entry}`;
    await add(found, inner, content).catch((error) => {
      found.problems.push(blame(error, inner).problem);
    });
  }
}

async function add(found: Unpacked, path: string, bytes: Uint8Array): Promise<void> {
  if (isPacked(path) && baseName(path).startsWith('.')) return;
  if (/\.(zip|rar|7z|lzh)$/i.test(path) && !sniffFormat(bytes)) {
    const what = text`This archive cannot be opened here. Unpack it first, and drop the folder.`;
    throw new InputError('archive', what);
  }
  if (isPreset(bytes)) return void found.presets.push(readPreset(bytes, path));
  const isReadable = sniffFormat(bytes) !== undefined || claimsFormat(path);
  // A project recognises sounds by extension, so a directly chosen one gets its real extension.
  const sound = isReadable || isPacked(path) || isSoundName(path) ? undefined : sniffSound(bytes);
  const named = sound ? `${path}.${sound}` : path;
  const isAsset = isReadable || isSoundName(named);
  found.files.push({ path: named, content: await toContent(bytes), isAsset });
}

async function open(found: Unpacked, path: string, { project, files }: Archive): Promise<void> {
  if (found.opened) {
    throw new InputError('second-project', text`Only one project can be opened at a time.`, path);
  }
  const table = new Map<string, FileContent>();
  for (const [inner, bytes] of files) table.set(inner, await toContent(bytes));
  const name = project.name || baseName(path).replace(/(\.kasane)?(\.json|\.zip)?$/i, '');
  found.opened = { project: { ...project, name }, files: table };
}

function claimsContainer(path: string): boolean {
  return /\.(zip|kasane|kasane\.json)$/i.test(path);
}

/** Folders are full of JSON and scripts that were never meant as clips. */
function claimsFormat(path: string): boolean {
  const format = formatOfName(path);
  return format !== undefined && !(format === 'json' && isPacked(path));
}

function looksLikeProject(bytes: Uint8Array): boolean {
  return /^\s*\{[\s\S]*"kasane"\s*:\s*\d/.test(asciiHead(bytes));
}
