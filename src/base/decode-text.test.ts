import { expect, test } from 'vitest';
import { decodeText } from './decode-text';

test.each([
  ['UTF-8 padded with NULs', '7be9a0ad7d0000', '{頭}'],
  ['UTF-8 with a NUL inside', '7be9a0ad007d', '{頭\0}'],
  ['UTF-8 with a mark', 'efbbbf7be9a0ad7d', '{頭}'],
  ['UTF-16 with no mark', '7b002d987d00', '{頭}'],
  ['big-endian UTF-16 with no mark', '007b982d007d', '{頭}'],
  ['Shift_JIS that is also EUC-JP', '7bbeddc0b07d', '{ｾﾝﾀｰ}'],
])('reads %s', (_, hex, expected) => {
  expect(decodeText(Buffer.from(hex, 'hex'))).toBe(expected);
});
