import { type Text, text } from '../../base/text';
import { EPSILON_SECONDS } from '../../base/time';
import type { Id, Strip } from '../../project/schema';
import type { CastMember } from './content';
import type { Editor } from './editor';
import { contextOf } from './selection';
import type { Tool } from './view';

/** A strip that says where its character is, and so can be given a `place`. */
export interface PlacedStrip {
  strip: Strip;
  /** Whether it starts from wherever the character stands by then. */
  goesOn: boolean;
  start: number;
  end: number;
}

/** Undefined for a strip that does not place the root, such as a face or a gesture of the arms. */
export function placedStrip(member: CastMember | undefined, id: Id): PlacedStrip | undefined {
  const strip = member?.bound.character.layers
    .flatMap(({ strips }) => strips)
    .find((each) => each.id === id);
  const placers = member?.evaluator.blender.root.placers ?? [];
  const planned = placers.find((each) => each.id === id);
  if (!strip || !planned) return undefined;
  const { start, end } = planned;
  const isFirst = placers.every((other) => other.start > start - EPSILON_SECONDS);
  return { strip, goesOn: strip.root !== 'authored' && !isFirst, start, end };
}

/** The strip that the Move and Turn tools act on, in place of its character: the only one selected. */
export function stripToPlace(editor: Editor): PlacedStrip | undefined {
  const { ids, characterIndex } = contextOf(editor);
  return ids.length === 1
    ? placedStrip(editor.content.getState().cast[characterIndex], ids[0])
    : undefined;
}

/** Why the tool has nothing to show for that strip, if it has not. */
export function whyNotPlaced(
  { strip, goesOn, start, end }: PlacedStrip,
  tool: Tool,
  time: number,
): Text | undefined {
  if (tool === 'move' && goesOn && strip.root !== 'offset') {
    return text`It goes on from where the character stands, so it can only be turned.`;
  }
  return time < start - EPSILON_SECONDS || time > end + EPSILON_SECONDS
    ? text`Put the playhead inside the strip to place it.`
    : undefined;
}
