import { InputError, type Warning, warning } from '../../base/problem';
import { type Text, text } from '../../base/text';
import type { Cursor } from '../mmd/cursor';

/** A PMX file being read: the cursor, and what the header says about the rest. */
export interface PmxSource {
  cursor: Cursor;
  extraUvs: number;
  hasSoftBodies: boolean;
  /** The size of each kind of index. */
  bytes: Record<'vertex' | 'texture' | 'material' | 'bone' | 'morph' | 'body', number>;
  string(): string;
  /** Reads a part's Japanese and English names, and returns the Japanese one, which motions use. */
  name(): string;
  /** Warns, once, of something that the file uses and Kasane does not. */
  unsupported(what: Text): void;
}

/** The smallest size of a pair of names: two empty strings. */
export const NAME_BYTES = 8;

export function readHeader(cursor: Cursor, warnings: Warning[]): PmxSource {
  if (cursor.remaining < 4 || !/^PMX/i.test(cursor.name(4))) {
    throw new InputError('wrong-format', text`This is not a PMX model.`);
  }
  const version = cursor.float().toFixed(1);
  if (version !== '2.0' && version !== '2.1') {
    const what = text`PMX ${version} is not supported. Save the model as PMX 2.0 or 2.1.`;
    throw new InputError('unsupported-version', what);
  }
  const settings = [...cursor.bytes(cursor.u8())];
  const [encoding, extraUvs, vertex, texture, material, bone, morph, body] = settings;
  const bytes = { vertex, texture, material, bone, morph, body };
  if (encoding > 1 || extraUvs > 4 || Object.values(bytes).some((n) => ![1, 2, 4].includes(n))) {
    throw new InputError('damaged', text`The PMX header is damaged.`);
  }
  const decoder = new TextDecoder(encoding === 0 ? 'utf-16le' : 'utf-8');
  const string = (): string => decoder.decode(cursor.bytes(cursor.u32()));
  return {
    cursor,
    extraUvs,
    hasSoftBodies: version === '2.1',
    bytes,
    string,
    name() {
      const [japanese, english] = [string(), string()];
      return japanese || english;
    },
    unsupported(what) {
      if (!warnings.some((known) => known.text.key === what.key)) {
        warnings.push(warning('unsupported-feature', what));
      }
    },
  };
}
