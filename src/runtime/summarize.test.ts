import { describe, expect, test } from 'vitest';
import { sampleBytes } from '../testing/editor';
import { buildVmd } from '../testing/mmd-vmd';
import { createLibrary, memoryHost } from './library';

async function clipOf(bytes) {
  const library = createLibrary(memoryHost(new Map([['take', bytes]])));
  return (await library.load('take')).summary.clips[0];
}

const turned = (degrees) => [
  0,
  0,
  Math.sin((degrees * Math.PI) / 360),
  Math.cos((degrees * Math.PI) / 360),
];

/** An arm whose angle on each frame is given. */
function arm(frames, degreesAt) {
  const bones = Array.from({ length: frames + 1 }, (_, frame) => ({
    name: '左腕',
    frame,
    rotation: turned(degreesAt(frame)),
  }));
  return buildVmd({ bones });
}

describe('a cycle', () => {
  test.each([
    ['walk', true],
    ['run', true],
    ['idle', true],
    ['bow', false],
  ])('the sample %s: %s', async (name, isCycle) => {
    expect(await clipOf(sampleBytes(`${name}.vrma`))).toMatchObject({ isCycle });
  });

  const swing = (frame) => 50 * Math.sin((2 * Math.PI * frame) / 24);
  test.each([
    ['a swing', arm(24, swing), true],
    ['a swing without its last frame', arm(23, swing), true],
    ['a swing without its last two', arm(22, swing), true],
    ['three quarters of a swing', arm(18, swing), false],
    [
      'a gesture that settles',
      arm(90, (frame) => 80 * Math.sin((Math.PI * frame) / 90) ** 2),
      false,
    ],
    ['a held pose', arm(60, () => 20), false],
  ])('%s: %s', async (_, bytes, isCycle) => {
    expect(await clipOf(bytes)).toMatchObject({ isCycle });
  });
});

test('a lip-sync moves no body, though MMD saved its resting bones and it turns the eyes', async () => {
  const morphs = [['あ', 30, 1]];
  const bones = [{ name: 'センター' }, { name: '両目', frame: 10, rotation: turned(5) }];
  expect(await clipOf(buildVmd({ bones, morphs }))).toMatchObject({ movesBody: false });
  bones.push({ name: '頭', frame: 10, rotation: turned(5) });
  expect(await clipOf(buildVmd({ bones, morphs }))).toMatchObject({ movesBody: true });
});
