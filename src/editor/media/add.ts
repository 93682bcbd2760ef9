import { text } from '../../core/text';
import { EPSILON_SECONDS } from '../../core/time';
import { addMediaStrip } from '../../project/edits/media';
import { tidy } from '../../project/edits/patch';
import { updateStrips } from '../../project/edits/strips';
import { endOf, type MediaFiles, mediaEnd, type StripLane } from '../../project/media';
import type { Project } from '../../project/schema';
import { countedEnd, layOut, type Span } from '../../project/spans';
import type { Action } from '../actions/action';
import type { Editor } from '../state/editor';
import { notify } from '../state/notices';
import { subjectOf } from '../timeline/selection';
import { commitMedia } from './selection';
import { isUnderCamera, UNDER_CAMERA } from './under-camera';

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

/** Puts a file of the library on the timeline. */
export function addToLane(lane: StripLane, file: string): Action {
  return {
    id: `library.${lane}`,
    label:
      lane === 'sounds'
        ? text`Add the sound to the timeline`
        : text`Add the camera to the timeline`,
    menu: 'library',
    run(editor) {
      const { project, character, clipSeconds } = subjectOf(editor);
      const dances = layOut(character.layers.at(0)?.strips ?? [], clipSeconds);
      const start = freeStart(project, lane, dances, editor.content.getState());
      const isAdded = commitMedia(editor, text`Add strip`, () =>
        addMediaStrip(project, lane, { file, start }),
      );
      if (isAdded && lane === 'cameras') welcomeCamera(editor);
    },
  };
}

/** Looks through a new camera, and offers to put back the strips that would walk out of its picture. */
export function welcomeCamera(editor: Editor, justRead: MediaFiles['files'] = {}): void {
  editor.preferences.setState({ lookThroughCameras: true });
  const { project, character, clipSeconds } = subjectOf(editor);
  const files = { ...editor.content.getState().files, ...justRead };
  const adrift = layOut(character.layers.at(0)?.strips ?? [], clipSeconds)
    .filter((span) => span.strip.root !== 'authored')
    .filter((span) => isUnderCamera(project, files, span.start, countedEnd(span)))
    .map(({ strip }) => strip.id);
  if (adrift.length === 0) return;
  const run = (): void => {
    const { committed, commit } = editor.document.getState();
    commit(text`Change root`, updateStrips(committed, adrift, UNDER_CAMERA));
  };
  const what = text`A camera aims at places on the stage, and some strips under it move the character elsewhere.`;
  notify(editor, what, { offer: { label: text`Keep them where authored`, run } });
}
