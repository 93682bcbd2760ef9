import { expect, test } from 'vitest';
import { blame, InputError } from './problem';
import { text } from './text';

test('damage that a reader found keeps its reason, and gains the name of the file', () => {
  const { code, message } = blame(new InputError('truncated', text`The file is empty.`), 'a.bvh');
  expect([code, message]).toEqual(['truncated', 'a.bvh: The file is empty.']);
});

test("any other error is Kasane's fault, not the file's", () => {
  const bug = new TypeError('x is undefined');
  const { code, message, cause } = blame(blame(bug, 'a.bvh'), 'b.kasane');
  expect([code, cause]).toEqual(['failed', bug]);
  expect(message).toMatch(/^a\.bvh: Kasane failed .*x is undefined/);
  expect(message).not.toContain('damaged');
});
