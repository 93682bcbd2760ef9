import { text } from '../../../base/text';
import { EPSILON_SECONDS } from '../../../base/time';
import { findSpan, findStrip } from '../../../project/edits/find';
import { type Added, addLayer } from '../../../project/edits/layers';
import { tidy } from '../../../project/edits/patch';
import { addStrip, removeStrips, updateStrips } from '../../../project/edits/strips';
import type { Id, Project, Strip } from '../../../project/schema';
import { countedEnd, layOut, type Span } from '../../../project/spans';
import { stripDefaults } from '../../../runtime/strip-defaults';
import { clipOfStrip, type FileSummary, findClip } from '../../../runtime/summary';
import { t } from '../../locale/language';
import { clipLengths, type FileSummaries } from '../clips';
import type { Editor } from '../editor';
import { notify, notifyNoRoom } from '../notices';
import { contextOf, selectStrips } from '../selection';
import { nearestFrame } from '../time-unit';
import type { ClipName } from '../view';
import { openSmartJoin } from './join';
import { offerMask } from './offer-mask';
import { commitWithRepeats } from './repeat-cycles';
import { underCamera } from './under-camera';

/** Without `start`, the clip goes after the layer's last strip. */
export interface ClipPlacement {
  layer: Id;
  start?: number;
  /** The start is fixed, as when it must match a song, so it fades in instead of moving earlier. */
  isExact?: boolean;
}

const WINDOW_SECONDS = 0.3;
/** Clip libraries store a pose as a few frames. */
const LONGEST_POSE_SECONDS = 0.25;

/** Adds a strip as one undo step and selects it. By default it goes on the selected layer. */
export function addClip(editor: Editor, name: ClipName, place?: ClipPlacement): void {
  const { project, characterIndex, layer } = contextOf(editor);
  const { files } = editor.content.getState();
  const target = layer?.id ?? editor.timeline.getState().targetLayer;
  const where = place ?? (target === undefined ? undefined : { layer: target });
  const cleared = place ? project : withoutAutoPlaced(editor);
  const added = placeClip(cleared, characterIndex, files, name, where);
  commitStrip(editor, added);
  if (cleared !== project) editor.transport.setState({ time: 0 });
}

/** Removes an unedited, automatically placed clip, so that the user's first pick replaces it. */
function withoutAutoPlaced(editor: Editor): Project {
  const { project, character } = contextOf(editor);
  const { autoPlaced } = editor.timeline.getState();
  const isUntouched = character.layers.length === 1 && character.layers[0].strips === autoPlaced;
  return isUntouched ? removeStrips(project, [autoPlaced[0].id]) : project;
}

/** Commits and selects a new strip. If it blends from one gait into another, offers to match their steps. */
export function commitStrip(editor: Editor, { project, id }: Added): void {
  const label = text`Add strip`;
  if (!findStrip(project, id)) {
    notifyNoRoom(editor, label);
    return;
  }
  if (!commitWithRepeats(editor, label, project)) return;
  selectStrips(editor, [id]);
  offerMask(editor);
  const { character, clipSeconds } = contextOf(editor);
  const span = findSpan(project, id, clipSeconds)?.span;
  const { files } = editor.content.getState();
  const travels = ({ strip }: Span): boolean =>
    strip.travel || Boolean(clipOfStrip(files, character.model, strip)?.travels);
  if (!span?.from || !travels(span) || !travels(span.from)) return;
  const offer = { label: text`Smart join…`, run: () => openSmartJoin(editor, id) };
  notify(editor, text`The strips now blend. Their steps can be matched too.`, { offer });
}

/**
 * Adds a strip with the settings that suit its clip and its place, by default at the end of the
 * first layer. Against the end of another strip, it is moved back to make a short blend window.
 * If it needs a layer and the project has no room for one, nothing is added.
 */
export function placeClip(
  project: Project,
  characterIndex: number,
  files: FileSummaries,
  name: ClipName,
  place?: ClipPlacement,
): Added {
  const { layers, model } = project.characters[characterIndex];
  if (layers.length === 0) {
    const base = addLayer(project, characterIndex, { name: t`Base` });
    if (base.project === project) return base;
    return placeClip(base.project, characterIndex, files, name, place);
  }
  const layer = layers.find(({ id }) => id === place?.layer) ?? layers[0];
  const isBase = layer === layers[0];
  const file: FileSummary | undefined = files[name.file];
  const clip = file && findClip(file, name.clip);
  const seconds = clip ? clip.durationSeconds - clip.calibrationSeconds : 1;

  const spans = layOut(layer.strips, clipLengths(files, model)).filter(({ inside }) => !inside);
  const wanted = Math.max(0, place?.start ?? Math.max(0, ...spans.map(countedEnd)));
  const before = spans.findLast(({ start }) => start < wanted - EPSILON_SECONDS);
  const after = spans.find(({ start }) => start > wanted + EPSILON_SECONDS);
  const entry = entryAfter(before, wanted, seconds, project.fps, { isBase, ...place });
  const end = entry.start + seconds;
  const isCovered = spans.some(
    (span) => span.start <= end && span.playEnd > end && span.strip.loop > 0,
  );
  const followsAnother = layers.some(({ strips }) =>
    strips.some(({ start }) => start < entry.start),
  );
  const holds = isBase || clip?.isPose || seconds <= LONGEST_POSE_SECONDS;

  const added = addStrip(project, layer.id, {
    ...name,
    ...(file && clip && stripDefaults(file, clip, { isOverlay: !isBase, followsAnother })),
    ...underCamera(project, project.characters[characterIndex], files, { start: entry.start, end }),
    ...entry,
    clamp: holds && !isCovered && (!after || after.start > end + EPSILON_SECONDS),
  });
  // Nothing lies beneath the first layer, so a gap there would flash the rest pose.
  if (!isBase || !before || before.end >= entry.start - EPSILON_SECONDS) return added;
  return { ...added, project: updateStrips(added.project, [before.strip.id], { clamp: true }) };
}

/** The start, fade and blend with which a strip of `seconds` follows the one before it. */
function entryAfter(
  before: Span | undefined,
  wanted: number,
  seconds: number,
  fps: number,
  { isBase, isExact }: { isBase: boolean; isExact?: boolean },
): Pick<Strip, 'start' | 'fadeIn' | 'blend'> {
  const plain = { start: tidy(wanted), fadeIn: 0, blend: 'linear' } as const;
  if (!before) return plain;
  const longest = Math.min(WINDOW_SECONDS, seconds / 3, (countedEnd(before) - before.start) / 3);
  const window = Math.floor((longest + EPSILON_SECONDS) * fps) / fps;
  const fading = { ...plain, fadeIn: tidy(window), blend: 'ease' } as const;
  if (before.strip.loop < 0) return fading;
  if (Math.abs(wanted - before.playEnd) < 1 / fps - EPSILON_SECONDS) {
    if (isExact) return fading;
    const start = nearestFrame(before.playEnd - window, fps);
    return window > 0 ? { ...plain, start: tidy(start), blend: 'ease' } : plain;
  }
  return wanted > before.playEnd && (isBase || before.strip.clamp) ? fading : plain;
}
