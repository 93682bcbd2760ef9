import { findReferenced, normalizePath } from './paths';
import { encodeShiftJis } from './shift-jis';

/** Names such as ｽｶｰﾄ are valid GBK too, so a Japanese zip may have been unpacked as Chinese. */
export function misreadAsGbk(path: string): string {
  return new TextDecoder('gb18030').decode(encodeShiftJis(normalizePath(path)));
}

/** `findReferenced`, among paths that may come from such a zip. */
export function findUnpacked(
  paths: readonly string[],
  from: string,
  reference: string,
): string | undefined {
  return findReferenced(paths, from, reference, misreadAsGbk(reference));
}
