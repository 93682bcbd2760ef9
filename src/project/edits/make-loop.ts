import { findCycles } from '../../analyze/join/cycle';
import { mainJoints } from '../../analyze/join/features';
import { scoreSeam } from '../../analyze/join/score';
import { type Text, text } from '../../base/text';
import type { BoundClip } from '../../rig/bound-clip';
import { narrowClip } from '../../rig/narrow';
import { chainsTo, type Rig } from '../../rig/rig';
import { planLayers } from '../compile';
import { createLayer } from '../create';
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

/** This many are closed and played. One whose seam is not slower than its sides by a margin costs more. */
const TRIED = 40;
const MARGIN = 0.02;
const FOR_LURCH = 0.5;

/**
 * Trims a strip to the best cycle in it, and closes the seam. The strip keeps its length on the
 * timeline by repeating. No cycle starts before `earliest`, which leaves out a calibration pose.
 */
export function makeLoop(strip: Strip, rig: Rig, clip: BoundClip, earliest = 0): Advice {
  if (clip.isPose) return { refusal: text`A single pose has no cycle to find.` };
  const span = spanAlone(strip, clip);
  const first = Math.min(Math.max(span.in, earliest), span.out);
  const cycles = findCycles(rig, clip, first, span.out).filter(
    ({ distance }) => distance <= UNLIKE,
  );
  if (cycles.length === 0) {
    return {
      refusal: text`The motion never comes back to a pose like an earlier one, so it has no cycle.`,
    };
  }
  const bones = narrowClip(clip, chainsTo(rig, mainJoints(rig).nodes));
  const tried = cycles.slice(0, TRIED).map(({ from, to, cost }) => {
    const settings: StripSettings = {
      ...sourceRange(span, from, to),
      loop: strip.loop < 0 ? -1 : tidy(((span.playEnd - span.start) * strip.speed) / (to - from)),
      seam: Math.floor(100 * Math.min(SEAM_SECONDS, (to - from) / 2)) / 100,
      // The other modes start each pass from where the clip has it.
      root: strip.root === 'inPlace' ? 'inPlace' : 'follow',
    };
    const strips = [{ ...strip, ...settings, loop: -1, fadeIn: 0, plantFeet: false }];
    const [layer] = planLayers([createLayer(0, { strips })], rig, () => bones).layers;
    return { settings, cost: cost + FOR_LURCH * Math.max(0, scoreSeam(rig, layer) + MARGIN) };
  });
  return { settings: tried.reduce((best, each) => (each.cost < best.cost ? each : best)).settings };
}
