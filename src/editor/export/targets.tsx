import { EXPORT_FORMAT_NAMES, EXPORT_FORMATS, type ExportFormat } from '../../bake/formats';
import { ClipFields } from './ClipFields';
import { clipExtent, exportClips } from './export-clips';
import { MEDIA_TARGETS } from './media-targets';
import { PAGE_TARGET } from './page-target';
import type { ExportTarget } from './target';

function clipTarget(format: ExportFormat): ExportTarget {
  const { label, description } = EXPORT_FORMATS[format];
  return {
    id: format,
    label,
    description,
    Fields: (props) => <ClipFields {...props} format={format} />,
    extent: (editor, settings) => clipExtent(editor, format, settings),
    run: (editor, settings, signal) => exportClips(editor, format, settings, signal),
  };
}

/** Everything that the dialog offers, in its order. */
export const EXPORT_TARGETS: readonly ExportTarget[] = [
  ...EXPORT_FORMAT_NAMES.map(clipTarget),
  ...MEDIA_TARGETS,
  PAGE_TARGET,
];
