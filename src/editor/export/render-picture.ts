import { bakeSound, checkPeak } from '../../bake/sound';
import { checkLimit } from '../../base/limits';
import type { Warning } from '../../base/problem';
import { text } from '../../base/text';
import { frameCount } from '../../base/time';
import { mixSounds } from '../../media/sound/mix';
import { placeSounds } from '../../project/media';
import { clamp } from '../../rig/math';
import type { Editor } from '../state/editor';
import { type Encoder, type Sink, VIDEO_SOUND_RATE } from '../video/encoder';
import { openFrameRenderer } from '../video/frames';
import { pngOf } from '../video/png';
import { frameProgress } from '../video/time-left';
import { type ExportedFile, exportRange, type ReportProgress, soundProblems } from './export-media';
import { extensionOf, pictureSettings } from './picture-settings';
import type { ExportSettings } from './settings';

const SIMULATING = text`Simulating hair and cloth…`;

/** Draws and encodes every frame in turn, however long each takes. */
export async function renderVideo(
  editor: Editor,
  settings: ExportSettings,
  report: ReportProgress,
  sink?: Sink,
): Promise<ExportedFile> {
  const project = editor.document.getState().committed;
  const picture = pictureSettings(project, settings, 'video');
  const { container, isTransparent } = picture;
  const { start, end } = exportRange(editor, settings);
  checkLimit('seconds', end);
  const fps = settings.fps ?? project.fps;
  const count = frameCount(end - start, fps);
  const sounds = settings.sound ? placeSounds(project, editor.content.getState()) : [];
  const hasSound = sounds.length > 0;
  const warnings: Warning[] = settings.sound ? soundProblems(editor) : [];
  // Video codecs keep colour at half the resolution, and so need even sizes.
  const [width, height] = [picture.width, picture.height].map((n) =>
    container === 'png' ? n : n + (n % 2),
  );

  async function openEncoder(canvas: HTMLCanvasElement): Promise<Encoder> {
    if (container !== 'png') {
      const { openVideoEncoder } = await import('../video/encode');
      return openVideoEncoder(canvas, { container, fps, hasSound, isTransparent, sink });
    }
    const { openPngSequence } = await import('../video/png-sequence');
    const range = { start, end: start + count / fps };
    const wav = hasSound
      ? await bakeSound(sounds, range, (share) => report(text`Mixing…`, share))
      : undefined;
    warnings.push(...(wav?.warnings ?? []));
    return openPngSequence(canvas, {
      name: settings.name,
      frameCount: count,
      sound: wav && new Blob([wav.bytes]),
      sink,
    });
  }

  const frames = await openFrameRenderer(editor, { ...picture, width, height });
  let encoder: Encoder | undefined;
  try {
    encoder = await openEncoder(frames.canvas);
    await frames.simulateUpTo(start, (share) => report(SIMULATING, share));
    const progress = frameProgress(count);
    let peak = 0;
    for (let n = 0; n < count; n++) {
      await report(progress(n, performance.now() / 1000), n / count);
      frames.draw(Math.min(start + n / fps, end));
      await encoder.addFrame(n);
      if (!hasSound || !encoder.addSound) continue;
      const rate = VIDEO_SOUND_RATE;
      const [first, next] = [n, n + 1].map((frame) => Math.round((frame * rate) / fps));
      const block = mixSounds(sounds, start + first / rate, next - first, rate);
      for (const samples of block) peak = Math.max(peak, limitToFullScale(samples));
      await encoder.addSound(block, first);
    }
    return {
      extension: extensionOf(container),
      blob: await encoder.finish(),
      facts: [
        text`${width} × ${height}, ${count} frames at ${fps} fps`,
        text`Codecs: ${encoder.codecs.join(', ')}`,
      ],
      warnings: [...frames.warnings(), ...warnings, ...checkPeak(peak)],
    };
  } catch (error) {
    await encoder?.cancel?.();
    throw error;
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

/** The frame at the playhead. */
export async function renderStill(
  editor: Editor,
  settings: ExportSettings,
  report: ReportProgress,
): Promise<ExportedFile> {
  const { time } = editor.transport.getState();
  const picture = pictureSettings(editor.document.getState().committed, settings, 'still');
  const frames = await openFrameRenderer(editor, picture);
  try {
    await frames.simulateUpTo(time, (share) => report(SIMULATING, share));
    frames.draw(time);
    const blob = await pngOf(frames.canvas);
    const facts = [text`${picture.width} × ${picture.height}`];
    return { extension: 'png', blob, facts, warnings: frames.warnings() };
  } finally {
    frames.dispose();
  }
}
