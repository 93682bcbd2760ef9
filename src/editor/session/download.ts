import { text } from '../../core/text';
import type { FileTable } from '../../project/file-table';
import { t } from '../language';
import type { Editor } from '../state/editor';

/** Long enough for a browser that asks where to save. */
const URL_LIFE_MILLISECONDS = 60_000;

export function download(name: string, blob: Blob): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(blob);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), URL_LIFE_MILLISECONDS);
}

/** A project's name as the stem of a file name. */
export function fileStem(name: string): string {
  return name.replace(/[\\/:*?"<>|]/g, '_').trim() || t`Untitled`;
}

/** Downloads a `.kasane` archive. It takes the project as text, which need not be valid. */
export async function downloadArchive(
  editor: Editor,
  { name, json, files }: { name: string; json: string; files: FileTable },
): Promise<void> {
  const label = text`Packing the project…`;
  const archive = await editor.worker.run(label, (engine) => engine.pack(json, files));
  download(`${fileStem(name)}.kasane`, archive);
}

export async function downloadStored(editor: Editor, id: string): Promise<void> {
  const stored = await editor.storage.load(id);
  if (stored) await downloadArchive(editor, stored);
}
