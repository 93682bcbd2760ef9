import { type Text, text } from '../../../base/text';
import { EPSILON_SECONDS } from '../../../base/time';
import { findStrip } from '../../../project/edits/find';
import { isSame, tidy } from '../../../project/edits/patch';
import { updateStrips } from '../../../project/edits/strips';
import type { Character, Project, Strip } from '../../../project/schema';
import { countedEnd, layOut, type Span } from '../../../project/spans';
import { type ClipSummary, clipOfStrip } from '../../../runtime/summary';
import { clipLengths, type FileSummaries, isClosedCycle } from '../clips';
import type { Editor } from '../editor';
import { dismiss, notify } from '../notices';
import { contextOf, selectStrips } from '../selection';
import { stripStatus } from '../strip-status';
import { applyAdvice } from './join';

/** A cycle on the first layer that stops while a layer above plays on, and so freezes the legs. */
interface Stall {
  span: Span;
  /** The repeat that would last until that layer ends, or until the next strip takes over. */
  loop: number;
  /** Whether it loops seamlessly. A raw capture or a trimmed cycle does not. */
  isClosed: boolean;
}

/** Commits an edit that adds a strip, and repeats any base cycle that would stop beneath it. */
export function commitWithRepeats(editor: Editor, label: Text, edited: Project): boolean {
  const { committed, commit } = editor.document.getState();
  // A repeat that has been set is kept, and `offerRepeats` asks about it.
  const stalls = newStalls(editor, committed, edited).filter(
    ({ span, isClosed }) => isClosed && span.strip.loop === 1,
  );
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
 * Offers to repeat a base cycle when a strip above is moved or lengthened past it, or to make it a
 * loop first. The offer stays until the stall is gone. Returns the function that unsubscribes.
 */
export function offerRepeats(editor: Editor): () => void {
  let offered: { notice: number; strip: Strip } | undefined;
  return editor.document.subscribe((now, before) => {
    if (now.committed === before.committed) return;
    if (offered && !stallOf(editor, offered.strip)) {
      dismiss(editor, offered.notice);
      offered = undefined;
    }
    if (now.past.at(-1)?.project !== before.committed) return;
    // Skip a cycle that this edit changed, since the user chose its length.
    const stall = newStalls(editor, before.committed, now.committed).find(
      ({ span: { strip } }) => (findStrip(before.committed, strip.id)?.strip ?? strip) === strip,
    );
    if (!stall) return;
    if (offered) dismiss(editor, offered.notice);
    const { strip } = stall.span;
    const what = text`${nameOf(editor, stall)} stops while a layer above it plays on.`;
    const label = stall.isClosed ? text`Repeat it` : text`Make loop`;
    const offer = { label, run: () => repeat(editor, strip) };
    offered = { notice: notify(editor, what, { offer }), strip };
  });
}

function repeat(editor: Editor, strip: Strip): void {
  const { committed, commit } = editor.document.getState();
  const stall = stallOf(editor, strip);
  if (stall?.isClosed) commit(text`Repeat cycle`, repeated(committed, [stall]));
  else if (stall) {
    // Make loop keeps the strip's length, so lengthen it first.
    const lengthened = repeated(committed, [stall]);
    selectStrips(editor, [strip.id]);
    void applyAdvice(editor, text`Make loop`, (engine) => engine.adviseLoop(lengthened, strip.id));
  }
}

function stallOf(editor: Editor, strip: Strip): Stall | undefined {
  const stalls = stallsIn(editor, editor.document.getState().committed);
  return stalls.find(({ span }) => span.strip === strip);
}

function repeated(project: Project, stalls: readonly Stall[]): Project {
  return stalls.reduce(
    (now, { span, loop }) => updateStrips(now, [span.strip.id], { loop }),
    project,
  );
}

function nameOf(editor: Editor, { span }: Stall): string {
  const { model } = contextOf(editor).character;
  return stripStatus(span.strip, model, editor.content.getState().files).name;
}

/** The stalls that an edit has caused or lengthened. Splitting a stalled strip adds none. */
function newStalls(editor: Editor, before: Project, after: Project): Stall[] {
  const stalls = stallsIn(editor, after);
  const known = stalls.length > 0 ? stallsIn(editor, before) : [];
  return stalls.filter(({ span, loop }) => {
    const old = known.find((other) => other.span.strip.id === span.strip.id);
    return old ? loop > old.loop : !known.some((other) => isSame(other.span.playEnd, span.playEnd));
  });
}

/** The stalls of the selected character. */
function stallsIn(editor: Editor, { characters }: Project): Stall[] {
  const character = characters.at(contextOf(editor).characterIndex);
  return character ? findStalls(character, editor.content.getState().files) : [];
}

function findStalls({ layers, model }: Character, files: FileSummaries): Stall[] {
  if (layers.length < 2) return [];
  const [base, ...upper] = layers.map(({ strips }) => layOut(strips, clipLengths(files, model)));
  const above = upper.flat();
  return base.flatMap((span, i) => {
    const next = base.at(i + 1);
    const handover = next ? next.start + next.strip.fadeIn : Infinity;
    const hasGap = (next?.start ?? Infinity) > span.playEnd + EPSILON_SECONDS;
    const clip = clipOfStrip(files, model, span.strip);
    if (!hasGap || !clip || !canRepeat(span, clip)) return [];
    const end = above.reduce(
      (latest, over) => (over.start < handover ? Math.max(latest, countedEnd(over)) : latest),
      0,
    );
    const until = Math.min(end, handover);
    if (until < span.playEnd + EPSILON_SECONDS) return [];
    const loop = tidy((until - span.start) / span.cycleSeconds);
    return { span, loop, isClosed: isClosedCycle(span, clip) };
  });
}

function canRepeat({ strip, cycleSeconds, inside }: Span, clip: ClipSummary): boolean {
  // A linked strip keeps time with its song.
  if (inside || strip.link !== undefined || cycleSeconds < EPSILON_SECONDS) return false;
  // These modes start each pass from where the clip has it.
  if (clip.travels && (strip.root === 'authored' || strip.root === 'offset')) return false;
  return clip.isCycle || clip.keepsMoving || strip.seam > 0;
}
