import { strToU8, zipSync } from 'fflate';
import { expect, it } from 'vitest';
import { readZip } from './zip';

const CONTENT = strToU8('a line of text\n'.repeat(5000));

/** A zip of one entry, with one field of its directory record changed. */
function patched(offset: number, value: number, bytes = 4): Buffer {
  const zip = Buffer.from(zipSync({ 'a.txt': CONTENT }));
  zip.writeUIntLE(value, zip.indexOf('PK\x01\x02') + offset, bytes);
  return zip;
}

it('keeps stored and deflated entries under any name', () => {
  const zip = Buffer.from(
    zipSync({ ABproto__: CONTENT, b: [CONTENT, { level: 0 }], c: strToU8('') }),
  );
  zip.write('__', zip.lastIndexOf('ABproto__'));
  expect([...readZip(zip, 'a.zip')]).toEqual([
    ['__proto__', CONTENT],
    ['b', CONTENT],
    ['c', strToU8('')],
  ]);
});

it('reads ZIP64', () => {
  const zip = Buffer.from(
    'UEsDBC0AAAAAACNNmV2GphA2//////////8FABQAYS50eHQBABAABQAAAAAAAAAFAAAAAAAAAGhlbGxvUEsBAh4DLQAAAAAAI02ZXYamEDYFAAAA/////wUADAAAAAAAAQAAAKSBAAAAAGEudHh0AQAIAAUAAAAAAAAAUEsGBiwAAAAAAAAAHgMtAAAAAAAAAAAAAQAAAAAAAAABAAAAAAAAAD8AAAAAAAAAPAAAAAAAAABQSwYHAAAAAHsAAAAAAAAAAQAAAFBLBQYAAAAAAQABAD8AAAD/////AAA=',
    'base64',
  );
  expect([...readZip(zip, 'a.zip')]).toEqual([['a.txt', strToU8('hello')]]);
});

it.each(['../a', 'a/../../b', '..\\a', 'C:\\a', 'c:a', '/../a'])('refuses the entry %s', (path) => {
  expect(() => readZip(zipSync({ [path]: CONTENT }), 'a.zip')).toThrow('points outside the zip');
});

it('keeps an absolute entry inside', () => {
  expect([...readZip(zipSync({ '/a/b': CONTENT }), 'a.zip').keys()]).toEqual(['a/b']);
});

it.each([
  ['a wrong checksum', patched(16, 1), 'The entry "a.txt" is damaged'],
  ['more data than it states', patched(24, 10), 'The entry "a.txt" is damaged'],
  ['a size that its bytes cannot fill', patched(24, 2 ** 28), 'The entry "a.txt" is damaged'],
  ['a size past the limit', patched(24, 2 ** 30), 'limit of 512 MB'],
  ['LZMA', patched(10, 14, 2), 'packed in a way that Kasane cannot read'],
  ['a password', patched(8, 1, 2), 'needs a password'],
])('refuses an entry with %s', (_, zip, message) => {
  expect(() => readZip(zip, 'a.zip')).toThrow(message);
});
