import { strToU8, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { CAST_PROJECT } from '../testing/cast-project';
import { pathsIn, withValueAt } from '../testing/json-paths';
import { readArchive, writeArchive } from './archive';
import { isPreset, readPreset } from './preset';
import { readProject, restoreProject } from './restore';
import { projectJson, saveProject } from './save';

const withStrip = (strip) => ({
  kasane: 2,
  characters: [{ model: 'a.vrm', layers: [{ strips: [strip] }] }],
});

test('defaults are filled in on loading, and left out on saving', () => {
  const file = withStrip({ file: 'run.bvh', start: 2.2, loop: -1 });
  const project = restoreProject(file);
  expect(project.fps).toBe(30);
  expect(project.characters[0].layers[0].strips[0]).toMatchObject({
    speed: 1,
    root: 'follow',
    blend: 'linear',
  });
  expect(saveProject(project)).toEqual(file);
});

test.each([
  [
    withStrip({ fadein: 1 }),
    'Unknown key "fadein" in characters[0].layers[0].strips[0]. Did you mean "fadeIn"?',
  ],
  [{ kasane: 1, charcters: [] }, 'Did you mean "characters"?'],
  [{ ...withStrip({}), ranges: [{ name: 'a', end: 1, lop: true }] }, 'Did you mean "loop"?'],
  [{ ...withStrip({}), sounds: [{ file: 'a.wav', gains: 1 }] }, 'Did you mean "gain"?'],
  [{ ...withStrip({}), cameras: [{ file: 'a.vmd', strt: 1 }] }, 'Did you mean "start"?'],
  [{ ...withStrip({}), markers: [{ time: 0, BPM: 90 }] }, 'Did you mean "bpm"?'],
  [{ ...withStrip({}), files: { strips: { armspacing: 1 } } }, 'Did you mean "armSpacing"?'],
  [{ ...withStrip({}), credits: { author: [] } }, 'Did you mean "authors"?'],
  [withStrip({ speed: 0 }), 'characters[0].layers[0].strips[0].speed cannot be 0'],
  [withStrip({ loop: -2 }), '-1 for endless'],
  [withStrip({ in: 2, out: 1 }), '"out" (1) must be after "in" (2)'],
  [withStrip({ start: 1e9 }), 'the limit is 2 hours'],
  [{ ...withStrip({}), stage: { light: { colour: '#ffffff' } } }, 'Did you mean "color"?'],
  [{ ...withStrip({}), files: { a: { thickness: { hip: 2 } } } }, 'Did you mean "hips"?'],
  [{ ...withStrip({}), files: { a: { bones: { Head: 2 } } } }, 'Did you mean "head"?'],
  [
    withStrip({
      warp: [
        [1, 0],
        [0, 1],
      ],
    }),
    'warp[1] cannot be [0,1]. It must be two or more',
  ],
  [
    withStrip({
      warp: [
        [0, 0],
        [1e-300, 1],
      ],
    }),
    'both numbers rise',
  ],
  [withStrip({ contacts: { leftFoot: [[2, 1]] } }), 'must not end before it starts'],
  [withStrip({ morphs: { aa: [[0, 2]] } }), 'morphs.aa'],
  [{ kasane: 1, characters: [{}] }, 'characters[0].model is missing'],
  [{ kasane: 3, future: true }, 'newer Kasane'],
  [[], 'not a Kasane project'],
])('%j is refused with its cause', (file, cause) => {
  const read = () => readProject(strToU8(JSON.stringify(file)), 'p.kasane.json');
  expect(read).toThrow(cause);
  expect(read).toThrow(/^p\.kasane\.json: /);
});

test.each(['__proto__', 'remark'])('the key %s is refused wherever it does not belong', (key) => {
  const records = /^files$|morphs$/;
  for (const [path, value] of [[[], CAST_PROJECT] as const, ...pathsIn(CAST_PROJECT)]) {
    const isObject = typeof value === 'object' && !Array.isArray(value);
    if (!isObject || (key === 'remark' && records.test(path.join('.')))) continue;
    const read = () => restoreProject(withValueAt(CAST_PROJECT, [...path, key], 1));
    expect(read, path.join('.')).toThrow(key);
    expect(read, path.join('.')).not.toThrow(/undefined|\{\d\}/);
  }
});

test('broken JSON is refused with its line', () => {
  expect(() => readProject(strToU8('{\n"kasane": 1,\n}'), 'p')).toThrow('line 3');
});

describe.each<[string, (json: string) => Uint8Array]>([
  ['UTF-8 with a mark and CRLF', (json) => Buffer.from(`\ufeff${json.replaceAll('\n', '\r\n')}`)],
  ['UTF-16LE with a mark', (json) => Buffer.from(`\ufeff${json}`, 'utf16le')],
  ['UTF-16BE with CR', (json) => Buffer.from(json.replaceAll('\n', '\r'), 'utf16le').swap16()],
])('saved as %s', (_, encode) => {
  test('a project opens the same', () => {
    const project = restoreProject(withStrip({ file: '歩く.vmd' }));
    expect(readProject(encode(projectJson(project)), 'p')).toEqual(project);
  });

  test('a bone map is recognised and read', () => {
    const preset = { kasaneBoneMap: 1, name: '骨', boneCount: 1, bones: { hips: '腰' } };
    const bytes = encode(JSON.stringify(preset, null, '\t'));
    expect(isPreset(bytes)).toBe(true);
    expect(readPreset(bytes, 'p')).toEqual(preset);
  });
});

test.each([
  [
    [{ events: Array(20_001).fill(0) }],
    'A layer has 20001 cues and events, and the limit is 20000',
  ],
  [Array(2).fill({ cues: Array(10_001).fill(0) }), 'cues: It has a list of 20002 items'],
  [Array(4).fill({ events: Array(16_000).fill(0) }), 'limit of 60000'],
  [[{ events: [{ time: 7201, event: 0 }] }], 'the limit is 2 hours'],
])('cues and events past a limit are refused by name (%#)', (layers, cause) => {
  expect(() => restoreProject({ kasane: 1, characters: [{ model: 'a', layers }] })).toThrow(cause);
});

describe('archives', () => {
  test('hold the project and its files, wherever those were', async () => {
    const files = new Map(
      ['ミク/a.vrm', '../up.bvh', '/root.bvh', 'C:\\x\\y.bvh'].map((path) => [path, strToU8(path)]),
    );
    const project = restoreProject(withStrip({ file: '../up.bvh' }));
    expect(await readArchive(writeArchive({ project, files }), 'p.kasane')).toEqual({
      project,
      files,
    });
  });

  test('are refused by name if an escaped path is damaged', async () => {
    const json = strToU8(JSON.stringify(withStrip({})));
    const zip = zipSync({ 'project.kasane.json': json, '_outside/..%2/up.bvh': strToU8('x') });
    await expect(readArchive(zip, 'p.kasane')).rejects.toThrow(/p.kasane: The entry .* is damaged/);
  });

  test('keep files whose names the archive itself reserves', async () => {
    const files = new Map(['project.kasane.json', '_outside/a/b.png'].map((p) => [p, strToU8(p)]));
    const project = restoreProject(withStrip({}));
    expect(await readArchive(writeArchive({ project, files }), 'p.kasane')).toEqual({
      project,
      files,
    });
  });

  test('give every file by its path from the project, wherever that lies in the zip', async () => {
    const zip = zipSync({
      'show/takes/one.kasane.json': strToU8(JSON.stringify(withStrip({}))),
      'show/takes/a.bvh': strToU8(''),
      'show/models/a.vrm': strToU8(''),
      'a.bvh': strToU8(''),
    });
    const { files } = await readArchive(zip, 'show.zip');
    expect([...files.keys()]).toEqual(['a.bvh', '../models/a.vrm', '../../a.bvh']);
  });
});
