import { crc32 } from 'node:zlib';
import { strToU8, zipSync } from 'fflate';
import { expect, it } from 'vitest';
import { findUnpacked } from '../base/misread';
import { readZip } from './zip';

const UNICODE_NAME_FIELD = 0x7075;
const CONTENT = strToU8('a line of text\n'.repeat(5000));

/** A zip of one entry, with one field of its directory record changed. */
function patched(offset: number, value: number, bytes = 4): Buffer {
  const zip = Buffer.from(zipSync({ 'a.txt': CONTENT }));
  zip.writeUIntLE(value, zip.indexOf('PK\x01\x02') + offset, bytes);
  return zip;
}

it('keeps stored and deflated entries under any name', async () => {
  const zip = Buffer.from(
    zipSync({ ABproto__: CONTENT, b: [CONTENT, { level: 0 }], c: strToU8('') }),
  );
  zip.write('__', zip.lastIndexOf('ABproto__'));
  expect([...(await readZip(zip, 'a.zip'))]).toEqual([
    ['__proto__', CONTENT],
    ['b', CONTENT],
    ['c', strToU8('')],
  ]);
});

it('reads ZIP64', async () => {
  const zip = Buffer.from(
    'UEsDBC0AAAAAACNNmV2GphA2//////////8FABQAYS50eHQBABAABQAAAAAAAAAFAAAAAAAAAGhlbGxvUEsBAh4DLQAAAAAAI02ZXYamEDYFAAAA/////wUADAAAAAAAAQAAAKSBAAAAAGEudHh0AQAIAAUAAAAAAAAAUEsGBiwAAAAAAAAAHgMtAAAAAAAAAAAAAQAAAAAAAAABAAAAAAAAAD8AAAAAAAAAPAAAAAAAAABQSwYHAAAAAHsAAAAAAAAAAQAAAFBLBQYAAAAAAQABAD8AAAD/////AAA=',
    'base64',
  );
  expect([...(await readZip(zip, 'a.zip'))]).toEqual([['a.txt', strToU8('hello')]]);
});

/** The name that is read for an entry whose name is these bytes, with no flag for UTF-8. */
async function nameRead(hex: string, extra: Record<number, Uint8Array> = {}): Promise<string[]> {
  const raw = Buffer.from(hex, 'hex');
  const blank = '#'.repeat(raw.length);
  const zip = Buffer.from(zipSync({ [blank]: [CONTENT, { extra }], '__MACOSX/._x': CONTENT }));
  raw.copy(zip, zip.lastIndexOf(blank));
  return [...(await readZip(zip, 'a.zip')).keys()];
}

it.each([
  // 表 ends in the byte of a backslash.
  ['Shift_JIS', '837e834e2f955c', 'ミク/表'],
  ['Shift_JIS with half-width kana', '8f8989b9837e834e2fbdb6b0c4', '初音ミク/ｽｶｰﾄ'],
  ['GBK', 'd2c2b7fe2fc9edcce5', '衣服/身体'],
  ['GBK that is also Shift_JIS', 'ccf9cdbc2fcdb7b7a2', '贴图/头发'],
  ['GBK with kana', 'b3f5d2f4a5dfa5af', '初音ミク'],
  ['UTF-8', 'e8b4b4e59bbe', '贴图'],
])('reads a name in %s', async (_, hex, name) => {
  expect(await nameRead(hex)).toEqual([name]);
});

it.each([
  ['tex\\ｽｶｰﾄ.png', '7465782fbdb6b0c42e706e67'],
  ['ﾐｸ\\ﾘﾎﾞﾝ.png', 'd0b82fd8cededd2e706e67'],
  ['tex\\ﾈｸﾀｲ1.png', '7465782fc8b8c0b2312e706e67'],
])('lets a model find its texture %s, whose Shift_JIS is also GBK', async (reference, hex) => {
  const names = await nameRead(hex);
  expect(findUnpacked(names, 'model.pmx', reference)).toBe(names[0]);
});

it('prefers the Unicode name that an archiver adds, unless the entry was renamed since', async () => {
  const field = (hex: string): Record<number, Uint8Array> => {
    const bytes = Buffer.from('\x01????머리');
    bytes.writeUInt32LE(crc32(Buffer.from(hex, 'hex')), 1);
    return { [UNICODE_NAME_FIELD]: bytes };
  };
  expect(await nameRead('b8d3b8ae', field('b8d3b8ae'))).toEqual(['머리']);
  expect(await nameRead('68616972', field('b8d3b8ae'))).toEqual(['hair']);
});

it('refuses a zip that is cut short', async () => {
  const zip = zipSync({ a: CONTENT }).subarray(0, 40);
  await expect(readZip(zip, 'a.zip')).rejects.toThrow('a.zip: The file is damaged');
});

it('refuses entries that share their bytes', async () => {
  const zip = Buffer.from(zipSync({ a: CONTENT, b: CONTENT }));
  zip.writeUInt32LE(0, zip.lastIndexOf('PK\x01\x02') + 42);
  await expect(readZip(zip, 'a.zip')).rejects.toThrow('The entry "b" is damaged');
});

it.each(['../a', 'a/../../b', '..\\a', 'C:\\a', 'c:a', '/../a'])(
  'refuses the entry %s',
  async (path) => {
    await expect(readZip(zipSync({ [path]: CONTENT }), 'a.zip')).rejects.toThrow(
      'points outside the zip',
    );
  },
);

it('keeps an absolute entry inside', async () => {
  expect([...(await readZip(zipSync({ '/a/b': CONTENT }), 'a.zip')).keys()]).toEqual(['a/b']);
});

it.each([
  ['a wrong checksum', patched(16, 1), 'The entry "a.txt" is damaged'],
  ['more data than it states', patched(24, 10), 'The entry "a.txt" is damaged'],
  ['a size that its bytes cannot fill', patched(24, 2 ** 28), 'The entry "a.txt" is damaged'],
  ['a size past the limit', patched(24, 2 ** 30), 'limit of 512 MB'],
  ['LZMA', patched(10, 14, 2), 'packed in a way that Kasane cannot read'],
  ['a password', patched(8, 1, 2), 'needs a password'],
])('refuses an entry with %s', async (_, zip, message) => {
  await expect(readZip(zip, 'a.zip')).rejects.toThrow(message);
});
