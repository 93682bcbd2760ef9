import { produce } from 'immer';
import { type Text, text } from '../../core/text';
import { EPSILON_SECONDS } from '../../core/time';
import { nextId } from '../create';
import type { Id, Layer, Project, Strip } from '../schema';
import type { Span } from '../spans';
import { type ClipSeconds, findSpan } from './find';
import { patch, tidy } from './patch';
import { onePass } from './source-time';
import { editLayers, type StripSettings } from './strips';

/** The pieces' ids in time order, or why a cut there would change the motion. */
export type Split = { project: Project; ids: Id[] } | { refusal: Text };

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
      patch<Strip>(draft, playing(span, edges[i], to, clipSeconds(span.strip), layer));
      if (i > 0) patch<Strip>(draft, { id: firstId + i - 1, start: tidy(edges[i]), fadeIn: 0 });
      if (i < cuts.length) patch<Strip>(draft, { fadeOut: 0, clamp: false });
    }),
  );
  const next = editLayers(project, ({ strips }) =>
    strips.flatMap((strip) => (strip.id === id ? pieces : strip)),
  );
  return { project: next, ids: pieces.map((piece) => piece.id) };
}

/** Settings that play what `span` does between two times, which do not straddle a seam mid-pass. */
function playing(
  span: Span,
  from: number,
  to: number,
  clipSeconds: number,
  layer: Layer,
): StripSettings {
  const { cycleSeconds, strip } = span;
  const passes = passesAt(span, from);
  const into = (passes - Math.floor(passes)) * cycleSeconds;
  if (into === 0) {
    if (strip.loop < 0 && to === span.playEnd) return { loop: -1 };
    // An additive strip measures from `in`, which a part of a reversed pass would move.
    const keepsRange = to - from > cycleSeconds + EPSILON_SECONDS || layer.mode === 'additive';
    if (keepsRange) return { loop: tidy((to - from) / cycleSeconds) };
  }
  if (layer.mode === 'additive') {
    const rest = cycleSeconds - into;
    return { ...onePass(span, into, cycleSeconds, clipSeconds), loop: tidy((to - from) / rest) };
  }
  return onePass(span, into, into + to - from, clipSeconds);
}

function whyNot(layer: Layer, spans: Span[], span: Span, cuts: number[]): Text | null {
  const { strip, start, end } = span;
  const isMixedAt = (cut: number): boolean =>
    isBetween(cut, start, start + span.fadeIn) ||
    isBetween(cut, end - span.fadeOut, end) ||
    spans.some((other) => other !== span && mixesAt(other, span, cut));
  if (isMixedAt(cuts[0])) return text`A strip cannot be split inside a fade or a blend window.`;
  if (cuts.some(isMixedAt)) {
    return text`This pass of the loop ends inside a fade or a blend window. Split at the start of a pass.`;
  }
  const onSeam = cuts.map((cut) => Number.isInteger(passesAt(span, cut)));
  if (layer.mode === 'additive' && !strip.reverse && !onSeam[0]) {
    return text`An additive strip is measured from its first frame, so it can be split only where a pass starts.`;
  }
  if (strip.root === 'offset' && onSeam.includes(true)) {
    return text`A loop whose root is offset would move if it were split. Choose another root mode first.`;
  }
  return null;
}

/** Whether `other` plays at `time`, other than beneath the whole of `span`. */
function mixesAt(other: Span, span: Span, time: number): boolean {
  const isBeneath = span.inside && other.start <= span.start && other.end > span.end;
  return !isBeneath && other.start <= time + EPSILON_SECONDS && other.end > time + EPSILON_SECONDS;
}

/** How many passes have been played by `time`. It is whole within a microsecond of a seam. */
function passesAt({ start, cycleSeconds }: Span, time: number): number {
  const passes = (time - start) / cycleSeconds;
  const whole = Math.round(passes);
  return Math.abs(passes - whole) * cycleSeconds <= EPSILON_SECONDS ? whole : passes;
}

function isBetween(time: number, from: number, to: number): boolean {
  return time > from + EPSILON_SECONDS && time < to - EPSILON_SECONDS;
}
