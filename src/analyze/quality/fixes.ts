import type { Blender } from '../../blend/blender';
import { isAbsolute, type PlannedStrip } from '../../blend/plan';
import { passesDone } from '../../blend/timing';
import type { Finding, FixKind } from './finding';

export function fix(kind: FixKind, ...strips: PlannedStrip[]): Finding['fix'] {
  return { kind, strips: [...new Set(strips.map(({ id }) => id))] };
}

/** For a foot that slides or sinks while `strips`, in order, have the most weight on it. */
export function footFix(
  { layers }: Blender,
  strips: readonly PlannedStrip[],
  start: number,
  end: number,
): Finding['fix'] {
  const unplanted = strips.filter(({ plantFeet }) => !plantFeet);
  const entering = layers
    .flatMap(({ schedule }) => [schedule.at(start), schedule.at(end)])
    .filter((shown) => shown.some((strip) => strips.includes(strip)))
    .flat()
    .find((strip) => strip.windowEnd > Math.max(strip.start, start) && strip.start < end);
  if (entering) return fix('join', entering);
  return unplanted.length > 0 ? fix('plant', ...unplanted) : undefined;
}

/** A footprint that a window stretches strains the leg at its two ends, up to this long away. */
const STEP_SECONDS = 0.6;

/** For a lunge between two times: join the strips of the nearest window. */
export function lungeFix({ layers }: Blender, start: number, end: number): Finding['fix'] {
  const entering = layers
    .flatMap(({ layer }) => layer.strips)
    .filter((strip) => strip.plantFeet && strip.windowEnd > strip.start)
    .find((strip) => strip.windowEnd > start - STEP_SECONDS && strip.start < end + STEP_SECONDS);
  return entering && fix('join', entering);
}

/** For a body that is pulled over the ground between two times: set the root of the strip that pulls it to `follow`. */
export function rootFix({ layers }: Blender, start: number, end: number): Finding['fix'] {
  const pulling = layers
    .filter(({ layer }) => layer.mode === 'override')
    .flatMap(({ layer, schedule }) =>
      [start, (start + end) / 2, end]
        .flatMap((time) => schedule.at(time))
        .filter(({ clip: { ground } }) => ground && layer.mask.nodes[ground.root] > 0),
    )
    .filter(isAbsolute)
    .sort((a, b) => a.start - b.start)
    .at(-1);
  return pulling && fix('follow', pulling);
}

/** For a jump between two times: fix the edit that is there, or smooth the clip if there is none. */
export function popFix(blender: Blender, start: number, end: number): Finding['fix'] {
  const playing = blender.layers.flatMap(({ schedule }) => schedule.at(Math.max(0, start)));
  return (
    editFix(blender, start, end) ?? (playing.length === 1 ? fix('smooth', playing[0]) : undefined)
  );
}

/** The fix for the cut, seam or end between two times. Undefined if there is none. */
export function editFix({ layers }: Blender, from: number, end: number): Finding['fix'] {
  const start = Math.max(0, from);
  const shown = layers.toReversed().map(({ schedule }) => [schedule.at(start), schedule.at(end)]);
  for (const [i, [before, after]] of shown.entries()) {
    const begun = after.find((strip) => !before.includes(strip));
    const ended = before.find((strip) => !after.includes(strip));
    const looped = after.find((strip) => passesDone(strip, start) !== passesDone(strip, end));
    if (begun) return fix(before.length > 0 && !begun.inside ? 'join' : 'fadeIn', begun);
    if (looped) return fix('loop', looped);
    if (!ended) continue;
    const next = after.find(({ windowEnd }) => windowEnd === ended.end);
    if (next) return fix('join', next);
    return fix(i === shown.length - 1 && !ended.inside ? 'hold' : 'fadeOut', ended);
  }
  return undefined;
}
