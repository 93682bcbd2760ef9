import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyJoin } from '../../project/edits/apply-join';
import { moveLinked } from '../../project/edits/links';
import { updateMedia } from '../../project/edits/media';
import { moveStrips, updateStrips } from '../../project/edits/strips';
import { setSpeed, slip, stretchStart, type TimeEdit, trimEnd } from '../../project/edits/trim';
import { setJoinTime } from '../../project/edits/window';
import { mediaRefs, STRIP_LANES } from '../../project/media';
import { restoreProject } from '../../project/restore';
import { saveProject } from '../../project/save';
import type { Project } from '../../project/schema';
import { spanAlone } from '../../project/spans';
import { clipOfStrip } from '../../runtime/summary';
import type { HeadlessEditor } from '../../testing/editor';
import { act, allStrips, change, MODEL, openMedley } from '../../testing/medley';
import { selectedJoin, smartJoinAction } from '../actions/join';
import { setLoop } from '../inspector/strip-settings';
import { removeFile, renameClip } from '../state/edits/files';
import {
  lengthsOf,
  retimed,
  setEndless,
  setReversed,
  syncLinkedToMedia,
  withLinks,
} from '../state/edits/retime';
import { contextOf, selectedMedia, selectMedia, selectStrips } from '../state/selection';

/** One thing that a user does. `n` picks from a list, and `share` is from 0 to 1. */
type Step = (editor: HeadlessEditor, n: number, share: number) => void | Promise<void>;

const ACTION_IDS = [
  ...['cut', 'copy', 'paste', 'paste', 'duplicate', 'delete', 'rippleDelete'].map(
    (id) => `strip.${id}`,
  ),
  ...['trimStart', 'trimEnd', 'stretch', 'earlier', 'later'].map((id) => `strip.${id}`),
  ...['slipEarlier', 'slipLater', 'raise', 'lower'].map((id) => `strip.${id}`),
  ...['add', 'duplicate', 'delete', 'raise', 'lower'].map((id) => `layer.${id}`),
  ...['link.remove', 'link.delete', 'select.all', 'select.none', 'select.next', 'select.above'],
  ...['timeline.ripple', 'history.undo', 'history.redo'],
];

const nth = <T>(list: readonly T[], n: number): T | undefined => list[n % list.length];

/** A field of the inspector, or a drag, whose value is worked out from the selected strip. */
function field(
  edit: TimeEdit,
  value: (share: number, strip: { in: number; out: number }) => number,
): Step {
  return (editor, _, share) => {
    const { project, ids, clipSeconds } = contextOf(editor);
    const strip = allStrips(project).find(({ id }) => id === ids[0]);
    if (!strip) return;
    const to = value(share, spanAlone(strip, clipSeconds(strip)));
    change(editor, () => retimed(editor, [strip.id], edit, to));
  };
}

const STEPS: Record<string, Step> = {
  ...Object.fromEntries(ACTION_IDS.map((id): [string, Step] => [id, (editor) => act(editor, id)])),
  split(editor) {
    // The later passes of a loop are rightly a whole pass further on than their song.
    if (allStrips(editor.project()).every(({ loop }) => loop === 1)) act(editor, 'strip.split');
  },
  speed: field(setSpeed, (share) => 0.5 + 2 * share),
  in: field(
    (project, id, from) => updateStrips(project, [id], { in: from }),
    (share, { out }) => 0.9 * share * out,
  ),
  repeat: field(setLoop, (share) => 0.5 + 2 * share),
  end: field(trimEnd, (share) => 12 * share),
  slip: field(slip, (share) => 2 * share - 1),
  stretchStart: field(stretchStart, (share) => 8 * share),
  endless: (editor, n) => setEndless(editor, contextOf(editor).ids, n % 2 === 0),
  reverse: (editor, n) => setReversed(editor, contextOf(editor).ids, n % 2 === 0),
  drag(editor, n, share) {
    const [ref, seconds] = [selectedMedia(editor), 8 * share - 4];
    change(editor, (project) =>
      ref
        ? moveLinked(project, { media: [ref] }, seconds)
        : moveStrips(project, contextOf(editor).ids, seconds, (n % 3) - 1),
    );
  },
  windowTime(editor, n, share) {
    const { project, ids, clipSeconds } = contextOf(editor);
    const which = (['aStart', 'aEnd', 'bStart', 'bEnd'] as const)[n % 4];
    const trim = withLinks(editor, trimEnd);
    change(editor, () => setJoinTime(project, ids[0], which, 10 * share, clipSeconds, trim));
  },
  mediaField(editor, n, share) {
    const ref = nth(mediaRefs(editor.project(), STRIP_LANES), n);
    if (!ref) return;
    const { out = 3 } = editor.project()[ref.lane][ref.index];
    const changes = n % 2 === 0 ? { in: 0.9 * share * out } : { speed: 0.5 + share };
    change(editor, (project) =>
      syncLinkedToMedia(editor, project, updateMedia(project, ref, changes), ref),
    );
  },
  async smartJoinAction(editor, n) {
    const id = selectedJoin(editor);
    if (id === undefined) return;
    const found = await editor.worker.run(smartJoinAction.label, (engine) =>
      engine.adviseJoin(editor.project(), id),
    );
    const option = 'options' in found ? nth(found.options, n) : undefined;
    if (option) change(editor, (project) => applyJoin(project, option, lengthsOf(editor)));
  },
  rename(editor, n) {
    const file = editor.content.getState().files[allStrips(editor.project()).at(0)?.file ?? ''];
    const name = ['Verse', 'Chorus', ''][n % 3];
    if (file) change(editor, (project) => renameClip(project, file, file.clips[0], name));
  },
  removeFile: (editor, n) =>
    change(editor, (project) => removeFile(project, n % 2 ? 'a.vmd' : 'b.wav')),
};

/** A user mostly selects something and moves the playhead before acting. */
function prepare(editor: HeadlessEditor, n: number, frame: number): void {
  const project = editor.project();
  const [strip, ref] = [nth(allStrips(project), n), nth(mediaRefs(project, STRIP_LANES), n)];
  if (n % 7 < 4 && strip) selectStrips(editor, [strip.id]);
  else if (n % 7 === 4 && ref) selectMedia(editor, ref);
  editor.transport.setState({ time: frame / 30 });
}

/** How far each file is into itself when its set's dance begins, as the medley opens. */
const LEADS: Record<string, number> = { 'b-face.vmd': -0.5, 'b.wav': 1 };

function expectInStep(project: Project): void {
  const linked = [...allStrips(project), ...project.cameras, ...project.sounds].filter(
    ({ link }) => link !== undefined,
  );
  const firsts = new Map<unknown, { begins: number; speed: number }>();
  for (const { link, file = '', start, in: from = 0, speed = 1 } of linked) {
    const begins = start + ((LEADS[file] ?? 0) - from) / speed;
    const first = firsts.get(link) ?? { begins, speed };
    firsts.set(link, first);
    expect(speed / first.speed, `the speed of ${file}`).toBeCloseTo(1, 6);
    expect((begins - first.begins) * speed, `the offset of ${file}`).toBeCloseTo(0, 4);
  }
}

test('any edits keep links in step and clips found, and can all be undone', {
  timeout: 600_000,
}, async () => {
  const editor = await openMedley();
  const named = (project: Project): Project =>
    allStrips(project).reduce(
      (now, { id, file = '' }) =>
        updateStrips(now, [id], { clip: editor.content.getState().files[file].clips[0].name }),
      project,
    );
  const start = named(editor.project());
  const step = fc.record({
    name: fc.constantFrom(...Object.keys(STEPS)),
    n: fc.nat(83),
    frame: fc.nat(300),
    percent: fc.nat(100),
  });
  const property = fc.asyncProperty(
    fc.array(step, { maxLength: 25, size: 'max' }),
    async (steps) => {
      editor.document.getState().reset(start);
      editor.timeline.setState({ clipboard: [], ripple: false });
      selectStrips(editor, []);
      await editor.settle();
      for (const { name, n, frame, percent } of steps) {
        prepare(editor, n, frame);
        await STEPS[name](editor, n, percent / 100);
        await editor.settle();
        const project = editor.project();
        expectInStep(project);
        const { files } = editor.content.getState();
        for (const strip of allStrips(project)) {
          expect(clipOfStrip(files, MODEL, strip)?.durationSeconds).toBeGreaterThan(strip.in ?? 0);
        }
        expect(saveProject(restoreProject(saveProject(project)))).toEqual(saveProject(project));
      }
      while (editor.document.getState().past.length > 0) editor.document.getState().undo();
      expect(editor.project()).toBe(start);
    },
  );
  await fc.assert(property, { numRuns: 150 });
});
