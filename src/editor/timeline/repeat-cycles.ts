import { type Text, text } from '../../core/text';
import { EPSILON_SECONDS } from '../../core/time';
import { tidy } from '../../project/edits/patch';
import { updateStrips } from '../../project/edits/strips';
import type { Character, Id, Project } from '../../project/schema';
import { countedEnd, layOut, type Span } from '../../project/spans';
import { clipOfStrip } from '../../runtime/summary';
import type { Editor } from '../state/editor';
import { dismiss, notify } from '../state/notices';
import { clipLengths, type Files } from './clips';
import { subjectOf } from './selection';
import { stripStatus } from './strip-status';

/** A cycle on the first layer that stops while a layer above plays on, and so freezes the legs. */
interface Stall {
  span: Span;
  /** The repeat that would last until that layer ends, or until the next strip takes over. */
  loop: number;
}

/** Commits an edit that adds a strip, with the cycles that it would leave frozen made to repeat. */
export function commitWithRepeats(editor: Editor, label: Text, edited: Project): boolean {
  const { committed, commit } = editor.document.getState();
  // A repeat that has been set is kept, and `offerRepeats` asks about it.
  const stalls = newStalls(editor, committed, edited).filter(({ span }) => span.strip.loop === 1);
  if (!commit(label, repeated(edited, stalls))) return false;
  for (const stall of stalls) {
    notify(
      editor,
      text`${nameOf(editor, stall)} now repeats for as long as the layers above it play.`,
    );
  }
  return true;
}

/**
 * Offers the same when a strip above is moved or lengthened past a cycle, until the next edit.
 * Returns the function that stops watching.
 */
export function offerRepeats(editor: Editor): () => void {
  let notice: number | undefined;
  return editor.document.subscribe((now, before) => {
    if (now.committed === before.committed) return;
    if (notice !== undefined) dismiss(editor, notice);
    if (now.past.at(-1)?.project !== before.committed) return;
    // A cycle that the edit itself changed is as the user wants it.
    const base = before.committed.characters[subjectOf(editor).characterIndex]?.layers.at(0);
    const stalls = newStalls(editor, before.committed, now.committed).filter(({ span }) =>
      base?.strips.includes(span.strip),
    );
    if (stalls.length === 0) return;
    const run = (): void => void now.commit(text`Repeat cycle`, repeated(now.committed, stalls));
    const what = text`${nameOf(editor, stalls[0])} stops while a layer above it plays on.`;
    notice = notify(editor, what, { offer: { label: text`Repeat it`, run } });
  });
}

function repeated(project: Project, stalls: readonly Stall[]): Project {
  return stalls.reduce(
    (now, { span, loop }) => updateStrips(now, [span.strip.id], { loop }),
    project,
  );
}

function nameOf(editor: Editor, { span }: Stall): string {
  const { model } = subjectOf(editor).character;
  return stripStatus(span.strip, model, editor.content.getState().files, undefined).name;
}

/** The stalls of the shown character that an edit has caused or lengthened. */
function newStalls(editor: Editor, before: Project, after: Project): Stall[] {
  const { characterIndex } = subjectOf(editor);
  const { files } = editor.content.getState();
  const stallsIn = ({ characters }: Project): Stall[] =>
    characters[characterIndex] ? findStalls(characters[characterIndex], files) : [];
  const stalls = stallsIn(after);
  if (stalls.length === 0) return stalls;
  const known = new Map<Id, number>(
    stallsIn(before).map(({ span, loop }) => [span.strip.id, loop]),
  );
  return stalls.filter(({ span, loop }) => loop > (known.get(span.strip.id) ?? 0));
}

function findStalls({ layers, model }: Character, files: Files): Stall[] {
  if (layers.length < 2) return [];
  const [base, ...upper] = layers.map(({ strips }) => layOut(strips, clipLengths(files, model)));
  const above = upper.flat();
  return base.flatMap((span, i) => {
    const next = base.at(i + 1);
    const handover = next ? next.start + next.strip.fadeIn : Infinity;
    const hasGap = (next?.start ?? Infinity) > span.playEnd + EPSILON_SECONDS;
    if (!hasGap || !canRepeat(span, model, files)) return [];
    const end = above.reduce(
      (latest, over) => (over.start < handover ? Math.max(latest, countedEnd(over)) : latest),
      0,
    );
    const until = Math.min(end, handover);
    if (until < span.playEnd + EPSILON_SECONDS) return [];
    return { span, loop: tidy((until - span.start) / span.cycleSeconds) };
  });
}

function canRepeat(
  { strip, cycleSeconds, inside, in: from }: Span,
  model: string,
  files: Files,
): boolean {
  const clip = clipOfStrip(files, model, strip);
  // A linked strip keeps time with its song.
  if (!clip || inside || strip.link !== undefined || cycleSeconds < EPSILON_SECONDS) return false;
  // These modes start each pass from where the clip has it.
  if (clip.travels && (strip.root === 'authored' || strip.root === 'offset')) return false;
  const isWhole = from <= clip.calibrationSeconds + EPSILON_SECONDS && strip.out === undefined;
  return (clip.isCycle && isWhole) || strip.seam > 0;
}
