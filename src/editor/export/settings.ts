import { z } from 'zod';
import { PRESET_NAMES, PRESETS, type PresetName } from '../../bake/presets';
import { FRAME_PIXELS, MOST_FPS } from '../../base/limits';
import { EXPORT_ROOTS, ROOT_PARTS } from '../../project/schema';
import { settingsStorage } from '../../storage/settings';
import { readStored } from '../session/preferences';

/** The dialog's stored settings, kept for each target. An invalid value takes its default. */

const KEY = 'kasane-export';

/** File options. They depend on the program that reads the file, so all projects share them. */
const fileSettings = z.object({
  toleranceMm: z.number().min(0).catch(1),
  /** If absent, the format's default applies. */
  physics: z.boolean().optional().catch(undefined),
  animationOnly: z.boolean().catch(false),
  clipFiles: z.boolean().catch(false),
  compress: z.boolean().catch(false),
  legs: z.enum(['ik', 'rotations']).catch('ik'),
  parts: z.boolean().catch(true),
  /** Whether a picture has only the cast, on a clear background. If absent, the target's default applies. */
  castOnly: z.boolean().optional().catch(undefined),
});

const side = z.int().min(FRAME_PIXELS.min).max(FRAME_PIXELS.max);

/** Videos and PNGs share it, so that a still matches its video. Sizes are pixels, and give way to a project's frame. */
const picture = z
  .object({
    width: side,
    height: side,
    container: z.enum(['mp4', 'webm', 'png']),
  })
  .catch({ width: 1920, height: 1080, container: 'mp4' });

/** Motion options. They are reset for each project. */
const motionSettings = z.object({
  /** Null follows the project. */
  fps: z.number().min(1).max(MOST_FPS).nullable().catch(null),
  preset: z.enum(PRESET_NAMES).optional().catch(undefined),
  loop: z.boolean().catch(false),
  root: z.enum(EXPORT_ROOTS).catch('hips'),
  turning: z.enum(ROOT_PARTS).optional().catch(undefined),
  height: z.enum(ROOT_PARTS).catch('hips'),
  recentre: z.boolean().catch(false),
  /** These two are for a set, whose clips have no strips to hold them. */
  travel: z.boolean().catch(false),
  plantFeet: z.boolean().catch(false),
  face: z.boolean().catch(true),
  sound: z.boolean().catch(true),
  grid: z.boolean().catch(false),
});

const storedSchema = z.object({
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
  Pick<StoredSettings, 'picture'>;

/** Settings that all targets share. They are taken from the editor whenever the dialog opens. */
export interface SharedSettings {
  name: string;
  /** What to export: the timeline, the play range, every named range or one by its index, or the clips that are selected in the library. */
  extent: 'timeline' | 'played' | 'ranges' | 'clips' | `${number}`;
  throughCameras: boolean;
}

export type ExportSettings = TargetSettings & SharedSettings;

export type StoredSettings = z.output<typeof storedSchema>;

/** Loads the stored settings of `targets` for the project with the id `project`. */
export function loadExportSettings(project: string, targets: readonly string[]): StoredSettings {
  const found = readStored(KEY);
  const all = storedSchema.parse('files' in found ? found : perTarget(found, targets));
  return all.project === project ? all : { ...all, project, motions: {} };
}

export function saveExportSettings(stored: StoredSettings): void {
  settingsStorage.setItem(KEY, JSON.stringify(stored));
}

/** The settings of the chosen target. */
export function settingsOf({ target, files, motions, picture }: StoredSettings): TargetSettings {
  return {
    picture,
    ...fileSettings.parse(files[target] ?? {}),
    ...motionSettings.parse(motions[target] ?? {}),
  };
}

/** Changes the settings of the chosen target. */
export function withSettings(
  stored: StoredSettings,
  changes: Partial<TargetSettings>,
): StoredSettings {
  const { target, files, motions } = stored;
  const next = { ...settingsOf(stored), ...changes };
  return {
    ...stored,
    picture: next.picture,
    files: { ...files, [target]: fileSettings.parse(next) },
    motions: { ...motions, [target]: motionSettings.parse(next) },
  };
}

/** Chooses an engine's format and settings. With none, the settings stay as they are. */
export function withPreset(stored: StoredSettings, preset: PresetName | undefined): StoredSettings {
  if (!preset) return withSettings(stored, { preset });
  const { format: target, clipFiles } = PRESETS[preset];
  return withSettings({ ...stored, target }, { preset, clipFiles, root: 'node', compress: false });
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
