import { baseName } from '../../../base/paths';
import { text } from '../../../base/text';
import { findSpan } from '../../../project/edits/find';
import { fitToBeat } from '../../../project/edits/fit-beat';
import { setSongGrid } from '../../../project/edits/song-grid';
import { endOf } from '../../../project/media';
import type { Id } from '../../../project/schema';
import { isLoop } from '../../../project/spans';
import { formatNumber } from '../../locale/numbers';
import type { Editor } from '../editor';
import { notify, reportFailure } from '../notices';
import { contextOf, selectStrips } from '../selection';
import { commitMedia } from './add-media';
import { commitAdvised } from './join';
import { withGapsHeld } from './retime';

/** The tempo of a longer sound is found from this much of it. */
const LONGEST_SECONDS = 600;

/** Finds the tempo of the part of a sound that plays, and offers it as the beat grid. */
export async function offerTempo(
  editor: Editor,
  index: number,
  onTaken?: () => void,
): Promise<void> {
  const strip = contextOf(editor).project.sounds[index];
  const content = editor.content.getState();
  const [sound, file] = [content.sounds[strip.file], baseName(strip.file)];
  if (!sound)
    return void notify(editor, text`The sound has not been read.`, { file, tone: 'warning' });
  const { samplesPerSecond } = sound;
  const { speed = 1 } = strip;
  const seconds = Math.min(
    (endOf(content, 'sounds', strip) - strip.start) * speed,
    LONGEST_SECONDS,
  );
  const [from, to] = [strip.in, strip.in + seconds].map((at) => Math.round(at * samplesPerSecond));
  try {
    const found = await editor.worker.run(text`Listening for the beat…`, (engine) =>
      engine.findTempo({
        samplesPerSecond,
        channels: sound.channels.map((all) => all.slice(from, to)),
      }),
    );
    if (!found) {
      const what = text`No steady beat was found. Add a beat grid, and type its tempo.`;
      return void notify(editor, what, { file, tone: 'warning' });
    }
    const tempo = { ...found, firstBeatSeconds: strip.in + found.firstBeatSeconds };
    const run = (): void => {
      const { project } = contextOf(editor);
      if (project.sounds[index]?.file !== strip.file) return;
      if (commitMedia(editor, text`Add beat grid`, () => setSongGrid(project, index, tempo)))
        onTaken?.();
    };
    const [bpm, first] = [found.bpm * speed, strip.start + found.firstBeatSeconds / speed];
    const what = text`The tempo is ${formatNumber(bpm, 2)} BPM, and the first beat is at ${formatNumber(first, 2)} s.`;
    notify(editor, what, { file, offer: { label: text`Use as the beat grid`, run } });
  } catch (error) {
    reportFailure(editor, error);
  }
}

/** Fits each selected strip, as one undo step. With no beat grid, it first offers that of their song. */
export async function fitSelectionToBeat(editor: Editor): Promise<void> {
  const { project, ids, clipSeconds } = contextOf(editor);
  const content = editor.content.getState();
  const spans = ids.flatMap((id) => findSpan(project, id, clipSeconds)?.span ?? []);
  if (spans.length === 0) return;
  if (!project.markers.some(({ bpm }) => bpm)) {
    const song = project.sounds.findIndex(
      (sound) => sound.start < spans[0].playEnd && endOf(content, 'sounds', sound) > spans[0].start,
    );
    if (song < 0) return void notify(editor, text`Add a song or a beat grid first.`);
    return offerTempo(editor, song, () => {
      selectStrips(editor, ids);
      void fitSelectionToBeat(editor);
    });
  }

  const ranges = spans.map((span) => {
    const isCycle = isLoop(span.strip);
    return { from: span.in, to: span.out, reverse: span.strip.reverse, isCycle };
  });
  const pieces: Id[] = [];
  let [pinned, all] = [0, 0];
  await commitAdvised(
    editor,
    text`Fit to the beat`,
    (engine) => Promise.all(ids.map((id, i) => engine.findAccents(project, id, ranges[i]))),
    (accents) => {
      let next = project;
      for (const [i, played] of accents.entries()) {
        const fit = fitToBeat(next, ids[i], { played, isCycle: ranges[i].isCycle }, clipSeconds);
        if ('refusal' in fit) notify(editor, fit.refusal, { tone: 'warning' });
        else {
          [next, pinned, all] = [fit.project, pinned + fit.pinned, all + played.length];
          pieces.push(...fit.ids);
        }
      }
      return withGapsHeld(editor, next);
    },
  );
  if (pinned === 0) return;
  selectStrips(editor, pieces);
  notify(editor, text`Steps and accents on a beat: ${pinned} of ${all}.`);
}
