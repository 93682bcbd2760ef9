import { type Text, text } from '../../../base/text';
import { contactsOf } from '../../../bind/feet/contacts';
import { tidy } from '../../../project/edits/patch';
import { updateStrips } from '../../../project/edits/strips';
import type { Project, Strip } from '../../../project/schema';
import { layOut } from '../../../project/spans';
import { clipOfStrip } from '../../../runtime/summary';
import { isClosedCycle } from '../clips';
import type { CastMember } from '../content';
import { commitEdit, type Editor } from '../editor';
import { untilSettled } from '../jobs';
import { dismiss, notify } from '../notices';
import { contextOf } from '../selection';

interface Offer {
  what: Text;
  label: Text;
  edit(project: Project): Project;
}

/** A walk that ends this near the end of its path has arrived. */
const NEAR_METRES = 0.25;

/**
 * After an edit of the selected character's path, offers what would take the character to its end:
 * travel for cycles in place, and then more repeats. The offer stays until the next edit.
 */
export async function offerWalk(editor: Editor): Promise<void> {
  const { committed } = editor.document.getState();
  await untilSettled(editor);
  const member = editor.content.getState().cast[contextOf(editor).characterIndex];
  if (!member?.bound.character.path || editor.document.getState().committed !== committed) return;
  const offer = travelOffer(editor, member) ?? repeatOffer(editor, member);
  if (!offer) return;

  const { what, label, edit } = offer;
  const run = (): void => {
    if (commitEdit(editor, label, edit)) void offerWalk(editor);
  };
  const notice = notify(editor, what, { offer: { label, run } });
  const stop = editor.document.subscribe((now) => {
    if (now.committed === committed) return;
    stop();
    dismiss(editor, notice);
  });
}

function travelOffer(editor: Editor, { bound }: CastMember): Offer | undefined {
  const isInPlace = (strip: Strip): boolean => {
    const clip = strip.root === 'follow' && !strip.travel ? bound.clipOf(strip) : undefined;
    return Boolean(clip && contactsOf(bound.rig, clip)?.slip);
  };
  const { layers } = contextOf(editor).character;
  const ids = layers.flatMap(({ strips }) => strips.filter(isInPlace).map(({ id }) => id));
  if (ids.length === 0) return undefined;
  return {
    what: text`A cycle plays in place, so it does not move along the path.`,
    label: text`Travel from feet`,
    edit: (project) => updateStrips(project, ids, { travel: true }),
  };
}

function repeatOffer(editor: Editor, { evaluator }: CastMember): Offer | undefined {
  const { character, clipSeconds } = contextOf(editor);
  const last = layOut(character.layers.at(0)?.strips ?? [], clipSeconds).at(-1);
  const clip = last && clipOfStrip(editor.content.getState().files, character.model, last.strip);
  const { route, path } = evaluator.blender.root;
  if (!route || !last || !clip || !isClosedCycle(last, clip)) return undefined;
  const { strip, start, playEnd, cycleSeconds } = last;
  if (strip.loop < 1 || strip.link !== undefined) return undefined;

  const reached = path.at(playEnd).z;
  const perPass = reached - path.at(Math.max(start, playEnd - cycleSeconds)).z;
  const left = route.metres - reached;
  if (left < NEAR_METRES || perPass < NEAR_METRES) return undefined;
  const loop = tidy(Math.round(100 * (strip.loop + left / perPass)) / 100);
  return {
    what: text`The character stops before the end of its path.`,
    label: text`Repeat to the end`,
    edit: (project) => updateStrips(project, [strip.id], { loop }),
  };
}
