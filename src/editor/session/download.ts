import { listNames, text } from '../../base/text';
import { bytesOf, type FileTable } from '../../project/file-table';
import { packArchive } from '../../project/pack-archive';
import { Cancelled } from '../../workers/client';
import { t } from '../locale/language';
import type { Editor } from '../state/editor';
import { notify } from '../state/notices';

/** Long enough for a browser that asks where to save. */
const URL_LIFE_MILLISECONDS = 60_000;

export function download(name: string, blob: Blob): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(blob);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), URL_LIFE_MILLISECONDS);
}

/** The extensions of our downloads, which users often type after a name. */
const EXTENSION = /\.(glb|gltf|json|vrma|(camera\.)?vmd|vpd|bvh|mp4|webm|png|wav|zip|kasane)$/i;

/** A name as the stem of a file name. */
export function fileStem(name: string): string {
  return (
    name
      .replace(/[\\/:*?"<>|]/g, '_')
      .trim()
      .replace(EXTENSION, '') || t`Untitled`
  );
}

/** Downloads a `.kasane` archive. It takes the project as text, which need not be valid. */
export async function downloadArchive(
  editor: Editor,
  { name, json, files }: { name: string; json: string; files: FileTable },
): Promise<void> {
  const label = text`Packing the project…`;
  const archive = await editor.worker
    .run(label, (engine) => engine.pack(json, files))
    .catch((error) => {
      if (error instanceof Cancelled) throw error;
      return packOnPage(editor, json, files);
    });
  download(`${fileStem(name)}.kasane`, archive);
  editor.session.setState({ downloaded: json });
}

/** The fallback if the worker fails: packs on the page, and skips files that cannot be read. */
async function packOnPage(editor: Editor, json: string, files: FileTable): Promise<Blob> {
  const contents = new Map<string, Uint8Array>();
  const lost: string[] = [];
  for (const [path, { blob }] of files) {
    await bytesOf(blob).then(
      (bytes) => contents.set(path, bytes),
      () => lost.push(path),
    );
  }
  if (lost.length > 0) {
    const what = text`The download lacks files that the browser could no longer read: ${listNames(lost)}.`;
    notify(editor, what, { tone: 'error', outlivesUndo: true });
  }
  return new Blob([packArchive(json, contents) as Uint8Array<ArrayBuffer>]);
}
