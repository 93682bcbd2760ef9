import { InputError } from '../../base/problem';
import { text } from '../../base/text';
import { EPSILON_SECONDS } from '../../base/time';
import { isRole } from '../../rig/roles';
import { createLayer, nextId } from '../create';
import { type CueSpan, layOutCues } from '../cues/spans';
import type { CueSeconds } from '../cues/track';
import { isWithinLimits } from '../limits';
import type { Id, Layer, Project, Strip } from '../schema';
import { editLayer } from './edit-layers';
import { findLayer } from './find';
import { tidy } from './patch';
import { repeated } from './source-time';

interface Conversion {
  project: Project;
  /** The new strips. */
  ids: Id[];
  /** Whether they blend exactly as the cues did. Strips cannot express every interrupted fade. */
  isExact: boolean;
  /** Whether they are first on the timeline, and so set the character's start, unlike a cue. */
  movesStart: boolean;
}

/**
 * Replaces a layer's events with the strips that they play, and keeps its cues. If the layer has
 * strips of its own, the new ones go on a copy of it, named `name`, just above it. A chain that
 * cycles is followed up to `untilSeconds`.
 */
export function eventsToStrips(
  project: Project,
  id: Id,
  name: string,
  seconds: CueSeconds,
  untilSeconds: number,
): Conversion {
  const { layer, character } = findLayer(project, id) ?? {};
  if (!character || !layer?.events.length)
    return { project, ids: [], isExact: true, movesStart: false };
  const spans = layOutCues(layer, seconds, untilSeconds - 2 * EPSILON_SECONDS);
  const newLayer = nextId(project);
  const strips = spans
    .flatMap((span, i) => stripsOf(span, spans[i + 1]))
    .map((strip, i) => ({ ...strip, id: newLayer + 1 + i }));
  const next = editLayer(project, id, (place) => {
    place.layer.events = [];
    if (layer.strips.length === 0) place.layer.strips = strips;
    else {
      const { layers } = place.character;
      const over = createLayer(newLayer, { ...layer, name, strips, cues: [], events: [] });
      layers.splice(layers.indexOf(place.layer) + 1, 0, over);
    }
  });
  if (!isWithinLimits(next)) {
    throw new InputError('limit', text`The project has no room for ${strips.length} more strips.`);
  }
  const isOverStrips = layer.strips.length > 0 && (layer.weight !== 1 || layer.mode !== 'override');
  const opens = (first: Strip): boolean =>
    character.layers
      .filter(mayMoveRoot)
      .every((each) => each.strips.every(({ start }) => start > first.start - EPSILON_SECONDS));
  const movesStart = mayMoveRoot(layer) && strips.length > 0 && opens(strips[0]);
  const isExact = !isOverStrips && spans.every((span, i) => isPlain(span, spans[i - 1]));
  return { project: next, ids: strips.map((strip) => strip.id), isExact, movesStart };
}

function mayMoveRoot({ mode, mute, mask }: Layer): boolean {
  const isPart = mask?.list?.every((entry) => isRole(String(entry)) && entry !== 'hips');
  return mode === 'override' && !mute && !isPart;
}

function stripsOf(span: CueSpan, next: CueSpan | undefined): Strip[] {
  const { event: _event, key: _key, next: _next, ...cue } = span.strip as Strip & CueKeys;
  const { start, playEnd, cueEnd, cycleSeconds, fadeOut } = span;
  const end = Math.min(span.end, cueEnd);
  if (end - start <= EPSILON_SECONDS || cycleSeconds <= 0) return [];
  const passes = (Math.min(playEnd, end) - start) / cycleSeconds;
  const holds = end > playEnd + EPSILON_SECONDS;
  const strip: Strip = {
    ...cue,
    start: tidy(start),
    ...repeated(span, passes < Infinity ? tidy(passes) : -1),
    fadeIn: cue.blend === 'step' ? 0 : cue.fadeIn,
    fadeOut,
    clamp: holds,
  };
  if (!holds || cueEnd === Infinity || (next && next.start <= cueEnd - fadeOut)) return [strip];
  // A held pose lasts until the next strip, so a zero-weight strip is added to release it.
  const seconds = Math.max(fadeOut, SHORTEST_SECONDS);
  const release = { start: tidy(cueEnd - fadeOut), loop: tidy(seconds / cycleSeconds), weight: 0 };
  return [
    strip,
    { ...cue, ...release, fadeIn: fadeOut, fadeOut: 0, clamp: false, blend: 'linear' },
  ];
}

type CueKeys = Partial<Record<'event' | 'key' | 'next', unknown>>;

const SHORTEST_SECONDS = 1e-3;

/** Whether strips and blend windows can reproduce a firing's fades. */
function isPlain(span: CueSpan, before: CueSpan | undefined): boolean {
  const { start, windowEnd, playEnd, cueEnd, fadeOut, end, strip } = span;
  // An `offset` strip continues from the previous strip on its layer, which may now be different.
  if (strip.root === 'offset') return false;
  if (Math.min(playEnd, end, cueEnd - fadeOut) < windowEnd - EPSILON_SECONDS) return false;
  const isAlone = !before || Math.min(before.end, before.cueEnd) <= start + EPSILON_SECONDS;
  if (isAlone) return strip.blend === 'linear' || windowEnd === start;
  return before.cueEnd === Infinity;
}
