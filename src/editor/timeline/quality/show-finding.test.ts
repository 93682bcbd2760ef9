import { expect, it } from 'vitest';
import type { Finding } from '../../../analyze/quality/finding';
import { render, text } from '../../../base/text';
import { type HeadlessEditor, openHeadless, sampleBytes } from '../../../testing/editor';
import { measureCharacter } from '../../../workers/measure';
import { showFinding } from './show-finding';

async function wholeBodyFindings(editor: HeadlessEditor): Promise<Finding[]> {
  await editor.settle();
  const { cast, durationSeconds } = editor.content.getState();
  const compiled = cast[0]?.evaluator.compiled;
  if (!compiled) throw new Error('The character has not loaded.');
  const findings = await editor.worker.run(text`Measuring…`, (engine) =>
    measureCharacter(engine, compiled, durationSeconds, () => true),
  );
  return findings.filter(({ wholeBody }) => wholeBody);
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

  const id = showFinding(editor, findings[0]);
  const offer = editor.notices.getState().notices.find((notice) => notice.id === id)?.offer;
  expect(editor.said().join()).toContain('whole body slides');
  expect(offer && render(offer.label)).toBe('Set root to Follow');
  offer?.run();
  expect(await wholeBodyFindings(editor)).toEqual([]);
});
