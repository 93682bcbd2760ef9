import { expect, test } from 'vitest';
import { shortPath } from '../base/paths';
import { clipLabel } from './labels';

/** Labels the clips of files that are given as the names of their clips. `a>b` was renamed to b. */
function labels(library) {
  const clipOf = (names) => ({ fileName: names.split('>')[0], name: names.split('>').at(-1) });
  const files = Object.fromEntries(
    Object.entries(library).map(([path, names]) => [path, { path, clips: names.map(clipOf) }]),
  );
  return Object.values(files).flatMap(({ clips }) => clips.map((clip) => clipLabel(files, clip)));
}

test.each([
  [{ 'idle.vrma': ['animation'], 'hop.vrma': ['Animation_0'] }, ['idle', 'hop']],
  [{ 'idle.vrma': ['animation>Rest'] }, ['Rest']],
  [{ 'set.glb': ['Animation 1', 'Animation 2'] }, ['Animation 1', 'Animation 2']],
  [{ 'x/walk/take.bvh': ['>take'], 'x/run/take.bvh': ['>take'] }, ['walk/take', 'run/take']],
  [{ 'a/hop.vrma': ['animation'], 'b/hop.vrma': ['animation'] }, ['a/hop', 'b/hop']],
  [{ 'walk.bvh': ['>walk'], 'walk.vmd': ['>walk'] }, ['walk.bvh', 'walk.vmd']],
  [
    { 'fox.glb': ['Idle', 'Bark'], 'man.fbx': ['Idle'] },
    ['Idle (fox.glb)', 'Bark', 'Idle (man.fbx)'],
  ],
])('tells apart the clips of %j', (library, expected) => {
  expect(labels(library)).toEqual(expected);
});

test('a file is named with just the folders that tell it apart', () => {
  const paths = ['a/wav/song.wav', 'b/wav/song.wav', 'song.wav', 'c/my song.wav'];
  expect(paths.map((path) => shortPath(path, paths))).toEqual([
    ...paths.slice(0, 3),
    'my song.wav',
  ]);
});
