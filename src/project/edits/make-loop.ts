import type { BoundClip } from '../../core/bind/bound-clip';
import { findCycle } from '../../core/join/cycle';
import type { Rig } from '../../core/rig';
import { type Text, text } from '../../core/text';
import type { Strip } from '../schema';
import { spanAlone } from '../spans';
import { tidy } from './patch';
import { sourceRange } from './source-time';
import type { StripSettings } from './strips';

/** What a helper would change on a strip, or why it cannot help. */
export type Advice = { settings: StripSettings } | { refusal: Text };

/** Ends that are further apart than this, in leg lengths, cannot be closed without showing. */
const UNLIKE = 0.25;
const SEAM_SECONDS = 0.5;

/**
 * Trims a strip to the best cycle in it, and closes the seam. The strip keeps its length on the
 * timeline by repeating. No cycle starts before `earliest`, which leaves out a calibration pose.
 */
export function makeLoop(strip: Strip, rig: Rig, clip: BoundClip, earliest = 0): Advice {
  if (clip.isPose) return { refusal: text`A single pose has no cycle to find.` };
  const span = spanAlone(strip, clip.durationSeconds);
  const cycle = findCycle(rig, clip, Math.min(Math.max(span.in, earliest), span.out), span.out);
  if (!cycle || cycle.distance > UNLIKE) {
    return {
      refusal: text`The motion never comes back to a pose like an earlier one, so it has no cycle.`,
    };
  }
  const seconds = cycle.to - cycle.from;
  const passes = ((span.playEnd - span.start) * strip.speed) / seconds;
  return {
    settings: {
      ...sourceRange(cycle.from, cycle.to, clip.durationSeconds),
      loop: strip.loop < 0 ? -1 : tidy(passes),
      seam: Math.floor(100 * Math.min(SEAM_SECONDS, seconds / 2)) / 100,
      // The other modes start each pass from where the clip has it.
      root: strip.root === 'inPlace' ? 'inPlace' : 'follow',
    },
  };
}
