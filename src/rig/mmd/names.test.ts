import { describe, expect, it } from 'vitest';
import { decodeField, type FieldName } from '../../base/name-field';
import { encodeShiftJis } from '../../base/shift-jis';
import { matchNames } from './names';

const named = (...names: string[]): FieldName[] => names.map((name) => ({ name }));
const cut = (name: string, bytes = 15): FieldName =>
  decodeField(encodeShiftJis(name).slice(0, bytes));

describe('encodeShiftJis', () => {
  it.each([
    ['左足ＩＫ', '8db691ab8268826a'],
    ['ｾﾝﾀｰ2', 'beddc0b032'],
    ['①髙∵', '8740fbfc81e6'],
    ['ⅰⅹ￤＂纊黑', 'fa40fa49fa55fa57fa5cfc4b'],
    ['\ue000\ue03f\ue757', 'f040f080f9fc'],
    ['¥‾', '5c7e'],
    ['〜😀', '81603f'],
  ])('writes %s as Windows does', (string, hex) => {
    expect(Buffer.from(encodeShiftJis(string)).toString('hex')).toBe(hex);
  });
});

describe('matchNames', () => {
  it('tells apart names that differ only in the half character at the cut', () => {
    const model = named('左スカート補助', '左スカート補助前', '左スカート補助後');
    expect(matchNames(model.map(({ name }) => cut(name)).reverse(), model)).toEqual([2, 1, 0]);
  });

  it('gives a shared cut to the first bone, and an IK switch its 20 bytes', () => {
    const model = named('左スカート前補助1', '左スカート前補助2', '左スカート前補助先端ＩＫ');
    expect(matchNames([cut(model[1].name), cut(model[2].name, 20)], model)).toEqual([0, 2]);
  });

  it('allows for what writing Shift_JIS does to a name', () => {
    const model = named('髪', '髪〜先', '补助', '😀の飾り', '¥');
    expect(
      matchNames(
        model.map(({ name }) => cut(name)),
        model,
      ),
    ).toEqual([0, 1, 2, 3, 4]);
  });

  it('accepts another width or a tidier cut, unless the exact name is there too', () => {
    const model = named('左足ＩＫ', '左ひじ補助ボーン');
    expect(matchNames(named('左足IK', '左ひじ補助ボー', '左ひじ'), model)).toEqual([0, 1, -1]);
    expect(matchNames(named('左足IK', '左足ＩＫ'), model)).toEqual([-1, 0]);
  });
});
