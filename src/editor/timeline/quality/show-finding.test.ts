import { expect, it } from 'vitest';
import type { Finding } from '../../../analyze/quality/finding';
import { render, text } from '../../../base/text';
import { playedBy } from '../../../project/cues/played';
import { type HeadlessEditor, openHeadless, sampleBytes } from '../../../testing/editor';
import { BUILDS, skinnedBody } from '../../../testing/skinned-bodies';
import { measureCharacter } from '../../../workers/measure';
import { fitAllStrips } from '../../actions/fit-body';
import { showFinding } from './show-finding';

async function findingsOf(editor: HeadlessEditor): Promise<Finding[]> {
  await editor.settle();
  const { cast, durationSeconds } = editor.content.getState();
  const compiled = cast[0]?.evaluator.compiled;
  if (!compiled) throw new Error('The character has not loaded.');
  const project = editor.document.getState().committed;
  const request = {
    project,
    files: editor.session.getState().files,
    index: 0,
    compiled,
    durationSeconds,
  };
  return editor.worker.run(text`Measuring…`, (engine) =>
    measureCharacter(engine, request, () => true),
  );
}

async function wholeBodyFindings(editor: HeadlessEditor): Promise<Finding[]> {
  return (await findingsOf(editor)).filter(({ wholeBody }) => wholeBody);
}

async function overlaps(editor: HeadlessEditor): Promise<Finding[]> {
  return (await findingsOf(editor)).filter(({ kind }) => kind === 'overlap');
}

/** Clicks a finding, and takes what it offers. Returns the offer's label. */
async function takeOffer(editor: HeadlessEditor, finding: Finding): Promise<string | undefined> {
  const id = showFinding(editor, finding);
  const offer = editor.notices.getState().notices.find((notice) => notice.id === id)?.offer;
  await offer?.run();
  return offer && render(offer.label);
}

/** A format 1 project of a stout character. */
async function openStout(layers: object[]): Promise<HeadlessEditor> {
  const editor = await openHeadless();
  await editor.drop({
    'old.kasane.json': JSON.stringify({ kasane: 1, characters: [{ model: 'stout.glb', layers }] }),
    'stout.glb': skinnedBody({ ...BUILDS.stout, shoulder: 0.17 }),
    'walk.vrma': sampleBytes('walk.vrma'),
  });
  return editor;
}

it('offers a Follow root for a body that is pulled back over the ground', async () => {
  const strips = [
    { file: 'walk.vrma', loop: 4 },
    { file: 'walk.vrma', start: 3.6, root: 'authored' },
  ];
  const characters = [{ model: 'mannequin.vrm', layers: [{ strips }] }];
  const editor = await openHeadless();
  await editor.drop({
    'steps.kasane.json': JSON.stringify({ kasane: 1, characters }),
    'mannequin.vrm': sampleBytes('mannequin.vrm'),
    'walk.vrma': sampleBytes('walk.vrma'),
  });
  const findings = await wholeBodyFindings(editor);
  expect(findings).toMatchObject([{ kind: 'slide' }]);

  expect(await takeOffer(editor, findings[0])).toBe('Set root to Follow');
  expect(editor.said().join()).toContain('whole body slides');
  expect(await wholeBodyFindings(editor)).toEqual([]);
});

it('fits the strip and the cue of an overlap as one undo step, or else every strip', async () => {
  const walk = { file: 'walk.vrma' };
  const cues = [{ ...walk, event: 1 }];
  const editor = await openStout([
    { strips: [walk], cues, events: [{ time: 1, event: 1 }] },
    { mute: true, strips: [walk] },
  ]);
  const fitted = (): boolean[] =>
    playedBy(editor.document.getState().committed.characters[0].layers).map((s) => s.fitBody);
  expect(await takeOffer(editor, (await overlaps(editor))[0])).toBe('Fit to the body');
  expect(fitted()).toEqual([true, true, false]);
  expect(await overlaps(editor)).toEqual([]);
  editor.document.getState().undo();
  expect(fitted()).toEqual([false, false, false]);
  fitAllStrips.run(editor);
  expect(fitted()).toEqual([true, true, true]);
});

it('adds a pose fix for an overlap that fitting cannot help', async () => {
  const editor = await openStout([{ strips: [{ pose: { leftUpperArm: [0, 0, -90] } }] }]);
  expect(await takeOffer(editor, (await overlaps(editor))[0])).toBe('Move it clear');
  expect(await overlaps(editor)).toEqual([]);
});

it('lets go of a pin for as long as it is out of reach', async () => {
  const layers = [{ strips: [{ file: 'walk.vrma', loop: 2 }] }];
  const pins = [{ bone: 'leftHand', position: [0.25, 1.1, 0.35] }];
  const editor = await openHeadless();
  await editor.drop({
    'rail.kasane.json': JSON.stringify({
      kasane: 2,
      characters: [{ model: 'mannequin.vrm', layers, pins }],
    }),
    'mannequin.vrm': sampleBytes('mannequin.vrm'),
    'walk.vrma': sampleBytes('walk.vrma'),
  });
  const misses = async () => (await findingsOf(editor)).filter(({ pinned }) => pinned);
  const [miss] = await misses();
  expect(await takeOffer(editor, miss)).toBe('Let go there');
  expect(editor.project().characters[0].pins).toMatchObject([
    { start: 0, end: expect.closeTo(miss.start - 0.2, 3) },
  ]);
  expect(await misses()).toEqual([]);
});
