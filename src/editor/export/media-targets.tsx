import { type Text, text } from '../../base/text';
import { frameCount } from '../../base/time';
import { mediaEnd, placeCameras, placeSounds, type StripLane } from '../../project/media';
import { playedLightKeys } from '../../project/stage';
import { MMD_FPS } from '../../rig/mmd/types';
import type { Editor } from '../state/editor';
import { problemOfStrip } from '../state/strip-status';
import type { TimeRange } from '../state/transport';
import { chooseDiskFile, type DiskFile } from '../video/disk-file';
import { exportRange, onPage, soundProblems } from './export-media';
import { LaneFields, StillFields, VideoFields } from './MediaFields';
import { extensionOf, pictureSettings } from './picture-settings';
import type { ExportSettings } from './settings';
import type { ExportTarget } from './target';

/** A lane's whole timeline ends with its last strip, as it does for `kasane bake`. */
function laneRange(editor: Editor, settings: ExportSettings, lane: StripLane): TimeRange {
  const project = editor.document.getState().committed;
  return exportRange(editor, settings, mediaEnd(project, editor.content.getState(), [lane]));
}

function framesText({ start, end }: TimeRange, fps: number): Text | null {
  const seconds = end - start;
  if (seconds <= 0) return null;
  return text`${seconds.toFixed(2)} s, ${frameCount(seconds, fps)} frames`;
}

/** From this length on, a video goes to disk as it is made. PNGs fill memory much sooner. */
const LONG_SECONDS = { mp4: 60, webm: 60, png: 10 };

async function chooseVideoFile(
  editor: Editor,
  settings: ExportSettings,
): Promise<DiskFile | undefined> {
  const { container } = pictureSettings(editor.document.getState().committed, settings, 'video');
  const { start, end } = exportRange(editor, settings);
  if (end - start < LONG_SECONDS[container]) return undefined;
  return chooseDiskFile(`${settings.name}.${extensionOf(container)}`);
}

const video: ExportTarget = {
  id: 'video',
  label: text`Video`,
  description: text`MP4, WebM or PNG frames of the whole stage, with sound.`,
  Fields: VideoFields,
  extent: (editor, settings) =>
    framesText(
      exportRange(editor, settings),
      settings.fps ?? editor.document.getState().committed.fps,
    ),
  run: onPage(
    async (...job) => (await import('./render-picture')).renderVideo(...job),
    chooseVideoFile,
  ),
};

const still: ExportTarget = {
  id: 'png',
  label: text`PNG`,
  description: text`The current frame, by default on a clear background.`,
  Fields: StillFields,
  extent: ({ transport, document }) =>
    text`Frame ${Math.round(transport.getState().time * document.getState().committed.fps)}`,
  run: onPage(async (editor, settings, report) =>
    (await import('./render-picture')).renderStill(editor, settings, report),
  ),
};

const sound: ExportTarget = {
  id: 'wav',
  label: text`WAV`,
  description: text`The sound strips, mixed into one file.`,
  Fields: (props) => <LaneFields {...props} lane="sounds" />,
  extent(editor, settings) {
    const { start, end } = laneRange(editor, settings, 'sounds');
    return end > start ? text`${(end - start).toFixed(2)} s` : null;
  },
  run: onPage(async (editor, settings, report) => {
    const { bakeSound } = await import('../../bake/sound');
    const sounds = placeSounds(editor.document.getState().committed, editor.content.getState());
    const { bytes, samplesPerSecond, warnings } = await bakeSound(
      sounds,
      laneRange(editor, settings, 'sounds'),
      (share) => report(text`Mixing…`, share),
    );
    return {
      extension: 'wav',
      blob: new Blob([bytes], { type: 'audio/wav' }),
      facts: [text`16-bit stereo at ${samplesPerSecond} Hz`],
      warnings: [...soundProblems(editor), ...warnings],
    };
  }),
};

const camera: ExportTarget = {
  id: 'camera',
  label: text`Camera VMD`,
  description: text`The camera strips, joined for MikuMikuDance.`,
  Fields: (props) => <LaneFields {...props} lane="cameras" />,
  extent: (editor, settings) => framesText(laneRange(editor, settings, 'cameras'), MMD_FPS),
  run: onPage(async (editor, settings) => {
    const { bakeCamera } = await import('../../bake/camera');
    const [project, content] = [editor.document.getState().committed, editor.content.getState()];
    const range = laneRange(editor, settings, 'cameras');
    const { bytes, facts, warnings } = bakeCamera(placeCameras(project, content), range, (time) =>
      playedLightKeys(project, content, time),
    );
    const problems = project.cameras.flatMap((s) => problemOfStrip(content, 'cameras', s) ?? []);
    return {
      // The dance is exported under the same name.
      extension: 'camera.vmd',
      blob: new Blob([bytes as Uint8Array<ArrayBuffer>]),
      facts,
      warnings: [...problems, ...warnings],
    };
  }),
};

export const MEDIA_TARGETS: readonly ExportTarget[] = [video, still, sound, camera];
