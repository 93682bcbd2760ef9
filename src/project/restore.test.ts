import { strToU8, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { readArchive, writeArchive } from './archive';
import { readProject, restoreProject } from './restore';
import { projectJson, saveProject } from './save';
import { readZip } from './zip';

const withStrip = (strip) => ({
  kasane: 1,
  characters: [{ model: 'a.vrm', layers: [{ strips: [strip] }] }],
});

test('defaults are filled in on the way in, and left out on the way out', () => {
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
  [{ ...withStrip({}), credits: { author: [] } }, 'Did you mean "authors"?'],
  [withStrip({ speed: 0 }), 'characters[0].layers[0].strips[0].speed cannot be 0'],
  [withStrip({ loop: -2 }), '-1 for endless'],
  [withStrip({ in: 2, out: 1 }), '"out" (1) must be after "in" (2)'],
  [withStrip({ start: 1e9 }), 'the limit is 2 hours'],
  [{ kasane: 1, characters: [{}] }, 'characters[0].model is missing'],
  [{ kasane: 2, future: true }, 'newer Kasane'],
  [[], 'not a Kasane project'],
])('%j is refused with its cause', (file, cause) => {
  const read = () => readProject(strToU8(JSON.stringify(file)), 'p.kasane.json');
  expect(read).toThrow(cause);
  expect(read).toThrow(/^p\.kasane\.json: /);
});

test('broken JSON is refused with its line', () => {
  expect(() => readProject(strToU8('{\n"kasane": 1,\n}'), 'p')).toThrow('line 3');
});

test('a project saved by Notepad opens', () => {
  const json = `\ufeff${projectJson(restoreProject(withStrip({}))).replaceAll('\n', '\r\n')}`;
  for (const encoding of ['utf8', 'utf16le']) {
    expect(readProject(Buffer.from(json, encoding), 'p').characters[0].model).toBe('a.vrm');
  }
});

describe('archives', () => {
  test('hold the project and its files, wherever those were', () => {
    const files = new Map(
      ['ミク/a.vrm', '../up.bvh', '/root.bvh', 'C:\\x\\y.bvh'].map((path) => [path, strToU8(path)]),
    );
    const project = restoreProject(withStrip({ file: '../up.bvh' }));
    expect(readArchive(writeArchive({ project, files }), 'p.kasane')).toEqual({ project, files });
  });

  test('are refused by name if an escaped path is damaged', () => {
    const json = strToU8(JSON.stringify(withStrip({})));
    const zip = zipSync({ 'project.kasane.json': json, '_outside/..%2/up.bvh': strToU8('x') });
    expect(() => readArchive(zip, 'p.kasane')).toThrow('p.kasane: The file is damaged');
  });

  test('may have Shift_JIS names', () => {
    const zip = Buffer.from(zipSync({ 'ABCD/EF.pmx': strToU8('x'), '__MACOSX/._x': strToU8('') }));
    // ミク/表.pmx, whose 表 ends in the byte of a backslash.
    const name = Buffer.from('837e834e2f955c', 'hex');
    for (let at = zip.indexOf('ABCD/EF'); at >= 0; at = zip.indexOf('ABCD/EF')) name.copy(zip, at);
    expect([...readZip(zip, 'm.zip').keys()]).toEqual(['ミク/表.pmx']);
  });

  test('are refused if an entry points outside, or if they are cut short', () => {
    const zip = zipSync({ 'a/../../x': strToU8('x') });
    expect(() => readZip(zip, 'm.zip')).toThrow('m.zip: The entry "a/../../x" points outside');
    expect(() => readZip(zip.subarray(0, 40), 'm.zip')).toThrow('m.zip: The file is damaged');
  });
});
