import { proxy } from 'comlink';
import { EXPORT_FORMATS } from '../../bake/formats';
import type { BakeOptions } from '../../bake/options';
import type { Warning } from '../../core/problem';
import { type Text, text } from '../../core/text';
import { download } from '../session/download';
import type { Editor } from '../state/editor';

export interface Exported {
  name: string;
  byteCount: number;
  warnings: Warning[];
}

/** Bakes the character that the timeline shows, in the worker, and downloads the result. */
export async function exportProject(editor: Editor, settings: BakeOptions): Promise<Exported> {
  const project = editor.document.getState().committed;
  const options = { ...settings, character: editor.view.getState().character };
  const label = text`Exporting…`;
  editor.transport.setState({ playing: false });
  const { files, warnings } = await editor.worker.run(label, async (engine, report) => {
    await engine.setFiles(editor.session.getState().files);
    const onProgress = proxy((share: number) => report({ label, share }));
    return engine.bake(project, options, onProgress);
  });
  const type = EXPORT_FORMATS[settings.format].mimeType;
  for (const { name, bytes } of files) {
    download(name, new Blob([bytes as Uint8Array<ArrayBuffer>], { type }));
  }
  const byteCount = files.reduce((sum, { bytes }) => sum + bytes.length, 0);
  return { name: files[0].name, byteCount, warnings };
}

export function exportedText({ name, byteCount }: Exported): Text {
  return byteCount < 1e6
    ? text`Exported ${name} (${Math.ceil(byteCount / 1e3)} kB).`
    : text`Exported ${name} (${(byteCount / 1e6).toFixed(1)} MB).`;
}
