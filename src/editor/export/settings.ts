import { z } from 'zod';
import { MOST_FPS } from '../../core/limits';
import { EXPORT_ROOTS } from '../../project/schema';
import { settingsStorage } from '../../storage/settings';

const KEY = 'kasane-export';

/** What the dialog remembers from one export to the next. A damaged value takes its default. */
const remembered = z.object({
  /** The id of an `ExportTarget`. */
  target: z.string().catch('glb'),
  toleranceMm: z.number().min(0).catch(1),
  /** Only for the targets on which the user has chosen. */
  physics: z.record(z.string(), z.boolean()).catch({}),
  /** Null follows the project. */
  fps: z.number().min(1).max(MOST_FPS).nullable().catch(null),
  loop: z.boolean().catch(false),
  root: z.enum(EXPORT_ROOTS).catch('hips'),
  recentre: z.boolean().catch(false),
  face: z.boolean().catch(true),
  animationOnly: z.boolean().catch(false),
  compress: z.boolean().catch(false),
  legs: z.enum(['ik', 'rotations']).catch('ik'),
  parts: z.boolean().catch(false),
  /** For videos and pictures. Sizes are pixels. */
  picture: z
    .object({
      width: z.int().min(16).max(4096),
      height: z.int().min(16).max(4096),
      container: z.enum(['mp4', 'webm']),
      throughCameras: z.boolean(),
      sound: z.boolean(),
    })
    .catch({ width: 1920, height: 1080, container: 'mp4', throughCameras: true, sound: true }),
});

type Remembered = z.output<typeof remembered>;

export interface ExportSettings extends Remembered {
  name: string;
  /** What to export: the timeline, the play range, every named range, or one by its index. */
  extent: 'timeline' | 'played' | 'ranges' | `${number}`;
}

export function loadSettings(): Remembered {
  try {
    return remembered.parse(JSON.parse(settingsStorage.getItem(KEY) ?? '{}'));
  } catch {
    return remembered.parse({});
  }
}

export function saveSettings(settings: ExportSettings): void {
  settingsStorage.setItem(KEY, JSON.stringify(remembered.parse(settings)));
}
