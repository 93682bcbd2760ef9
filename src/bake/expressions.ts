import { type Warning, warning } from '../base/problem';
import { listNames, text } from '../base/text';
import { blankTrack, type Track } from '../rig/clip';
import type { Morph, Rig } from '../rig/rig';

/** A leftover morph weight below this is invisible. */
const INVISIBLE_WEIGHT = 1e-3;

/**
 * Converts a VRM's morph tracks, which share their times, to expression tracks. three-vrm clears
 * every morph target that an expression drives, so a directly keyed target has to be rebuilt from
 * expressions. Targets that no expression can rebuild are reported.
 */
export function asExpressions(rig: Rig, keyed: Track[], warnings: Warning[]): Track[] {
  const { morphs } = rig;
  const driven = new Set(morphs.flatMap(({ members = [] }) => members.map(({ morph }) => morph)));
  const copies = keyed.map((track): Track => ({ ...track, values: track.values.slice() }));
  const expressions = copies.filter(({ target }) => morphs[target].expression);
  const left = new Map(copies.filter((t) => driven.has(t.target)).map((t) => [t.target, t.values]));

  const membersOf = (morph: number): NonNullable<Morph['members']> =>
    (morphs[morph].members ?? []).filter(({ weight }) => weight > 0);
  const widestFirst = [...morphs.keys()]
    .filter((morph) => isPlain(morphs[morph]) && membersOf(morph).length > 0)
    .sort((a, b) => membersOf(b).length - membersOf(a).length);
  for (const morph of widestFirst) {
    const members = membersOf(morph).flatMap(({ morph: member, weight }) => {
      const values = left.get(member);
      return values ? [{ values, weight }] : [];
    });
    if (members.length < membersOf(morph).length) continue;
    const known = expressions.find(({ target }) => target === morph);
    const track = known ?? blankTrack('morph', morph, keyed[0].times, 'linear');
    for (const [key, already] of track.values.entries()) {
      const most = Math.min(1 - already, ...members.map((m) => m.values[key] / m.weight));
      if (most <= 0) continue;
      track.values[key] += most;
      for (const { values, weight } of members) values[key] -= most * weight;
    }
    if (!known && track.values.some(Boolean)) expressions.push(track);
  }

  const cleared = [...left].filter(([, values]) =>
    values.some((v) => Math.abs(v) > INVISIBLE_WEIGHT),
  );
  if (cleared.length > 0) {
    const names = listNames([...new Set(cleared.map(([morph]) => morphs[morph].name))]);
    const what = text`three-vrm sets these morphs from its expressions alone, and no expression gives them as they are keyed: ${names}.`;
    warnings.push(warning('morphs-approximated', what));
  }
  return expressions;
}

/** Whether an expression only adds weight to its morph targets. */
function isPlain({ expression: e }: Morph): boolean {
  if (!e || e.isBinary || e.changesMaterials) return false;
  return [e.overrideBlink, e.overrideLookAt, e.overrideMouth].every((how) => how === 'none');
}
