import type { Strip } from '../project/schema';
import { type ClipSummary, defaultIn, type FileSummary } from './summary';

/** What a new strip is for. */
export interface StripUse {
  /** It plays over other motion, as on any layer but the first. */
  isOverlay?: boolean;
  /** It is a cue or a played clip, which may come at any time and place. */
  isLive?: boolean;
  /** It takes over from another strip, which may have carried the character away. */
  followsAnother?: boolean;
  /** It must stand and face as its file has it, as under a camera or in a converted file. */
  staysAsAuthored?: boolean;
}

export type StripDefaults = Pick<Strip, 'in' | 'root' | 'matchHeading' | 'skipRest'>;

/** The settings that suit a new strip of `clip`. The editor, the player and `convert` all use them. */
export function stripDefaults(
  { format }: Pick<FileSummary, 'format'>,
  clip: ClipSummary,
  {
    isOverlay = false,
    isLive = false,
    followsAnother = false,
    staysAsAuthored = false,
  }: StripUse = {},
): StripDefaults {
  // MMD cameras are in stage coordinates, so a dance has to stay where its author put it.
  // After another strip, that would drag the character back across the stage.
  const isDance = format === 'vmd' && clip.movesBody && !clip.isPose && !clip.isCycle;
  const isAuthored = staysAsAuthored || (isDance && !isLive && !followsAnother);
  // Unlike a capture, a VMD or an export of ours faces as it was meant to.
  const isPlaced = format === 'vmd' || clip.isExport;
  const keepsFacing = isAuthored || (isPlaced && !isLive && !followsAnother);
  return {
    in: defaultIn(clip),
    root: isAuthored ? 'authored' : 'follow',
    matchHeading: !keepsFacing && clip.travels,
    // MMD saves a key for every bone, even with a motion of the lips alone.
    skipRest: format === 'vmd' && isOverlay,
  };
}
