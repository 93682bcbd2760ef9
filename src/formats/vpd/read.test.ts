import { describe, expect, it } from 'vitest';
import { encodeShiftJis } from '../../base/shift-jis';
import { join } from '../../testing/mmd-bytes';
import { readVpd } from './read';

const POSE = `Vocaloid Pose Data file

miku.osm;\t\t// 親ファイル名
1;\t\t\t\t// 総ポーズボーン数

Bone0{左ひじ補助ボーン
  1.000000,2.000000,3e0;\t\t// trans x,y,z
  0.5, 0.5, 0.5, 0.5;\t\t// Quaternion x,y,z,w
}

Morph0{笑い
  0.25;
}
`;

describe('readVpd', () => {
  it.each([
    ['Shift_JIS', encodeShiftJis(POSE.replaceAll('\n', '\r\n'))],
    [
      'Shift_JIS with a cut model name',
      join(encodeShiftJis(POSE.slice(0, 29)), 0x83, encodeShiftJis(POSE.slice(29))),
    ],
    ['UTF-8', Buffer.from(POSE)],
    ['a locale with decimal commas', Buffer.from(POSE.replace(/\.(?=\d)/g, ','))],
    ['UTF-8 with a mark', Buffer.from(`\ufeff${POSE}`)],
    ['UTF-16', Buffer.from(`\ufeff${POSE.replaceAll('\n', '\r')}`, 'utf16le')],
  ])('reads bones and morphs in %s', (_, bytes) => {
    const { rig, clips, warnings } = readVpd(bytes);
    expect(warnings).toEqual([]);
    expect(rig).toMatchObject({
      kind: 'mmdNames',
      nodes: [{ name: '左ひじ補助ボーン' }],
      morphs: [{ name: '笑い' }],
    });
    expect(clips[0].durationSeconds).toBe(0);
    expect(clips[0].tracks.map(({ channel, values }) => [channel, ...values])).toEqual([
      ['rotation', -0.5, -0.5, 0.5, 0.5],
      ['position', 1, 2, -3],
      ['morph', 0.25],
    ]);
  });

  it('warns when the count is wrong', () => {
    const { warnings } = readVpd(Buffer.from(POSE.replace('\n1;', '\n93;')));
    expect(warnings).toMatchObject([{ code: 'bone-count' }]);
  });

  it('names the line of a bad block', () => {
    expect(() => readVpd(Buffer.from(POSE.replace('2.000000', 'two')))).toThrow(/line 6/);
    expect(() => readVpd(Buffer.from(POSE.slice(0, -3)))).toThrow(/line 11 is never closed/);
  });
});
