import { expose, wrap } from 'comlink';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { measureQuality } from '../analyze/quality/measure';
import { createEvaluator } from '../runtime/evaluator';
import { openHeadless } from '../testing/editor';
import { CHUNK_LENGTH } from './chunks';
import { createEngine } from './engine';
import { measureCharacter } from './measure';

/** The sample, with sliding feet and keys padded to three chunks, and an engine behind a port. */
async function open() {
  const editor = await openHeadless();
  await editor.settle();
  const { compiled } = editor.content.getState().cast[0].evaluator;
  const { strips } = compiled.layers[0];
  for (const strip of strips) Object.assign(strip, { root: 'inPlace', plantFeet: false });
  Object.assign(strips[1], { root: 'authored', blend: 'step' });
  const { rotation } = strips[0].clip.channels;
  const padded = new Float32Array(2 * CHUNK_LENGTH + 5);
  padded.set(rotation.keys);
  rotation.keys = padded;

  const engine = createEngine();
  const { port1, port2 } = new MessageChannel();
  onTestFinished(() => port1.close());
  expose(engine, port1);
  const project = editor.document.getState().committed;
  const { files } = editor.session.getState();
  const request = { project, files, index: 0, compiled, durationSeconds: compiled.durationSeconds };
  return { request, remote: wrap(port2), receiveChunk: vi.spyOn(engine, 'receiveChunk') };
}

describe('measuring in a worker', () => {
  it('gives the same findings from the chunks as from the compiled character itself', async () => {
    const { request, remote, receiveChunk } = await open();
    const { compiled, durationSeconds } = request;
    const expected = measureQuality(createEvaluator(compiled), durationSeconds);
    expect(expected).not.toEqual([]);
    expect(await measureCharacter(remote, request, () => true)).toEqual(expected);
    expect(receiveChunk).toHaveBeenCalledTimes(3);
  });

  it('stops sending when an edit has outdated the compiled character', async () => {
    const { request, remote, receiveChunk } = await open();
    const isWanted = () => receiveChunk.mock.calls.length === 0;
    expect(await measureCharacter(remote, request, isWanted)).toEqual([]);
    expect(receiveChunk).toHaveBeenCalledTimes(1);
  });
});
