import { produce } from 'immer';
import { type Text, text } from '../../base/text';
import { EPSILON_SECONDS } from '../../base/time';
import { type Place, UNPLACED } from '../../rig/place';
import { nextId } from '../create';
import type { Id, Layer, Project, Strip } from '../schema';
import { layOut, type Span } from '../spans';
import { replaceStrips } from './edit-layers';
import { type ClipSeconds, findSpan } from './find';
import { isSame, patch, tidy } from './patch';
import { onePass, repeated } from './source-time';
import type { StripSettings } from './strips';

export type Split =
  /** The pieces' ids are in time order. A caveat says how their motion may differ. */
  | { project: Project; ids: Id[]; caveat?: Text }
  /** Why a cut there would change the motion. */
  | { refusal: Text };

/** A piece after the first continues straight from the one before, with no blend. */
const CONTINUING: StripSettings = { fadeIn: 0, blend: 'linear', pace: 1 };

/**
 * Cuts a strip at `time` without changing any pose. A strip always starts at the start of a pass,
 * so a cut in the middle of a loop gives three pieces: what came before, the rest of that pass, and
 * the passes after it.
 */
export function splitStrip(
  project: Project,
  id: Id,
  time: number,
  clipSeconds: ClipSeconds,
): Split {
  const found = findSpan(project, id, clipSeconds);
  if (!found || !isBetween(time, found.span.start, found.span.playEnd)) {
    return { refusal: text`Put the playhead inside the strip, where it is still moving.` };
  }
  const { span, spans, layer } = found;
  const seam = span.start + Math.ceil(passesAt(span, time)) * span.cycleSeconds;
  const cuts = isBetween(seam, time, span.playEnd) ? [time, seam] : [time];
  const refusal = whyNot(layer, spans, span, cuts);
  if (refusal) return { refusal };

  const firstId = nextId(project);
  const edges = [span.start, ...cuts, span.playEnd];
  const pieces = edges.slice(1).map((to, i) =>
    produce(span.strip, (draft) => {
      patch<Strip>(draft, playing(span, edges[i], to, layer));
      if (i > 0) patch<Strip>(draft, { id: firstId + i - 1, start: tidy(edges[i]), ...CONTINUING });
      if (i < cuts.length) patch<Strip>(draft, { fadeOut: 0 });
      // A strip that matches heading pivots at its start, so a mid-pass piece needs `offset`.
      if (draft.matchHeading && draft.root === 'authored' && !isOnSeam(span, edges[i])) {
        draft.root = 'offset';
      }
      if (i > 0) patch<Strip>(draft, { place: placeOfLaterPiece(draft) });
    }),
  );
  const ids = pieces.map((piece) => piece.id);
  const withPieces = ({ strips }: Layer): Strip[] =>
    strips.flatMap((strip) => (strip.id === id ? pieces : strip));
  const after = layOut(withPieces(layer), clipSeconds);
  const overlapRefusal = whyNotAmong(spans, span, after, ids);
  if (overlapRefusal) return { refusal: overlapRefusal };
  const caveat = caveatOf(layer, spans, span, time);
  return { project: replaceStrips(project, withPieces), ids, caveat };
}

/** Settings that play what `span` does between two times. A mid-pass start cannot cross a seam. */
function playing(span: Span, from: number, to: number, layer: Layer): StripSettings {
  const { cycleSeconds, strip } = span;
  const passes = passesAt(span, from);
  const into = (passes - Math.floor(passes)) * cycleSeconds;
  if (into === 0) {
    if (strip.loop < 0 && to === span.playEnd) return { loop: -1 };
    // An additive strip is relative to `in`, which trimming a reversed pass would move.
    const keepsRange = strip.loop !== 1 || layer.mode === 'additive';
    if (keepsRange) return repeated(span, tidy((to - from) / cycleSeconds));
  }
  if (layer.mode === 'additive') {
    const rest = cycleSeconds - into;
    return { ...onePass(span, into, cycleSeconds), loop: tidy((to - from) / rest) };
  }
  return onePass(span, into, into + to - from);
}

/** A piece that goes on from the one before has already been moved or turned by that one. */
function placeOfLaterPiece({ place, root, matchHeading }: Strip): Place | undefined {
  if (!place) return undefined;
  const position = root === 'offset' ? UNPLACED.position : place.position;
  return { position, heading: matchHeading ? 0 : place.heading };
}

function whyNot(layer: Layer, spans: Span[], span: Span, cuts: number[]): Text | null {
  const { strip, start, end } = span;
  const isBeneath = (other: Span): boolean =>
    span.inside && other.end > end && spans.indexOf(other) < spans.indexOf(span);
  const isMixedAt = (cut: number): boolean =>
    isBetween(cut, start, start + span.fadeIn) ||
    isBetween(cut, end - span.fadeOut, end) ||
    spans.some((other) => other !== span && !isBeneath(other) && playsAt(other, cut));
  if (isMixedAt(cuts[0])) return text`A strip cannot be split inside a fade or a blend window.`;
  if (cuts.some(isMixedAt)) {
    return text`This pass of the loop ends inside a fade or a blend window. Split at the start of a pass.`;
  }
  const onSeam = cuts.map((cut) => isOnSeam(span, cut));
  if (layer.mode === 'additive' && !strip.reverse && !onSeam[0]) {
    return text`An additive strip is measured from its first frame, so it can be split only where a pass starts.`;
  }
  if (strip.seam > 0 && !onSeam[0]) {
    return text`A closed loop can be split only where a pass starts.`;
  }
  if (
    strip.root === 'authored' &&
    strip.matchHeading &&
    strip.place?.heading &&
    onSeam.includes(true)
  ) {
    return text`A turned loop that matches heading would move if it were split. Choose another root mode first.`;
  }
  if (strip.root === 'offset' && onSeam.includes(true)) {
    return text`A loop whose root is offset would move if it were split. Choose another root mode first.`;
  }
  return null;
}

/** Refuses pieces that would overlap the layer's other strips differently from `span`. */
function whyNotAmong(before: Span[], span: Span, after: Span[], ids: Id[]): Text | null {
  const now = new Map(after.map((each) => [each.strip.id, each]));
  const pieces = ids.flatMap((id) => now.get(id) ?? []);
  const [first, last] = [pieces[0], pieces[pieces.length - 1]];
  const opensAlike = (a: Span, b = a): boolean =>
    a.inside === b.inside && isSame(a.from?.end ?? -1, b.from?.end ?? -1);
  const isKept = (old: Span): boolean =>
    old === span
      ? opensAlike(old, first) && isSame(old.end, last.end)
      : opensAlike(old, now.get(old.strip.id)) && isSame(old.end, now.get(old.strip.id)?.end ?? 0);
  const followsOn = ({ inside, from }: Span): boolean => inside === span.inside && !from;
  if (!before.every(isKept) || !pieces.slice(1).every(followsOn)) {
    return text`A cut here would change how the strip overlaps the others on its layer.`;
  }
  // To match pace, a loop wraps around, but a single pass would run on into the rest of its clip.
  const isPaced = (piece: Span): boolean =>
    (piece === first && span.from !== undefined && span.strip.pace !== 1) ||
    (piece === last && before.some(({ from, strip }) => from === span && strip.pace !== 1));
  if (span.strip.loop !== 1 && pieces.some((piece) => isPaced(piece) && piece.strip.loop === 1)) {
    return text`This pass keeps in step with a blend window. Split one pass further from it.`;
  }
  return null;
}

function caveatOf(layer: Layer, spans: Span[], span: Span, time: number): Text | undefined {
  const { root, matchHeading, weight } = span.strip;
  if (root === 'inPlace' && !isOnSeam(span, time)) {
    return text`Each piece is now kept in place by itself, so the hips may sway a little differently.`;
  }
  const sharesRoot =
    layer.mode === 'additive' ||
    layer.weight !== 1 ||
    weight < 1 ||
    span.inside ||
    spans.some(({ inside, start }) => inside && start >= span.start && start < time);
  return matchHeading && sharesRoot
    ? text`Each piece now starts on the character's heading, so the later ones may turn.`
    : undefined;
}

function playsAt({ start, end }: Span, time: number): boolean {
  return start <= time + EPSILON_SECONDS && end > time + EPSILON_SECONDS;
}

/** How many passes have been played by `time`. Within a microsecond of a seam, it is an integer. */
function passesAt({ start, cycleSeconds }: Span, time: number): number {
  const passes = (time - start) / cycleSeconds;
  const whole = Math.round(passes);
  return Math.abs(passes - whole) * cycleSeconds <= EPSILON_SECONDS ? whole : passes;
}

function isOnSeam(span: Span, time: number): boolean {
  return Number.isInteger(passesAt(span, time));
}

function isBetween(time: number, from: number, to: number): boolean {
  return time > from + EPSILON_SECONDS && time < to - EPSILON_SECONDS;
}
