import { describe, expect, it } from 'vitest';
import { encodeShiftJis } from '../base/shift-jis';
import { readAsset } from '../formats/table';
import { SPECIMENS, TAIL, utf8, VPD_TEXT } from '../testing/specimens';
import { useFile } from '../testing/use-file';

const TEXT_FILES = ['a.bvh', 'ascii.fbx', 'a.dae', 'a.gltf', 'a.json'] as const;
const PROJECTS = ['a.kasane.json', 'cast.kasane.json'] as const;
const SOURCES: Record<string, string> = {
  ...Object.fromEntries(
    [...TEXT_FILES, ...PROJECTS].map((n) => [n, new TextDecoder().decode(SPECIMENS[n])]),
  ),
  'a.vpd': VPD_TEXT,
};

const utf16 = (source: string): Buffer => Buffer.from(source, 'utf16le');
const inTurn = (source: string, ends: string[]): string =>
  source.split('\n').reduce((all, line, i) => all + ends[i % ends.length] + line);

const WAYS: Record<string, (source: string) => string | Uint8Array> = {
  'a byte order mark': (s) => `\ufeff${s}`,
  'UTF-16': (s) => utf16(`\ufeff${s}`),
  'UTF-16 with no mark': utf16,
  'big-endian UTF-16': (s) => utf16(`\ufeff${s}`).swap16(),
  Shift_JIS: encodeShiftJis,
  CRLF: (s) => s.replaceAll('\n', '\r\n'),
  CR: (s) => s.replaceAll('\n', '\r'),
  'mixed line ends': (s) => inTurn(s, ['\r', '\n', '\r', '\r\n']),
  tabs: (s) => s.replace(/^ +|(?<=\d) (?=[-\d])/gm, '\t'),
  'blank lines': (s) => `\n \n${s.replaceAll('\n', '\n\n')}\n`,
  'spaces at line ends': (s) => s.replaceAll('\n', ' \t\n'),
  'no final newline': (s) => s.trimEnd(),
  'NULs at its end': (s) => `${s}\0\0\0`,
  'Ctrl+Z at its end': (s) => `${s}\x1a`,
  exponents: (s) =>
    s.replace(
      /(?<=[\s,>]-?)0\.(\d+)(?=[\s,;<])/g,
      (_, digits) => `${Number(digits)}E-0${digits.length}`,
    ),
};

const bytesOf = (saved: string | Uint8Array): Uint8Array =>
  typeof saved === 'string' ? utf8(saved) : saved;

describe.each(Object.entries(SOURCES))('%s', (name, source) => {
  it.each(Object.entries(WAYS))('plays the same with %s', async (_, save) => {
    expect(await useFile(name, bytesOf(save(source)))).toEqual(await useFile(name, utf8(source)));
  });
});

it.each([
  ['a.bvh', /HIERARCHY|ROOT|JOINT|OFFSET|CHANNELS|End Site|MOTION|Frames?|Time|.(posi|rota)tion/g],
  ['a.vpd', /Vocaloid Pose Data|Bone|Morph/g],
])('the keywords of %s may be in any case', async (name, keywords) => {
  const clean = await useFile(name, utf8(SOURCES[name]));
  for (const recase of ['toLowerCase', 'toUpperCase'] as const) {
    const saved = SOURCES[name].replace(keywords, (word) => word[recase]());
    expect(await useFile(name, utf8(saved))).toEqual(clean);
  }
});

it.each([
  ['a.bvh', /(?<=\d)\.(?=\d)/g],
  ['a.dae', /(?<=[\s>-]\d+)\.(?=\d)/g],
])('%s plays the same with decimal commas', async (name, points) => {
  const saved = SOURCES[name].replace(points, ',');
  expect(saved).not.toBe(SOURCES[name]);
  expect(await useFile(name, utf8(saved))).toEqual(await useFile(name, utf8(SOURCES[name])));
});

it.each(TEXT_FILES)('%s keeps a Japanese name with a space', async (name) => {
  const { rig } = await readAsset(SPECIMENS[name], name);
  expect(rig.nodes.map((node) => node.name)).toContain(TAIL);
});

it.each([2, 4, 4e9])('a BVH of 3 rows that claims %d plays them, and warns', async (count) => {
  const saved = utf8(SOURCES['a.bvh'].replace('Frames: 3', `Frames: ${count}`));
  const { clips, warnings } = await readAsset(saved, 'a.bvh');
  expect(clips[0].durationSeconds).toBe(0.5);
  expect(warnings.map(({ code }) => code)).toEqual(['frame-count']);
});

it.each([
  ['a.bvh', 'OFFSET 0 0.1 0', 'OFFSET 0 0..1 0'],
  ['a.vpd', 'Bone0{左足ＩＫ\n  0,1.5', 'Bone0{左足ＩＫ\n  0,1,5'],
  ['ascii.fbx', 'Connections:', 'Connections'],
  ['a.dae', '<asset>', '<asset<'],
  ['a.gltf', '"source": 0', '"source": NaN'],
  ['a.gltf', '"source": 0', '"source" 0'],
  ['a.json', '"interpolation": 2302', '"interpolation": Discrete'],
  ['a.kasane.json', '"heading": 90', '"heading": ninety'],
])('a mistake in %s is reported with its line', async (name, right, wrong) => {
  const source = `\n\n${SOURCES[name]}`;
  const line = source.slice(0, source.indexOf(right)).split('\n').length;
  await expect(useFile(name, utf8(source.replace(right, wrong)))).rejects.toThrow(
    new RegExp(`${name}: .*line ${line}\\b`, 'is'),
  );
});
