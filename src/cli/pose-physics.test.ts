import { expect, it } from 'vitest';
import type { Frame } from '../runtime/frames';
import { commandIn } from '../testing/cli';
import { sampleBytes } from '../testing/editor';

it('poses hair the same in any order of times, and holds it still with physics off', () => {
  const project = (physics: boolean): string => {
    const layers = [{ strips: [{ file: 'run.vrma', loop: 4 }] }];
    return JSON.stringify({ kasane: 1, characters: [{ model: 'm.vrm', physics, layers }] });
  };
  const { kasane } = commandIn({
    'm.vrm': sampleBytes('mannequin.vrm'),
    'run.vrma': sampleBytes('run.vrma'),
    'on.kasane.json': project(true),
    'off.kasane.json': project(false),
  });
  const frames = (name: string, ...words: string[]): Frame[] =>
    JSON.parse(kasane('pose', `${name}.kasane.json`, '--time', ...words).stdout).frames;

  const [late, early] = frames('on', '2,0.71');
  expect(frames('on', '0.71,1,2').toSpliced(1, 1)).toEqual([early, late]);
  const [stiff] = frames('on', '2', '--no-physics');
  expect(frames('off', '2')).toEqual([stiff]);
  const moved = late.bones.filter((bone, i) => `${bone.rotation}` !== `${stiff.bones[i].rotation}`);
  expect(moved.length).toBeGreaterThan(3);
  expect(moved.filter(({ role }) => role !== null)).toEqual([]);
});
