import { expect, test } from 'vitest';
import { buildClip, turn } from '../testing/build';
import { evaluatorOf, pendulum } from '../testing/physics';
import { PhysicsSwitches } from './switches';

const rig = pendulum();
const ROD = 1;
const still = buildClip(rig, { 'root.rotation': [0, 4].map((time) => [time, turn('y', 0)]) });
const switches = [{ kind: 'physics', node: ROD, times: Float64Array.of(0), on: Uint8Array.of(0) }];
const later = [{ ...switches[0], times: Float64Array.of(0, 3), on: Uint8Array.of(1, 0) }];
const clips = { still, switched: { ...still, switches }, later: { ...still, switches: later } };
const ON = { clip: 'still' };
const OFF = { clip: 'still', physics: false };

/** Those of `times` at which the rod's physics is off. */
function heldAt(layers, times) {
  const timeline = new PhysicsSwitches(evaluatorOf(rig, clips, { layers }));
  const held = new Uint8Array(rig.nodes.length + 1);
  return times.filter((time) => {
    timeline.read(held, time);
    return held[ROD];
  });
}

test.each([
  ['a strip', OFF],
  ['a VMD', { clip: 'switched' }],
])("%s's switch changes half way through a fade", (_, strip) => {
  const layers = [{ strips: [{ ...strip, fadeIn: 2, fadeOut: 1 }] }];
  expect(heldAt(layers, [0.1, 0.9, 1.1, 3.4, 3.6, 3.9])).toEqual([1.1, 3.4]);
});

test('it changes half way through a window', () => {
  const layers = [{ strips: [ON, { ...OFF, start: 3 }, { ...ON, start: 6 }] }];
  expect(heldAt(layers, [3.4, 3.6, 6.4, 6.6])).toEqual([3.6, 6.4]);
});

test("it follows a layer's weight keys", () => {
  const weight = [0, 4].map((time) => [time, time / 10]);
  expect(heldAt([{ weight, strips: [OFF] }], [0.5, 1.9, 2.1])).toEqual([2.1]);
});

test('a cue switches between its fades, and hands back', () => {
  const events = [{ time: 1, event: 1 }];
  const cue = { event: 1, out: 2, fadeIn: 0.4, fadeOut: 0.4 };
  const times = [1.1, 1.3, 2.7, 2.9, 3.5];
  expect(heldAt([{ strips: [ON], cues: [{ ...OFF, ...cue }], events }], times)).toEqual([1.3, 2.7]);
  const released = heldAt([{ strips: [OFF], cues: [{ ...ON, ...cue }], events }], times);
  expect(released).toEqual([1.1, 2.9, 3.5]);
});

test('a light strip, a light layer and an additive one still switch', () => {
  expect(heldAt([{ strips: [{ ...OFF, weight: 0.2 }] }], [1])).toEqual([1]);
  expect(heldAt([{ weight: 0.2, mask: { weights: { rod: 0.5 } }, strips: [OFF] }], [1])).toEqual([
    1,
  ]);
  expect(heldAt([{ mode: 'additive', strips: [OFF] }], [1])).toEqual([1]);
});

test('neither a layer above nor a strip inside switches it on again', () => {
  expect(heldAt([{ strips: [OFF] }, { strips: [ON] }], [1])).toEqual([1]);
  for (const clip of ['still', 'later']) {
    expect(heldAt([{ strips: [OFF, { clip, start: 1, out: 1 }] }], [1.5])).toEqual([1.5]);
  }
});
