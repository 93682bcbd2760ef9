import { describe, type Warning } from '../../base/problem';
import { type Text, text } from '../../base/text';
import { download } from '../session/download';
import type { Editor } from '../state/editor';
import { untilSettled } from '../state/jobs';
import { problemOfStrip } from '../state/strip-status';
import type { TimeRange } from '../state/transport';
import type { ExportSettings } from './settings';
import type { Exported, ExportTarget } from './target';

/** A file that is ready to be downloaded. */
export interface Made extends Pick<Exported, 'facts' | 'warnings'> {
  /** What follows the export's name, after a dot. */
  extension: string;
  blob: Blob;
}

/** Shows progress and lets the page run. It throws if the export has been cancelled. */
export type Pause = (label: Text, share?: number) => Promise<void>;

type Make = (editor: Editor, settings: ExportSettings, pause: Pause) => Promise<Made>;

/** Runs an export that works on the page, not in the worker, once all has been read. */
export function onPage(make: Make): ExportTarget['run'] {
  return async (editor, settings, signal) => {
    const pause: Pause = async (label, share) => {
      editor.session.setState({ job: { label, share } });
      await nextTask();
      signal.throwIfAborted();
    };
    editor.transport.setState({ playing: false });
    try {
      await untilSettled(editor, signal);
      await pause(text`Exporting…`);
      const { extension, blob, facts, warnings } = await make(editor, settings, pause);
      signal.throwIfAborted();
      const name = `${settings.name}.${extension}`;
      download(name, blob);
      const distinct = new Map(warnings.map((each) => [describe(each), each]));
      return { name, byteCount: blob.size, facts, warnings: [...distinct.values()] };
    } finally {
      editor.session.setState({ job: null });
    }
  };
}

/** The one part of the timeline that the settings choose. The whole of it ends at `lastSeconds`. */
export function stretchOf(
  { document, transport, content }: Editor,
  { extent }: ExportSettings,
  lastSeconds = content.getState().durationSeconds,
): TimeRange {
  const { ranges, duration } = document.getState().committed;
  const part = extent === 'played' ? transport.getState().range : ranges[Number(extent)];
  return part ?? { start: 0, end: duration ?? lastSeconds };
}

/** Why strips that should be heard are not. */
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
