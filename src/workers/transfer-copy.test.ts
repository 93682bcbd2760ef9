import { expose, wrap } from 'comlink';
import { expect, it, onTestFinished } from 'vitest';
import { transferCopy } from './transfer-copy';

it('transfers a copy of large buffers, and leaves the worker its own', async () => {
  const large = Uint8Array.from({ length: 100_000 }, (_, i) => i % 251);
  const kept = { images: [{ bytes: large }, { bytes: large.subarray(7) }], few: Int32Array.of(4) };
  const sent: (typeof kept)[] = [];
  const { port1, port2 } = new MessageChannel();
  onTestFinished(() => port1.close());
  expose(() => sent[sent.push(transferCopy(kept)) - 1], port1);

  const arrived = await wrap<() => typeof kept>(port2)();
  expect(arrived).toEqual(kept);
  expect(large).toHaveLength(100_000);
  // A transferred buffer is left empty.
  expect([sent[0].images[0].bytes.length, sent[0].few.length]).toEqual([0, 1]);
});
