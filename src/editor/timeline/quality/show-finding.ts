import {
  describeFinding,
  FIX_LABELS,
  type Finding,
  type FixKind,
} from '../../../analyze/quality/finding';
import { limbRoot } from '../../../analyze/quality/parts';
import { RATE } from '../../../analyze/quality/recording';
import type { Text } from '../../../base/text';
import { findStrips } from '../../../project/edits/find';
import { releasePins } from '../../../project/edits/release-pins';
import { applyRemedy } from '../../../project/edits/remedy';
import { type StripSettings, updateStrips } from '../../../project/edits/strips';
import type { Id } from '../../../project/schema';
import { LIMB_ENDS } from '../../../rig/limbs';
import { addTravel, makeLoopAction } from '../../actions/join';
import { t } from '../../locale/language';
import type { Editor } from '../../state/editor';
import { commitAdvised, openSmartJoin } from '../../state/edits/join';
import { notify } from '../../state/notices';
import { seek } from '../../state/playhead';
import { contextOf, selectStrips } from '../../state/selection';

const FADE_SECONDS = 0.25;

/** The fixes that only change a strip setting. */
const SETTINGS: Partial<Record<FixKind, StripSettings>> = {
  fit: { fitBody: true },
  plant: { plantFeet: true },
  fadeIn: { fadeIn: FADE_SECONDS },
  fadeOut: { fadeOut: FADE_SECONDS },
  follow: { root: 'follow' },
  hold: { clamp: true },
  smooth: { smooth: 0.15 },
};

/** Goes to a finding, selects what causes it, and offers its fix. Returns the id of that notice. */
export function showFinding(editor: Editor, finding: Finding): number {
  const { fix, time } = finding;
  editor.transport.setState({ playing: false });
  seek(editor, time);
  const run = fix && fixerOf(editor, finding, fix);
  if (!fix || !run) return notify(editor, describeFinding(finding));
  return notify(editor, describeFinding(finding), { offer: { label: FIX_LABELS[fix.kind], run } });
}

/** Selects the strips of a fix, and gives the function that applies it, if it can be applied. */
function fixerOf(
  editor: Editor,
  finding: Finding,
  { kind, strips }: NonNullable<Finding['fix']>,
): (() => void) | undefined {
  const { characterIndex } = contextOf(editor);
  if (kind === 'release') return () => letGo(editor, characterIndex, finding);
  if (kind === 'pin' || kind === 'poseFix')
    return () => addRemedy(editor, FIX_LABELS[kind], characterIndex, finding);
  // A fired cue is not a strip that could be selected or trimmed.
  const ids = findStrips(editor.document.getState().committed, strips).map(({ strip }) => strip.id);
  if (ids.length > 0) selectStrips(editor, ids);
  if (kind === 'fit' || kind === 'plant') return () => applyFix(editor, kind, strips);
  return ids.length > 0 ? () => applyFix(editor, kind, ids) : undefined;
}

function applyFix(editor: Editor, kind: FixKind, ids: Id[]): void {
  const { committed, commit } = editor.document.getState();
  const settings = SETTINGS[kind];
  if (settings) return void commit(FIX_LABELS[kind], updateStrips(committed, ids, settings));
  selectStrips(editor, ids);
  if (kind === 'join') openSmartJoin(editor, ids[0]);
  else (kind === 'loop' ? makeLoopAction : addTravel).run(editor);
}

function letGo(editor: Editor, character: number, { part, start, end }: Finding): void {
  const { committed, commit } = editor.document.getState();
  const bone = LIMB_ENDS.find((each) => part && limbRoot(each) === limbRoot(part));
  if (!bone) return;
  // A finding stops with the timeline, where a pin with no end does not.
  const isLast = end + 1 / RATE > editor.content.getState().durationSeconds;
  const stretch = { bone, start, end: isLast ? Infinity : end };
  commit(FIX_LABELS.release, releasePins(committed, character, stretch));
}

function addRemedy(
  editor: Editor,
  label: Text,
  character: number,
  finding: Finding,
): Promise<void> {
  const { project } = contextOf(editor);
  const { durationSeconds } = editor.content.getState();
  return commitAdvised(
    editor,
    label,
    async (engine) => engine.adviseRemedy(project, character, finding),
    (advice) => {
      if (!('refusal' in advice))
        return applyRemedy(project, { character, durationSeconds, layerName: t`Pose fix` }, advice);
      notify(editor, advice.refusal, { tone: 'warning' });
      return project;
    },
  );
}
