import type { PlannedStrip } from '../../blend/plan';
import { type Passes, passesOf } from '../../project/passes';
import type { Span } from '../../project/spans';
import type { ContentState } from './content';
import { type Editor, useContent } from './editor';
import { useCharacterIndex } from './selection';

/** The passes of one of the selected character's strips, as they play with any `sync`. */
export function playedPasses({ content, view }: Editor, span: Span): Passes {
  return passesOf(span, retimed(content.getState(), view.getState().character, span));
}

export function usePlayedPasses(span: Span): Passes {
  const index = useCharacterIndex();
  return passesOf(
    span,
    useContent((content) => retimed(content, index, span)),
  );
}

function retimed({ cast }: ContentState, index: number, { strip }: Span): PlannedStrip | undefined {
  return cast[index]?.evaluator.blender.retimed(String(strip.id));
}
