import {
  describeFinding,
  FIX_LABELS,
  type Finding,
  type FixKind,
} from '../../../analyze/quality/finding';
import { findStrips } from '../../../project/edits/find';
import { type StripSettings, updateStrips } from '../../../project/edits/strips';
import type { Id } from '../../../project/schema';
import { addTravel, makeLoopAction } from '../../actions/join';
import type { Editor } from '../../state/editor';
import { openSmartJoin } from '../../state/edits/join';
import { notify } from '../../state/notices';
import { seek } from '../../state/playhead';
import { selectStrips } from '../../state/selection';

const FADE_SECONDS = 0.25;

/** The fixes that only change a strip setting. */
const SETTINGS: Partial<Record<FixKind, StripSettings>> = {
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
  // A fired cue is not a strip that could be selected or trimmed.
  const sources = (fix?.strips ?? []).filter((source) => /^\d+$/.test(source)).map(Number);
  const ids = findStrips(editor.document.getState().committed, sources).map(
    ({ strip }) => strip.id,
  );
  if (!fix || ids.length === 0) return notify(editor, describeFinding(finding));
  selectStrips(editor, ids);
  const offer = { label: FIX_LABELS[fix.kind], run: () => applyFix(editor, fix.kind, ids) };
  return notify(editor, describeFinding(finding), { offer });
}

function applyFix(editor: Editor, kind: FixKind, ids: Id[]): void {
  const { committed, commit } = editor.document.getState();
  const settings = SETTINGS[kind];
  selectStrips(editor, ids);
  if (settings) commit(FIX_LABELS[kind], updateStrips(committed, ids, settings));
  else if (kind === 'join') openSmartJoin(editor, ids[0]);
  else (kind === 'loop' ? makeLoopAction : addTravel).run(editor);
}
