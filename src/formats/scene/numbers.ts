import { concat } from '../concat';

/** Characters parsed at a time. A string for every number of a large mesh would exhaust memory. */
const CHUNK_LENGTH = 2 ** 16;

/** The words of `source` as numbers. `word` is a global pattern that matches no white space. */
export function parseNumbers(
  source: string,
  word: RegExp,
  parse: (word: string) => number = Number,
): Float64Array {
  const parsePiece = (piece: string): Float64Array =>
    Float64Array.from(piece.match(word) ?? [], parse);
  if (source.length <= CHUNK_LENGTH) return parsePiece(source);
  const pieces: Float64Array[] = [];
  for (let start = 0, end = 0; start < source.length; start = end) {
    word.lastIndex = start + CHUNK_LENGTH;
    end = word.test(source) ? word.lastIndex : source.length;
    pieces.push(parsePiece(source.slice(start, end)));
  }
  return concat<Float64Array>(Float64Array, pieces);
}
