import { expect, test } from 'vitest';
import { render } from '../../base/text';
import { readProject } from '../../project/restore';
import { cuesFiredWith, keyProblem, readKey } from './cue-key-names';

test.each([
  ['s', 's'],
  ['shift+a', 'Shift+A'],
  ['SHIFT + ctrl + b', 'Mod+Shift+B'],
  ['Ｑ', 'Q'],
  ['alt++', 'Alt++'],
  ['space', 'Space'],
  ['up', 'ArrowUp'],
  ['f5', 'F5'],
  ['ö', 'ö'],
  ...['jump', '12', 'shift', 'shift+', 'hyper+a', 'shift+1', 'ctrl+w', 'あ', 'tab', ''].map(
    (bad) => [bad, null],
  ),
])('the key "%s" reads as %s', (typed, key) => {
  expect(readKey(typed)).toBe(key);
});

test('a key fires one cue on a layer, and may fire cues on others', () => {
  const cue = (event, key) => ({ event, key, file: 'a.vrma' });
  const layers = [{ cues: [cue(1, 'shift+a'), cue(2, 'Q')] }, { cues: [cue(3, 'q')] }];
  const json = JSON.stringify({ kasane: 1, characters: [{ model: 'a.vrm', layers }] });
  const project = readProject(new TextEncoder().encode(json), 'a');
  const [lower, upper] = project.characters[0].layers;
  expect(render(keyProblem(lower, lower.cues[1], 'Shift+A'))).toMatch(/^Cue 1 of this layer/);
  expect(keyProblem(lower, lower.cues[1], 'a')).toBeNull();
  expect(keyProblem(lower, lower.cues[1], 'q')).toBeNull();
  expect(cuesFiredWith(project, lower, lower.cues[1])).toEqual(upper.cues);
});
