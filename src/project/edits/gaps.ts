import { EPSILON_SECONDS } from '../../base/time';
import type { Id, Project, Strip } from '../schema';
import { layOut } from '../spans';
import { type ClipSeconds, clipSecondsOn, findLayer } from './find';
import { updateStrips } from './strips';

/**
 * A gap in the first layer shows the rest pose, since nothing lies beneath it. Where an edit has
 * opened one, this makes the strip before it hold its last pose.
 */
export function holdOverGaps(before: Project, edited: Project, clipSeconds: ClipSeconds): Project {
  const ids = edited.characters.flatMap((character) => {
    const base = character.layers.at(0);
    const old = base && findLayer(before, base.id)?.layer;
    if (!base || !old || old.strips === base.strips) return [];
    const seconds = clipSecondsOn(character, clipSeconds);
    const known = new Set(beforeGaps(old.strips, seconds));
    return beforeGaps(base.strips, seconds).filter((id) => !known.has(id));
  });
  return ids.length > 0 ? updateStrips(edited, ids, { clamp: true }) : edited;
}

/** The strips that are followed by a gap, except those that fade out into it. */
function beforeGaps(strips: readonly Strip[], clipSeconds: ClipSeconds): Id[] {
  const spans = layOut(strips, clipSeconds).filter(({ inside }) => !inside);
  return spans
    .filter(({ end, fadeOut }, i) => fadeOut === 0 && spans[i + 1]?.start > end + EPSILON_SECONDS)
    .map(({ strip }) => strip.id);
}
