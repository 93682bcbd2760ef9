import { LIMITS } from '../../base/limits';
import { EPSILON_SECONDS } from '../../base/time';
import {
  keysOf,
  lastKeySeconds,
  type MorphCurve,
  type MorphCurves,
  type MorphKey,
} from '../../rig/face/curves';
import { clamp } from '../../rig/math';
import { passesOf } from '../passes';
import type { Id, Project, Strip } from '../schema';
import type { Span } from '../spans';
import { tidy } from './patch';
import { sourceTime } from './source-time';
import { type StripSettings, updateStrips } from './strips';

/** Edits of a strip's `morphs`. */

/** Changes one morph of a strip. One that is not there yet starts at 0, and undefined removes it. */
export function editMorph(
  project: Project,
  id: Id,
  name: string,
  change: (curve: MorphCurve) => MorphCurve | undefined,
): Project {
  return updateStrips(project, [id], (strip) => {
    const curves = new Map(Object.entries(strip.morphs ?? {}));
    const curve = change(curves.get(name) ?? 0);
    if (curve === undefined) curves.delete(name);
    else curves.set(name, curve);
    return withMorphs(strip, Object.fromEntries(curves), name);
  });
}

/** The key time that a strip shows at `time`. Past the end of a single pass, it counts on. */
export function keyTimeAt(span: Span, time: number): number {
  const { morphs = {}, loop, reverse, speed, out } = span.strip;
  if (lastKeySeconds(morphs) === 0) return tidy(Math.max(0, time - span.start) * speed);
  const runsOn = loop === 1 && !reverse && !span.warp && out === undefined;
  const beyond = runsOn ? Math.max(0, time - span.playEnd) * speed : 0;
  return tidy(clamp(sourceTime(span, time) + beyond, 0, LIMITS.seconds));
}

/** When a strip's first pass shows a key. */
export function timeOfKey(span: Span, [seconds]: MorphKey): number {
  const passes = passesOf(span);
  return passes.timeOf(passes.shareOf(seconds), span.start);
}

/** The last key is the length of a pass, so a change of keys may change what the other settings mean. */
function withMorphs(strip: Strip, morphs: MorphCurves, edited: string): StripSettings {
  const [before, after] = [strip.morphs ?? {}, morphs].map(lastKeySeconds);
  if (before === 0 && after > 0) return firstKeyed(strip, morphs, edited);
  const inside = (seconds: number | undefined): number | undefined =>
    seconds !== undefined && seconds < (after || 1) - EPSILON_SECONDS ? seconds : undefined;
  return { morphs, in: inside(strip.in), out: inside(strip.out) };
}

/** A held face goes round once a second to fill its length. With keys it plays once, and lasts no less. */
function firstKeyed(strip: Strip, morphs: MorphCurves, edited: string): StripSettings {
  const { in: from = 0, out = 1, loop } = strip;
  const once = { in: undefined, out: undefined, loop: 1, reverse: false };
  if (strip.clamp || loop < 0) return { ...once, morphs, clamp: true };
  const keys = keysOf(morphs[edited]);
  const [[last, weight], length] = [keys[keys.length - 1], tidy((out - from) * loop)];
  const lasting: MorphKey[] = length > last + EPSILON_SECONDS ? [...keys, [length, weight]] : keys;
  return { ...once, morphs: { ...morphs, [edited]: lasting } };
}
