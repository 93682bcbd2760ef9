import { expose, wrap } from 'comlink';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { Blender } from '../core/blend/blender';
import { measureQuality } from '../core/quality/measure';
import { openHeadless } from '../testing/editor';
import { createEngine } from './engine';
import { measureScore } from './measure';
import { PARCEL_LENGTH } from './parcels';

/** The sample with feet that slide and keys padded to three parcels, and an engine across a port. */
async function open() {
  const editor = await openHeadless();
  await editor.settle();
  const { score } = editor.content.getState().cast[0].performer;
  const { strips } = score.layers[0];
  for (const strip of strips) Object.assign(strip, { root: 'inPlace', plantFeet: false });
  Object.assign(strips[1], { root: 'authored', blend: 'step' });
  const { rotation } = strips[0].clip.channels;
  const padded = new Float32Array(2 * PARCEL_LENGTH + 5);
  padded.set(rotation.keys);
  rotation.keys = padded;

  const engine = createEngine();
  const { port1, port2 } = new MessageChannel();
  onTestFinished(() => port1.close());
  expose(engine, port1);
  return { score, remote: wrap(port2), takeParcel: vi.spyOn(engine, 'takeParcel') };
}

describe('measuring in a worker', () => {
  it('finds from the parcels what it finds in the score itself', async () => {
    const { score, remote, takeParcel } = await open();
    const { rig, layers, durationSeconds } = score;
    const expected = measureQuality(rig, new Blender(rig, layers), durationSeconds);
    expect(expected).not.toEqual([]);
    expect(await measureScore(remote, score, durationSeconds, () => true)).toEqual(expected);
    expect(takeParcel).toHaveBeenCalledTimes(3);
  });

  it('stops sending when an edit has outdated the score', async () => {
    const { score, remote, takeParcel } = await open();
    const isWanted = () => takeParcel.mock.calls.length === 0;
    expect(await measureScore(remote, score, 1, isWanted)).toEqual([]);
    expect(takeParcel).toHaveBeenCalledTimes(1);
  });
});
