import { z } from 'zod';
import { MOST_FPS } from '../../base/limits';
import { EXPORT_ROOTS } from '../../project/schema';
import { settingsStorage } from '../../storage/settings';
import { readStored } from '../session/preferences';

/** What the dialog remembers, for each target apart. A damaged value takes its default. */

const KEY = 'kasane-export';

/** How a target's files are written. These suit the program that reads them, whatever the project. */
const fileSettings = z.object({
  toleranceMm: z.number().min(0).catch(1),
  /** Absent, it is as suits the format. */
  physics: z.boolean().optional().catch(undefined),
  animationOnly: z.boolean().catch(false),
  compress: z.boolean().catch(false),
  legs: z.enum(['ik', 'rotations']).catch('ik'),
  parts: z.boolean().catch(true),
});

/** Videos and PNGs share it, so that a still matches its video. Sizes are pixels. */
const picture = z
  .object({
    width: z.int().min(16).max(4096),
    height: z.int().min(16).max(4096),
    container: z.enum(['mp4', 'webm']),
  })
  .catch({ width: 1920, height: 1080, container: 'mp4' });

/** What becomes of one project's motion. They start afresh in the next project. */
const motionSettings = z.object({
  /** Null follows the project. */
  fps: z.number().min(1).max(MOST_FPS).nullable().catch(null),
  loop: z.boolean().catch(false),
  root: z.enum(EXPORT_ROOTS).catch('hips'),
  recentre: z.boolean().catch(false),
  face: z.boolean().catch(true),
  sound: z.boolean().catch(true),
});

const stored = z.object({
  /** The id of the `ExportTarget` that was last chosen. The tables are by such ids too. */
  target: z.string().catch('glb'),
  files: z.record(z.string(), fileSettings).catch({}),
  picture,
  /** The id of the project that `motions` are for. */
  project: z.string().catch(''),
  motions: z.record(z.string(), motionSettings).catch({}),
});

type TargetSettings = z.output<typeof fileSettings> &
  z.output<typeof motionSettings> &
  Pick<Remembered, 'picture'>;

/** Settings that follow the editor each time that the dialog opens, and that all targets share. */
export interface SharedSettings {
  name: string;
  /** What to export: the timeline, the play range, every named range, or one by its index. */
  extent: 'timeline' | 'played' | 'ranges' | `${number}`;
  throughCameras: boolean;
}

export type ExportSettings = TargetSettings & SharedSettings;

export type Remembered = z.output<typeof stored>;

/** What is remembered for the project with the id `project`, of `targets`. */
export function loadRemembered(project: string, targets: readonly string[]): Remembered {
  const found = readStored(KEY);
  const all = stored.parse('files' in found ? found : perTarget(found, targets));
  return all.project === project ? all : { ...all, project, motions: {} };
}

export function saveRemembered(remembered: Remembered): void {
  settingsStorage.setItem(KEY, JSON.stringify(remembered));
}

/** The settings of the chosen target. */
export function settingsOf({ target, files, motions, picture }: Remembered): TargetSettings {
  return {
    picture,
    ...fileSettings.parse(files[target] ?? {}),
    ...motionSettings.parse(motions[target] ?? {}),
  };
}

/** Changes the settings of the chosen target. */
export function withSettings(remembered: Remembered, changes: Partial<TargetSettings>): Remembered {
  const { target, files, motions } = remembered;
  const next = { ...settingsOf(remembered), ...changes };
  return {
    ...remembered,
    picture: next.picture,
    files: { ...files, [target]: fileSettings.parse(next) },
    motions: { ...motions, [target]: motionSettings.parse(next) },
  };
}

/**
 * 0.1.0 stored one set of settings for all targets, but for physics. It stored `parts: false`
 * whether or not the user had chosen that, so that key is left behind.
 */
function perTarget(old: Record<string, unknown>, targets: readonly string[]): object {
  const { target, picture, physics, parts: _, ...shared } = old;
  const files = targets.map((id) => [id, { ...shared, physics: Object(physics)[id] }]);
  return { target, picture, files: Object.fromEntries(files) };
}
