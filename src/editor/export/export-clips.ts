import { proxy } from 'comlink';
import { EXPORT_FORMATS, type ExportFormat } from '../../bake/formats';
import type { BakeOptions, SetClip } from '../../bake/options';
import { checkTexts } from '../../bake/report';
import { type Text, text } from '../../base/text';
import { frameCount } from '../../base/time';
import { estimateTimeLeft } from '../../base/time-left';
import { clipLabel } from '../../runtime/labels';
import { download } from '../session/download';
import type { Editor } from '../state/editor';
import { selectedClips } from '../state/library-selection';
import { contextOf } from '../state/selection';
import { previewedPhysics } from './previewed-physics';
import type { ExportSettings } from './settings';
import type { Exported } from './target';

/** Converts the dialog's settings to bake options for one format. */
function optionsOf(
  editor: Editor,
  format: ExportFormat,
  settings: ExportSettings,
): BakeOptions & { fps: number } {
  const { project, characterIndex } = contextOf(editor);
  const { time, range } = editor.transport.getState();
  const { extent, fps, travel, plantFeet, ...others } = settings;
  const { picture: _, sound: _sound, throughCameras: _cameras, ...plain } = others;
  const info = EXPORT_FORMATS[format];
  const named = extent === 'ranges' ? project.ranges : project.ranges[Number(extent)];
  const part = extent === 'played' ? range : named && { ranges: [named].flat() };
  return {
    ...plain,
    ...(info.pose
      ? { start: time }
      : extent === 'clips'
        ? { clips: setOf(editor), loop: false, strip: { travel, plantFeet } }
        : part),
    format,
    character: characterIndex,
    fps: info.fps ?? fps ?? project.fps,
  };
}

/** The selected clips that the project still has, under the names that the library shows. */
function setOf({ view, content }: Editor): (SetClip & { seconds: number })[] {
  const { files } = content.getState();
  return selectedClips(view.getState().selection).flatMap(({ file, clip }) => {
    const found = files[file]?.clips.find(({ name }) => name === clip);
    if (!found) return [];
    const name = files[file].clips.length > 1 ? clip : clipLabel(files, found);
    return { file, clip, name, seconds: found.durationSeconds - found.calibrationSeconds };
  });
}

export function clipExtent(
  editor: Editor,
  format: ExportFormat,
  settings: ExportSettings,
): Text | null {
  const { motionSeconds } = editor.content.getState();
  const {
    ranges,
    clips,
    start = 0,
    end = motionSeconds,
    fps,
  } = optionsOf(editor, format, settings);
  const projectFps = editor.document.getState().committed.fps;
  if (EXPORT_FORMATS[format].pose) return text`Frame ${Math.round(start * projectFps)}`;
  const lengths = clips
    ? setOf(editor).map(({ seconds }) => seconds)
    : (ranges ?? [{ start, end }]).map((range) => range.end - range.start);
  if (lengths.every((length) => length <= 0)) return null;
  const seconds = lengths.reduce((sum, length) => sum + length, 0).toFixed(2);
  const frames = lengths.reduce((sum, length) => sum + frameCount(length, fps), 0);
  return lengths.length > 1
    ? text`${lengths.length} clips, ${seconds} s, ${frames} frames`
    : text`${seconds} s, ${frames} frames`;
}

/** Bakes the character that the timeline shows, in the worker, and downloads the result. */
export async function exportClips(
  editor: Editor,
  format: ExportFormat,
  settings: ExportSettings,
  signal: AbortSignal,
): Promise<Exported> {
  const project = editor.document.getState().committed;
  const options = optionsOf(editor, format, settings);
  const recording = previewedPhysics(editor, options.character ?? 0);
  const label = text`Exporting…`;
  editor.transport.setState({ playing: false });
  const result = await editor.worker.run(label, async (engine, report) => {
    // Cancel applies only from here: until this job starts, the worker may be running another.
    signal.throwIfAborted();
    signal.addEventListener('abort', editor.worker.cancel);
    try {
      await engine.setFiles(editor.session.getState().files);
      const timeLeft = estimateTimeLeft();
      const onProgress = (share: number): void => {
        const left = timeLeft(share, performance.now() / 1000);
        report({ label: left ? text`Exporting, about ${left} left` : label, share });
      };
      return await engine.bake(project, options, proxy(onProgress), proxy(recording));
    } finally {
      signal.removeEventListener('abort', editor.worker.cancel);
    }
  });
  const { name, blob, fileCount } = result;
  signal.throwIfAborted();
  download(name, blob);
  return {
    name,
    byteCount: blob.size,
    facts: [
      ...checkTexts(result, ((options.clips ?? options.ranges)?.length ?? 0) > 1),
      ...(fileCount === 1 ? [] : [text`Files: ${fileCount}`]),
      ...result.counts.map((count) => text`${count.label}: ${count.value.toLocaleString()}`),
    ],
    warnings: result.warnings,
  };
}
