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

/** The settings that an automatic fix would give a strip, or why it cannot help. */
export type Advice = { settings: StripSettings } | { refusal: Text };

/** Ends that differ by more than this, in leg lengths, cannot be closed invisibly. */
const MOST_END_DISTANCE = 0.25;
const SEAM_SECONDS = 0.5;

/**
 * This many cycles are closed and scored. A seam costs extra unless it is slower than the motion on
 * either side by the margin.
 */
const CYCLES_SCORED = 40;
const SEAM_SPEED_MARGIN = 0.02;
const SEAM_SPEED_COST = 0.5;

/**
 * Trims a strip to the best cycle in it, and closes the seam. The strip keeps its length on the
 * timeline by repeating. No cycle starts before `earliest`, which leaves out a calibration pose.
 */
export function makeLoop(strip: Strip, rig: Rig, clip: BoundClip, earliest = 0): Advice {
  if (clip.isPose) return { refusal: text`A single pose has no cycle to find.` };
  const span = spanAlone(strip, clip);
  const first = Math.min(Math.max(span.in, earliest), span.out);
  const cycles = findCycles(rig, clip, first, span.out).filter(
    ({ distance }) => distance <= MOST_END_DISTANCE,
  );
  if (cycles.length === 0) {
    return {
      refusal: text`The motion never comes back to a pose like an earlier one, so it has no cycle.`,
    };
  }
  const bones = narrowClip(clip, chainsTo(rig, mainJoints(rig).nodes));
  const tried = cycles.slice(0, CYCLES_SCORED).map(({ from, to, cost }) => {
    const range = sourceRange(span, from, to);
    const { cycleSeconds } = spanAlone({ ...strip, ...range }, clip);
    const settings: StripSettings = {
      ...range,
      loop: strip.loop < 0 ? -1 : tidy((span.playEnd - span.start) / cycleSeconds),
      seam: Math.floor(100 * Math.min(SEAM_SECONDS, (to - from) / 2)) / 100,
      // The other root modes would restart each pass at the clip's own position.
      root: strip.root === 'inPlace' ? 'inPlace' : 'follow',
    };
    const strips = [{ ...strip, ...settings, loop: -1, fadeIn: 0, plantFeet: false }];
    const [layer] = planLayers([createLayer(0, { strips })], rig, () => bones).layers;
    return {
      settings,
      cost: cost + SEAM_SPEED_COST * Math.max(0, scoreSeam(rig, layer) + SEAM_SPEED_MARGIN),
    };
  });
  return { settings: tried.reduce((best, each) => (each.cost < best.cost ? each : best)).settings };
}
