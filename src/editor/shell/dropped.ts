import { checkLimit } from '../../base/limits';
import { blame, unreadable } from '../../base/problem';
import type { DroppedFile } from '../../workers/unpack';

/** Every file of a drop, with folders walked. Call it within the event, while its items last. */
export async function droppedFiles(transfer: DataTransfer): Promise<DroppedFile[]> {
  const items = Array.from(transfer.items, (item) => ({
    entry: item.webkitGetAsEntry(),
    file: item.getAsFile(),
  }));
  const found: DroppedFile[] = [];
  for (const { entry, file } of items) {
    if (entry?.isDirectory) {
      await walk(entry, '', found).catch((error) => {
        throw blame(error instanceof DOMException ? unreadable(error) : error, entry.name);
      });
    } else if (file) {
      found.push({ path: file.name, blob: file });
    }
  }
  return found;
}

async function walk(entry: FileSystemEntry, folder: string, found: DroppedFile[]): Promise<void> {
  if (folder !== '' && entry.name.startsWith('.')) return;
  const path = folder + entry.name;
  if (entry.isFile) {
    const blob = await new Promise<File>((ok, fail) =>
      (entry as FileSystemFileEntry).file(ok, fail),
    );
    checkLimit('archiveEntries', found.push({ path, blob }));
    return;
  }
  const children = await listFolder(entry as FileSystemDirectoryEntry);
  children.sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
  for (const child of children) await walk(child, `${path}/`, found);
}

/** A reader gives its entries in batches, and then an empty one. */
async function listFolder(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const entries: FileSystemEntry[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((ok, fail) => reader.readEntries(ok, fail));
    if (batch.length === 0) return entries;
    entries.push(...batch);
  }
}
