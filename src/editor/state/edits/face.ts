import { addFaceStrip, faceSpanAt } from '../../../project/edits/face-strips';
import { findSpan } from '../../../project/edits/find';
import type { Added } from '../../../project/edits/layers';
import { editMorph, keyTimeAt } from '../../../project/edits/morphs';
import type { Project } from '../../../project/schema';
import type { Span } from '../../../project/spans';
import type { MorphCurve, MorphCurves } from '../../../rig/face/curves';
import { t } from '../../locale/language';
import { clipLengths } from '../clips';
import { type Editor, useContent, useDocument, useEditor, useView } from '../editor';
import { playheadFrame } from '../playhead';
import { contextOf } from '../selection';
import { usePausedTime } from '../time-unit';

/** The face strip that the face panel or the selection has open, as it is in `project`. */
export function openFaceSpan(editor: Editor, project: Project): Span | undefined {
  const { selection, characterIndex, ids } = contextOf(editor);
  const character = project.characters[characterIndex];
  const lengths = clipLengths(editor.content.getState().files, character.model);
  if (selection.kind === 'face')
    return faceSpanAt(character, lengths, playheadFrame(editor), selection.id);
  const span = ids.length === 1 ? findSpan(project, ids[0], lengths)?.span : undefined;
  return span?.strip.morphs && span;
}

/** `openFaceSpan` of the project that is shown. It waits for playback to stop. */
export function useOpenFaceSpan(): Span | undefined {
  useView((view) => view.selection);
  useContent((content) => content.files);
  usePausedTime();
  return openFaceSpan(
    useEditor(),
    useDocument((document) => document.project),
  );
}

export function addFaceAtPlayhead(editor: Editor, project: Project, morphs?: MorphCurves): Added {
  const place = {
    character: contextOf(editor).characterIndex,
    time: playheadFrame(editor),
    durationSeconds: editor.content.getState().motionSeconds,
    layerName: t`Face`,
  };
  return addFaceStrip(project, place, morphs);
}

/** Changes a morph of the open face strip, or of a new one. `seconds` is the playhead as a key's time. */
export function editOpenFace(
  editor: Editor,
  project: Project,
  name: string,
  change: (curve: MorphCurve, seconds: number) => MorphCurve | undefined,
): Project {
  const open = openFaceSpan(editor, project);
  const home = open ? project : addFaceAtPlayhead(editor, project).project;
  const span = open ?? openFaceSpan(editor, home);
  if (!span) return project;
  const seconds = keyTimeAt(span, playheadFrame(editor));
  return editMorph(home, span.strip.id, name, (curve) => change(curve, seconds));
}
