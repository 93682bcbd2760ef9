import { type Text, text } from '../../../base/text';
import { EPSILON_SECONDS } from '../../../base/time';
import {
  type AddedMedia,
  addMediaStrip,
  trimMedia,
  updateMedia,
} from '../../../project/edits/media';
import { tidy } from '../../../project/edits/patch';
import { updateStrips } from '../../../project/edits/strips';
import {
  endOf,
  type MediaFiles,
  type MediaStrip,
  mediaEnd,
  type StripLane,
} from '../../../project/media';
import type { Project } from '../../../project/schema';
import { countedEnd, layOut, type Span } from '../../../project/spans';
import type { Editor } from '../editor';
import { notify, reportFailure } from '../notices';
import { contextOf, selectMedia } from '../selection';
import { underCamera } from './under-camera';

const CROSSFADE_SECONDS = 0.3;

/** Where a new sound or camera goes: with the first dance that has none, or else after the last. */
export function freeStart(
  project: Project,
  lane: StripLane,
  dances: readonly Span[],
  read: MediaFiles,
): number {
  if (project[lane].length === 0) return dances.at(0)?.start ?? 0;
  const bare = dances.find((span) => {
    const middle = (span.start + countedEnd(span)) / 2;
    return !project[lane].some((s) => s.start <= middle && middle <= endOf(read, lane, s));
  });
  return bare && bare.start > Math.min(...project[lane].map((s) => s.start)) + EPSILON_SECONDS
    ? bare.start
    : tidy(mediaEnd(project, read, [lane]));
}

/**
 * Adds a song or a camera without long overlaps: the earlier strip is trimmed where it starts, and
 * it is trimmed where the next starts.
 */
export function addInTurn(
  before: Project,
  lane: StripLane,
  settings: Partial<MediaStrip> & { file: string; start: number },
  read: MediaFiles,
): AddedMedia {
  const { project, ref } = addMediaStrip(before, lane, settings);
  const settled = before[lane].reduce((now, { start }, index) => {
    if (Math.abs(start - settings.start) < EPSILON_SECONDS) return now;
    const [from, to] = start < settings.start ? [index, ref.index] : [ref.index, index];
    return handOver(now, lane, from, to, read);
  }, project);
  return { project: settled, ref };
}

/** Ends the strip at index `from` as the one at `to` begins. Songs are crossfaded. */
function handOver(
  project: Project,
  lane: StripLane,
  from: number,
  to: number,
  read: MediaFiles,
): Project {
  const { start } = project[lane][to];
  const fade = tidy(Math.min(endOf(read, lane, project[lane][from]) - start, CROSSFADE_SECONDS));
  if (fade < EPSILON_SECONDS) return project;
  const cut = trimMedia(project, { lane, index: from }, 'end', start + fade, read);
  if (lane === 'cameras') return cut;
  const fadeOut = Math.max(fade, cut.sounds[from].fadeOut);
  const fadeIn = Math.max(fade, cut.sounds[to].fadeIn);
  const faded = updateMedia(cut, { lane, index: from }, { fadeOut });
  return updateMedia(faded, { lane, index: to }, { fadeIn });
}

/** Turns on the camera view, and offers to put strips under it at their authored positions. */
export function activateCamera(editor: Editor, justRead: MediaFiles['files'] = {}): void {
  editor.preferences.setState({ lookThroughCameras: true });
  const { project, character, clipSeconds } = contextOf(editor);
  const files = { ...editor.content.getState().files, ...justRead };
  const displaced = layOut(character.layers.at(0)?.strips ?? [], clipSeconds)
    .filter((span) => span.strip.root !== 'authored')
    .flatMap((span) => {
      const settings = underCamera(project, character, files, {
        start: span.start,
        end: countedEnd(span),
      });
      return settings ? { id: span.strip.id, settings } : [];
    });
  if (displaced.length === 0) return;
  const run = (): void => {
    const { committed, commit } = editor.document.getState();
    commit(
      text`Change root`,
      displaced.reduce((now, { id, settings }) => updateStrips(now, [id], settings), committed),
    );
  };
  const what = text`A camera aims at places on the stage, and some strips under it move the character elsewhere.`;
  notify(editor, what, { offer: { label: text`Keep them where authored`, run } });
}

/** Makes one undo step of an edit that adds a sound, a camera or a marker, and selects that. */
export function commitMedia(editor: Editor, label: Text, add: () => AddedMedia): boolean {
  try {
    const { project, ref } = add();
    const isTaken = editor.document.getState().commit(label, project);
    if (isTaken) selectMedia(editor, ref);
    return isTaken;
  } catch (error) {
    // The strip would start after the timeline's limit.
    reportFailure(editor, error);
    return false;
  }
}
