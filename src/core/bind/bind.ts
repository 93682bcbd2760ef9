import type { Clip } from '../clip';
import type { BoundClip } from './bound-clip';
import { fitClip } from './fit';
import { mirrorClip } from './mirror';
import type { BindOptions, FitReport, Party } from './options';
import { packClip } from './pack';
import { smoothClip } from './smooth';

/** Puts a clip from one file on the character of another, ready to play. */
export function bindClip(
  clip: Clip,
  source: Party,
  target: Party,
  options: BindOptions & { matchHeading: boolean },
): { clip: BoundClip; report: FitReport } {
  const { clip: fitted, report } = fitClip(clip, source, target, options);
  const mirrored = options.mirror ? mirrorClip(target.rig, fitted) : fitted;
  const smoothed = options.smooth > 0 ? smoothClip(mirrored, options.smooth) : mirrored;
  return { clip: packClip(target.rig, smoothed, options.matchHeading), report };
}
