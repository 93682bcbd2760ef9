import { EPSILON_SECONDS } from '../../base/time';
import { updateStrips } from '../../project/edits/strips';
import type { Character, Project } from '../../project/schema';
import { layOut, type Span } from '../../project/spans';
import type { BoundCharacter } from '../../runtime/live';
import { clipOfStrip } from '../../runtime/summary';
import { clipLengths, type FileSummaries, isClosedCycle } from './clips';

/** Live play runs past the end of the timeline, where a character's idle would otherwise freeze. */

/** The strip that ends the first layer, if it is a whole cycle that stops and does not fade out. */
function idleOf({ layers, model }: Character, files: FileSummaries): Span | undefined {
  const spans = layOut(layers.at(0)?.strips ?? [], clipLengths(files, model));
  const last = spans.findLast(({ inside }) => !inside);
  const clip = last && clipOfStrip(files, model, last.strip);
  if (!last || !clip || last.strip.loop < 0 || last.fadeOut > 0 || last.cycleSeconds <= 0)
    return undefined;
  return isClosedCycle(last, clip) ? last : undefined;
}

/** A character as live mode plays it, with its idle endless. */
export function withEndlessIdle(bound: BoundCharacter, files: FileSummaries): BoundCharacter {
  const { character, clipOf } = bound;
  const idle = idleOf(character, files)?.strip;
  if (!idle) return bound;
  const [base, ...above] = character.layers;
  const endless = { ...idle, loop: -1 };
  const strips = base.strips.map((strip) => (strip === idle ? endless : strip));
  return {
    ...bound,
    character: { ...character, layers: [{ ...base, strips }, ...above] },
    clipOf: (strip) => clipOf(strip === endless ? idle : strip),
  };
}

/** Repeats each character's idle up to `seconds`, so that a recording plays back as it did live. */
export function repeatIdles(project: Project, files: FileSummaries, seconds: number): Project {
  return project.characters.reduce((next, character) => {
    const idle = idleOf(character, files);
    if (!idle || idle.playEnd >= seconds - EPSILON_SECONDS) return next;
    const loop = Math.ceil((seconds - idle.start - EPSILON_SECONDS) / idle.cycleSeconds);
    return updateStrips(next, [idle.strip.id], { loop });
  }, project);
}
