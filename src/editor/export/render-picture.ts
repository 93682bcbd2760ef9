import { checkPeak } from '../../bake/sound';
import { checkLimit } from '../../base/limits';
import { InputError } from '../../base/problem';
import { text } from '../../base/text';
import { frameCount } from '../../base/time';
import { mixSounds } from '../../media/sound/mix';
import { placeSounds } from '../../project/media';
import { clamp } from '../../rig/math';
import type { Editor } from '../state/editor';
import { openFrameRenderer } from '../video/frames';
import { type ExportedFile, exportRange, type ReportProgress, soundProblems } from './export-media';
import type { ExportSettings } from './settings';

const SIMULATING = text`Simulating hair and cloth…`;

/** Draws and encodes every frame in turn, however long each takes. */
export async function renderVideo(
  editor: Editor,
  settings: ExportSettings,
  report: ReportProgress,
): Promise<ExportedFile> {
  const project = editor.document.getState().committed;
  const { sound, throughCameras } = settings;
  const { container } = settings.picture;
  const { start, end } = exportRange(editor, settings);
  checkLimit('seconds', end);
  const fps = settings.fps ?? project.fps;
  const count = frameCount(end - start, fps);
  const sounds = sound ? placeSounds(project, editor.content.getState()) : [];
  // Encoders keep colour at half the resolution, and so need even sizes.
  const [width, height] = [settings.picture.width, settings.picture.height].map((n) => n + (n % 2));

  const { openEncoder, VIDEO_SOUND_RATE: rate } = await import('../video/encode');
  const frames = await openFrameRenderer(editor, {
    width,
    height,
    throughCameras,
    isClear: false,
    grid: false,
  });
  try {
    const encoder = await openEncoder(frames.canvas, {
      container,
      fps,
      hasSound: sounds.length > 0,
    });
    let peak = 0;
    try {
      await frames.simulateUpTo(start, (share) => report(SIMULATING, share));
      for (let n = 0; n < count; n++) {
        await report(text`Frame ${n + 1} of ${count}`, n / count);
        frames.draw(Math.min(start + n / fps, end));
        await encoder.addFrame(n);
        if (sounds.length === 0) continue;
        const [first, next] = [n, n + 1].map((frame) => Math.round((frame * rate) / fps));
        const block = mixSounds(sounds, start + first / rate, next - first, rate);
        for (const samples of block) peak = Math.max(peak, limitToFullScale(samples));
        await encoder.addSound(block, first);
      }
    } catch (error) {
      await encoder.cancel();
      throw error;
    }
    return {
      extension: container,
      blob: await encoder.finish(),
      facts: [
        text`${width} × ${height}, ${count} frames at ${fps} fps`,
        text`Codecs: ${encoder.codecs.join(', ')}`,
      ],
      warnings: [...frames.warnings(), ...(sound ? soundProblems(editor) : []), ...checkPeak(peak)],
    };
  } finally {
    frames.dispose();
  }
}

/** Works in place, and gives the loudest sample that there was. */
function limitToFullScale(samples: Float32Array): number {
  let peak = 0;
  for (let i = 0; i < samples.length; i++) {
    peak = Math.max(peak, Math.abs(samples[i]));
    samples[i] = clamp(samples[i], -1, 1);
  }
  return peak;
}

/** The frame at the playhead, on a clear background. */
export async function renderStill(
  editor: Editor,
  { picture, throughCameras }: ExportSettings,
  report: ReportProgress,
): Promise<ExportedFile> {
  const { time } = editor.transport.getState();
  const frames = await openFrameRenderer(editor, {
    ...picture,
    throughCameras,
    isClear: true,
    grid: false,
  });
  try {
    await frames.simulateUpTo(time, (share) => report(SIMULATING, share));
    frames.draw(time);
    const blob = await new Promise<Blob | null>((resolve) => frames.canvas.toBlob(resolve));
    if (!blob) throw new InputError('no-picture', text`The picture is too large for this browser.`);
    const facts = [text`${picture.width} × ${picture.height}`];
    return { extension: 'png', blob, facts, warnings: frames.warnings() };
  } finally {
    frames.dispose();
  }
}
