import { expect, test } from 'vitest';
import { nearestWord } from './text';

test.each([
  ['fade', 'fadeIn'],
  ['FIEL', 'file'],
])('%s is nearest to %s', (word, nearest) => {
  expect(nearestWord(word, ['file', 'fadeIn', 'fadeOut'])).toBe(nearest);
});
