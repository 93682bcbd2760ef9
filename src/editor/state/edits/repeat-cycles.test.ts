import { describe, expect, onTestFinished, test } from 'vitest';
import { text } from '../../../base/text';
import { addLayer } from '../../../project/edits/layers';
import { updateStrips } from '../../../project/edits/strips';
import { hasCorpus } from '../../../testing/corpus';
import { openHeadless, sampleBytes } from '../../../testing/editor';
import { corpusBytes } from '../../../testing/exports';
import { addClip } from './add-clip';
import { offerRepeats } from './repeat-cycles';

/** The sample's walk lasts 1 s, its aim 3 s, and its bow 3.2 s. */
async function layered(beneath: string) {
  const editor = await openHeadless();
  const names = [beneath, 'Walk', 'Aim', 'Bow'].map((name) => `${name.toLowerCase()}.vrma`);
  await editor.drop(Object.fromEntries(names.map((name) => [name, sampleBytes(name)])));
  editor.document.getState().reset(addLayer(editor.project(), 0).project);
  const layers = () => editor.project().characters[0].layers;
  return {
    editor,
    strip: (layer) => layers()[layer].strips[0],
    add: (clip, layer, start) =>
      addClip(
        editor,
        { file: `${clip.toLowerCase()}.vrma`, clip },
        { layer: layers()[layer].id, start },
      ),
    edit: (strip, changes) =>
      editor.document
        .getState()
        .commit(text``, updateStrips(editor.project(), [strip.id], changes)),
  };
}

describe('a cycle under a longer layer', { timeout: 60_000 }, () => {
  test('repeats until that ends, in the same undo step', async () => {
    const { editor, strip, add } = await layered('Walk');
    add('Aim', 1, 0.5);
    expect(strip(0).loop).toBe(3.5);
    editor.document.getState().undo();
    expect([strip(0).loop, strip(1)]).toEqual([1, undefined]);
  });

  test('repeats no further than the next strip’s fade', async () => {
    const { strip, add } = await layered('Walk');
    add('Bow', 0, 2);
    add('Aim', 1, 0);
    expect(strip(0).loop).toBe(2.3);
  });

  test('keeps a repeat that has been set', async () => {
    const { editor, strip, add, edit } = await layered('Walk');
    onTestFinished(offerRepeats(editor));
    edit(strip(0), { loop: 2 });
    add('Aim', 1, 0);
    expect(strip(0).loop).toBe(2);
    expect(editor.said()).toContain(': Walk stops while a layer above it plays on.');
  });

  test('is not a gesture, or a trimmed cycle whose ends no longer meet', async () => {
    const bow = await layered('Bow');
    bow.add('Aim', 1, 2);
    const walk = await layered('Walk');
    walk.edit(walk.strip(0), { out: 0.6 });
    walk.add('Aim', 1, 0);
    expect([bow.strip(0).loop, walk.strip(0).loop]).toEqual([1, 1]);
  });

  test('is offered Make loop once it has been trimmed, but a gesture is not', async () => {
    const offered = async (beneath: string) => {
      const { editor, strip, add, edit } = await layered(beneath);
      onTestFinished(offerRepeats(editor));
      edit(strip(0), { out: 0.6 });
      add('Aim', 1, 0);
      return editor.notices.getState().notices.map(({ offer }) => offer?.label.key);
    };
    expect(await offered('Walk')).toContain('Make loop');
    expect(await offered('Bow')).not.toContain('Make loop');
  });

  test.skipIf(!hasCorpus)(
    'is a capture that the offer closes, even after another edit',
    async () => {
      const { editor, strip, add, edit } = await layered('Walk');
      onTestFinished(offerRepeats(editor));
      await editor.drop({ 'take.bvh': corpusBytes('motions/bvh/cmu_12_01_walk.bvh') });
      edit(strip(0), { file: 'take.bvh', clip: undefined });
      add('Aim', 1, 6);
      expect(strip(0).loop).toBe(1);
      edit(strip(1), { speed: 1.5 });
      const offers = editor.notices.getState().notices.flatMap(({ offer }) => offer ?? []);
      offers.find(({ label }) => label.key === 'Make loop')?.run();
      await expect.poll(() => strip(0).seam, { timeout: 30_000 }).toBeGreaterThan(0);
      const { in: from, out, loop } = strip(0);
      expect((out - from) * loop).toBeCloseTo(8, 2);
      expect(editor.said().join()).not.toContain('stops while');
    },
  );

  test('is offered a repeat when the layer is moved later, but not when it is shortened', async () => {
    const { editor, strip, add, edit } = await layered('Walk');
    onTestFinished(offerRepeats(editor));
    const offers = () => editor.notices.getState().notices.flatMap(({ offer }) => offer ?? []);
    add('Aim', 1, 0);
    edit(strip(1), { start: 2 });
    offers()[0].run();
    expect(strip(0).loop).toBe(5);
    edit(strip(0), { loop: 2 });
    expect(offers()).toEqual([]);
  });
});
