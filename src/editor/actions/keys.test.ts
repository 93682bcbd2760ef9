import { describe, expect, it } from 'vitest';
import { type KeyPress, matchesShortcut } from './keys';

function press(key: string, code: string, held: Partial<KeyPress> = {}): KeyPress {
  return { key, code, ctrlKey: false, metaKey: false, shiftKey: false, altKey: false, ...held };
}

describe('matchesShortcut', () => {
  it.each([
    ['Mod+Z', press('z', 'KeyZ', { ctrlKey: true })],
    ['Mod+Z', press('z', 'KeyZ', { metaKey: true })],
    ['Mod+Shift+Z', press('Z', 'KeyZ', { ctrlKey: true, shiftKey: true })],
    ['Space', press(' ', 'Space')],
    ['?', press('?', 'Slash', { shiftKey: true })],
    ['[', press('[', 'Digit8', { ctrlKey: true, altKey: true })],
    ['[', press('[', 'Digit5', { altKey: true })],
    ['Mod++', press('+', 'Equal', { ctrlKey: true, shiftKey: true })],
  ])('takes %s', (shortcut, key) => {
    expect(matchesShortcut(shortcut, key)).toBe(true);
  });

  it.each([
    ['Mod+Z', press('Z', 'KeyZ', { ctrlKey: true, shiftKey: true })],
    ['-', press('-', 'Minus', { ctrlKey: true })],
    ['S', press('s', 'KeyS', { ctrlKey: true })],
    ['ArrowLeft', press('ArrowLeft', 'ArrowLeft', { shiftKey: true })],
  ])('does not take %s with another modifier held', (shortcut, key) => {
    expect(matchesShortcut(shortcut, key)).toBe(false);
  });

  it('goes by the letter on a German layout, and by position on a Russian one', () => {
    expect(matchesShortcut('Mod+Z', press('z', 'KeyY', { ctrlKey: true }))).toBe(true);
    expect(matchesShortcut('Mod+Y', press('z', 'KeyY', { ctrlKey: true }))).toBe(false);
    expect(matchesShortcut('Mod+Z', press('я', 'KeyZ', { ctrlKey: true }))).toBe(true);
  });
});
