import { zipSync } from 'fflate';
import { EXPORT_FORMATS } from '../bake/formats';
import type { BakeOptions, BakeResult } from '../bake/options';

/** An export that is ready to download. A blob reaches the page without being copied there. */
export interface ExportDownload extends Omit<BakeResult, 'files'> {
  name: string;
  blob: Blob;
  fileCount: number;
}

/** Browsers block all downloads but the first, so several files are sent as one zip. */
export function toDownload({ files, ...rest }: BakeResult, options: BakeOptions): ExportDownload {
  const isOne = files.length === 1;
  const entries = Object.fromEntries(files.map(({ name, bytes }) => [name, bytes]));
  const bytes = isOne ? files[0].bytes : zipSync(entries, { level: 0 });
  const type = isOne ? EXPORT_FORMATS[options.format].mimeType : 'application/zip';
  return {
    ...rest,
    name: isOne ? files[0].name : `${options.name}.zip`,
    blob: new Blob([bytes as Uint8Array<ArrayBuffer>], { type }),
    fileCount: files.length,
  };
}
