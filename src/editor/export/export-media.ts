import { describe, type Warning } from '../../base/problem';
import { type Text, text } from '../../base/text';
import { download } from '../session/download';
import type { Editor } from '../state/editor';
import { untilSettled } from '../state/jobs';
import { problemOfStrip } from '../state/strip-status';
import type { TimeRange } from '../state/transport';
import type { DiskFile } from '../video/disk-file';
import type { Sink } from '../video/encoder';
import type { ExportSettings } from './settings';
import type { Exported, ExportTarget } from './target';

/** A file that is ready to be downloaded, or has been written to disk. */
export interface ExportedFile extends Pick<Exported, 'facts' | 'warnings'> {
  /** What follows the export's name, after a dot. */
  extension: string;
  blob: Blob | undefined;
}

/** Shows progress and yields to the event loop. Throws if the export has been cancelled. */
export type ReportProgress = (label: Text, share?: number) => Promise<void>;

type Render = (
  editor: Editor,
  settings: ExportSettings,
  report: ReportProgress,
  sink?: Sink,
) => Promise<ExportedFile>;

/**
 * Runs an export that works on the page, not in the worker, once all has been read.
 * If `chooseFile` gives a file on disk, the export streams into that and is not downloaded.
 */
export function onPage(
  render: Render,
  chooseFile?: (editor: Editor, settings: ExportSettings) => Promise<DiskFile | undefined>,
): ExportTarget['run'] {
  return async (editor, settings, signal) => {
    const disk = await chooseFile?.(editor, settings);
    const report: ReportProgress = async (label, share) => {
      editor.session.setState({ job: { label, share } });
      await nextTask();
      signal.throwIfAborted();
    };
    editor.transport.setState({ playing: false });
    try {
      await untilSettled(editor, signal);
      await report(text`Exporting…`);
      const { extension, blob, facts, warnings } = await render(
        editor,
        settings,
        report,
        disk?.sink,
      );
      signal.throwIfAborted();
      const name = disk?.name ?? `${settings.name}.${extension}`;
      if (blob) download(name, blob);
      const byteCount = (await disk?.keep()) ?? blob?.size ?? 0;
      const distinct = new Map(warnings.map((each) => [describe(each), each]));
      return { name, byteCount, facts, warnings: [...distinct.values()] };
    } catch (error) {
      await disk?.discard();
      throw error;
    } finally {
      editor.session.setState({ job: null });
    }
  };
}

/** The time range that the settings choose. The whole timeline ends at `lastSeconds`. */
export function exportRange(
  { document, transport, content }: Editor,
  { extent }: ExportSettings,
  lastSeconds = content.getState().durationSeconds,
): TimeRange {
  const { ranges, duration } = document.getState().committed;
  const part = extent === 'played' ? transport.getState().range : ranges[Number(extent)];
  return part ?? { start: 0, end: duration ?? lastSeconds };
}

/** The problems of the unmuted sound strips that cannot play. */
export function soundProblems({ document, content }: Editor): Warning[] {
  return document
    .getState()
    .committed.sounds.filter(({ mute }) => !mute)
    .flatMap((strip) => problemOfStrip(content.getState(), 'sounds', strip) ?? []);
}

/** A hidden tab slows its timers to one a second, but not its messages. */
function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}
