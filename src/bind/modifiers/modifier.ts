import type { z } from 'zod';
import type { Warning } from '../../base/problem';
import type { BoundClip } from '../../rig/bound-clip';
import type { Clip } from '../../rig/clip';
import type { Rig } from '../../rig/rig';

/** A clip on the humanoid that performs it. */
export interface Performance {
  rig: Rig;
  clip: Clip;
}

export interface FittedContext {
  rig: Rig;
  /** The motion on the body that it was made for. Absent if that body is the character's own. */
  origin?: () => Performance;
  /** Whether the user has set the character's arm spacing. */
  isSpaced?: boolean;
}

/** The points at which a clip can be modified, in order, with what a modifier is given at each. */
export interface ModifierStages {
  /** Before it is fitted to the character. `rig` has the rest pose that it was made for. */
  source: { clip: Clip; context: { rig: Rig } };
  /** Its tracks address the character's `rig`, here and from here on. */
  fitted: { clip: Clip; context: FittedContext };
  /** Ready to play: it is `pack(fitted)`, as the modifiers before this one have left it. */
  packed: {
    clip: BoundClip;
    context: {
      rig: Rig;
      fitted: Clip;
      pack(clip: Clip): BoundClip;
      warnings: Warning[];
      /** Where the clip starts in its file. */
      startSeconds: number;
      isMirrored: boolean;
    };
  };
  /**
   * For what depends on the strip's trim, `from` and `to` in the clip's seconds. It runs at every
   * move of a drag, on the page's thread, without binding the clip again.
   */
  trimmed: { clip: BoundClip; context: { rig: Rig; from: number; to: number } };
}

export type ModifierStage = keyof ModifierStages;

/** Changes a strip's clip once, and is cached with it. Its name in the table is its key in a strip. */
export interface ClipModifier<At extends ModifierStage, Value> {
  stage: At;
  /** Its value in a project file, with the default. It is off while that is false, 0 or absent. */
  schema: z.ZodType<Value | undefined>;
  /** Leaves `clip` as it is, and may share its arrays. */
  apply(
    clip: ModifierStages[At]['clip'],
    value: Value,
    context: ModifierStages[At]['context'],
  ): ModifierStages[At]['clip'];
}
