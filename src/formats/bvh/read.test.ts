import { readdirSync, readFileSync } from 'node:fs';
import { BVHLoader } from 'three/addons/loaders/BVHLoader.js';
import { describe, expect, test } from 'vitest';
import { degreesBetween } from '../../testing/build';
import { corpusPath, hasCorpus } from '../../testing/corpus';
import { readBvh } from './read';

const bvh = ({
  offset = 0,
  rows = ['0 90 0 90 90 0 90 90 0', '1 90 0 0 0 0 0 0 0'],
  frames = rows.length,
} = {}) =>
  `HIERARCHY
ROOT rig:Hips
{
  OFFSET 0 ${offset} 0
  CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation
  JOINT Left Leg
  {
    OFFSET 0 -45 0
    CHANNELS 3 Xrotation Zrotation Yrotation
    End Site
    {
      OFFSET 0 -45 0
    }
  }
}
MOTION
Frames: ${frames}
Frame Time: 0.5
${rows.join('\n')}
`;
const read = (source, encoding = 'utf8') => readBvh(Buffer.from(source, encoding));
const firstKey = ({ clips }, channel, target, width) => [
  ...clips[0].tracks
    .find((track) => track.channel === channel && track.target === target)
    .values.slice(0, width),
];

test('each joint has its own Euler order', () => {
  expect(
    degreesBetween(firstKey(read(bvh()), 'rotation', 0, 4), [0.5, 0.5, 0.5, 0.5]),
  ).toBeLessThan(1e-4);
  expect(
    degreesBetween(firstKey(read(bvh()), 'rotation', 1, 4), [0.5, -0.5, 0.5, 0.5]),
  ).toBeLessThan(1e-4);
});

test.each(['XYZ', 'XZY', 'YXZ', 'YZX', 'ZXY', 'ZYX', 'ZXZ', 'YX', 'Z'])(
  'channels in the order %s rotate as they do in three.js',
  (order) => {
    const source = `HIERARCHY\nROOT hips\n{\nOFFSET 0 0 0
CHANNELS ${order.length} ${[...order].map((axis) => `${axis}rotation`).join(' ')}
}\nMOTION\nFrames: 1\nFrame Time: 1\n${[31, -74.5, 250].slice(0, order.length).join(' ')}\n`;
    const { values } = new BVHLoader().parse(source).clip.tracks[1];
    expect(degreesBetween(firstKey(read(source), 'rotation', 0, 4), values)).toBeLessThan(1e-4);
  },
);

test('a DOS end-of-file mark may follow the last number', () => {
  expect(read(`${bvh().trimEnd()}\x1a`)).toEqual(read(bvh()));
});

test('names keep spaces and colons, end sites are not bones, and N frames last N - 1 frame times', () => {
  const { rig, clips } = read(bvh());
  expect(rig.bones.map((node) => rig.nodes[node].name)).toEqual(['rig:Hips', 'Left Leg']);
  expect(clips[0].durationSeconds).toBe(0.5);
});

test.each([
  [0, 90],
  [90, 90],
  [90, 0],
])('a root with OFFSET %d and Yposition %d stands at 90', (offset, y) => {
  expect(firstKey(read(bvh({ offset, rows: [`0 ${y} 0 0 0 0 0 0 0`] })), 'position', 0, 3)).toEqual(
    [0, 90, 0],
  );
});

test.each([
  ['CRLF', (s) => s.replaceAll('\n', '\r\n')],
  ['CR', (s) => s.replaceAll('\n', '\r')],
  ['a byte order mark', (s) => `\ufeff${s}`],
  ['UTF-16', (s) => `\ufeff${s}`, 'utf16le'],
  ['tabs and blank lines', (s) => s.replace(/ (?=[\d-])/g, '\t').replaceAll('\n', ' \n\n')],
  ['no final newline', (s) => s.trimEnd()],
  ['exponents', (s) => s.replaceAll(' 90', ' +9.0E1').replace('0.5', '5e-1')],
  [
    'keywords in lower case',
    (s) => s.replace(/\b[A-Z]{4,}\b|End Site|Frame Time/g, (word) => word.toLowerCase()),
  ],
  ['braces on the same line', (s) => s.replace(/\s+\{/g, ' {')],
])('reads the same with %s', (_, change, encoding) => {
  expect(read(change(bvh()), encoding)).toEqual(read(bvh()));
});

const ROWS = [
  '0.5 90 -1.25 10 -20 30 -4e-1 5 6',
  '1 90 -2 11 -21 31 -5 6 7',
  '2 91 -3 1 2 3 4 5 6',
];

test.each([
  ['no space before a minus sign', (s) => s.replaceAll(' -', '-')],
  ['each row on two lines', (s) => s.replace(/^([-\d.]+ (\S+ ){3})/gm, '$1\n')],
  ['one row on two lines', (s) => s.replace(' 31 ', ' 31\n')],
  ['all rows on one line', (s) => s.replace(ROWS.join('\n'), ROWS.join(' '))],
  ['commas between numbers', (s) => s.replace(/^\d.*/gm, (row) => row.replaceAll(' ', ', '))],
])('rows read the same with %s', (_, change) => {
  expect(read(change(bvh({ rows: ROWS })))).toEqual(read(bvh({ rows: ROWS })));
});

test('decimal commas are read as points, and the first is reported', () => {
  const clean = bvh({ rows: ROWS, offset: 0.25 });
  const { rig, clips, warnings } = read(clean.replaceAll('.', ','));
  expect(clips).toEqual(read(clean).clips);
  expect(rig).toEqual(read(clean).rig);
  expect(warnings[0].message).toContain('"0,5", on line 19 in column 1');
});

test.each(['nan', '-nan(ind)', '-1.#IND00', 'inf'])(
  '%s repeats the previous value in its own channel only',
  (word) => {
    const { clips, warnings } = read(bvh({ rows: ROWS.with(1, ROWS[1].replace('-21', word)) }));
    expect(clips).toEqual(read(bvh({ rows: ROWS.with(1, ROWS[1].replace('-21', '-20')) })).clips);
    expect(warnings).toMatchObject([{ code: 'bad-number' }]);
    expect(warnings[0].message).toContain(`Line 20 has "${word}" in column 5`);
  },
);

test('a channel that starts as nan takes its first number, or else its rest value', () => {
  const rows = ['nan nan 0 nan 0 0 0 0 0', '7 nan 0 nan 0 0 0 0 0'];
  const asset = read(bvh({ rows, offset: 90 }));
  expect(firstKey(asset, 'position', 0, 3)).toEqual([7, 90, 0]);
  expect(firstKey(asset, 'rotation', 0, 4)).toEqual([0, 0, 0, 1]);
});

test('a row of the wrong length holds the frame before, and a wrong count is reported', () => {
  const rows = ['1 90 0 0 0 0 0 0 0', '2 90 0 0 0 0 0 0 0 0', '3 90', '4 90 0 0 0 0 0 0 0'];
  const { clips, warnings } = read(bvh({ rows, frames: 4e9 }));
  expect([...clips[0].tracks[0].values.filter((_, i) => i % 3 === 0)]).toEqual([1, 1, 1, 4]);
  expect(warnings.map(({ code }) => code)).toEqual(['frame-held', 'frame-count']);
  expect(warnings[0].message).toContain('line 20, 21');
});

test.each([-1, 0, 1, 2, 2.5, 4, 20_000])('three rows are read under a count of %d', (frames) => {
  const { clips, warnings } = read(bvh({ rows: ROWS, frames }));
  expect(clips[0].tracks[0].times).toEqual(Float64Array.of(0, 0.5, 1));
  expect(clips).toEqual(read(bvh({ rows: ROWS })).clips);
  expect(warnings).toMatchObject([{ code: 'frame-count' }]);
});

test('a file that is cut off in mid-row ends on its last whole row', () => {
  const { clips, warnings } = read(bvh({ rows: ROWS.with(2, '2 91'), frames: 9 }));
  expect(clips[0].durationSeconds).toBe(0.5);
  expect(warnings).toMatchObject([{ message: 'The file is cut short: it has 2 of its 9 frames.' }]);
});

test.each([
  [bvh({ rows: ['1 2 3'] }), 'Line 19 should have 9 numbers'],
  [bvh({ rows: [], frames: 9 }), 'promises 9 frames'],
  [bvh().replace('-45', 'x'), 'Line 8 of this BVH file should have a number, but has "x"'],
  [bvh().split('JOINT')[0], 'ends at line'],
  [bvh({ offset: '1e99' }), 'a smaller number, but has "1e99"'],
  [bvh().replace('0.5', '0'), 'Frame Time is 0'],
])('refuses a damaged file and gives the cause (%#)', (source, cause) => {
  expect(() => read(source)).toThrow(cause);
});

test.each([
  ['0.033333', 30],
  ['.0083333', 120],
  ['0.016667', 60],
  ['0.0333', 30],
  ['0.0417', 24],
  ['0.033367', 1 / 0.033367],
  ['0.4', 2.5],
])('reads a Frame Time of %s as exactly %d frames a second', (written, fps) => {
  const rows = Array(601).fill('0 90 0 0 0 0 0 0 0');
  const [clip] = read(bvh({ rows }).replace('0.5', written)).clips;
  expect(clip.fps).toBe(fps);
  expect(clip.durationSeconds).toBeCloseTo(600 / fps, 9);
});

describe.skipIf(!hasCorpus)('real captures', () => {
  const folder = corpusPath('motions/bvh');
  const load = (name) => readBvh(readFileSync(`${folder}/${name}`));

  test('rotations agree with three.js', () => {
    for (const name of readdirSync(folder)) {
      const { rig, clips } = load(name);
      const theirs = new BVHLoader().parse(readFileSync(`${folder}/${name}`, 'utf8')).clip;
      for (const { target, values } of clips[0].tracks.filter(
        ({ channel }) => channel === 'rotation',
      )) {
        const track = theirs.tracks.find(
          (each) => each.name === `${rig.nodes[target].name}.quaternion`,
        );
        expect(degreesBetween(values.slice(-4), track.values.slice(-4))).toBeLessThan(1e-3);
      }
    }
  });

  test('full positions are not added to OFFSET', () => {
    expect(firstKey(load('mocopi_jump.bvh'), 'position', 0, 3)[1]).toBeCloseTo(93.3, 1);
  });
});
