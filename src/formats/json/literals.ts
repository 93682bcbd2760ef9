import JSON5 from 'json5';
import { lineAt } from '../../base/decode-text';
import { parseJson } from '../../base/parse-json';
import { InputError, messageOf } from '../../base/problem';
import { text } from '../../base/text';

/** Comments, strings and brackets: all that is needed to find where a literal ends. */
const TOKENS =
  /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"(?:[^"\\\n]|\\[\s\S])*"?|'(?:[^'\\\n]|\\[\s\S])*'?|[{}[\]]/g;

/**
 * The data in a JSON file, or the outermost literals with a `tracks` key in a script.
 * The rest of a script is ignored, and none of it is ever run.
 */
export function parseLiterals(source: string): unknown[] {
  try {
    return [parseJson(source)];
  } catch (error) {
    if (error instanceof InputError && error.code === 'limit') throw error;
  }
  // A file that starts as data is parsed whole, or a stray bracket would silently drop the rest.
  if (/^\s*[{[]/.test(source)) {
    return [
      parseLiteral(source, { literal: source.trimEnd().replace(/;$/, ''), start: 0 }, notJson),
    ];
  }
  return outermostBrackets(source)
    .filter(({ literal, isOpen }) => isOpen || /\btracks["']?\s*:/.test(literal))
    .map((literal) => parseLiteral(source, literal, notData));
}

interface Literal {
  literal: string;
  start: number;
  /** Whether it is never closed, and so runs to the end of the file. */
  isOpen?: boolean;
}

function outermostBrackets(source: string): Literal[] {
  const found: Literal[] = [];
  let depth = 0;
  let start = 0;
  for (const { 0: token, index } of source.matchAll(TOKENS)) {
    if (token === '{' || token === '[') {
      if (depth++ === 0) start = index;
    } else if ((token === '}' || token === ']') && depth > 0 && --depth === 0) {
      found.push({ literal: source.slice(start, index + 1), start });
    }
  }
  return depth > 0 ? [...found, { literal: source.slice(start), start, isOpen: true }] : found;
}

function parseLiteral(
  source: string,
  { literal, start }: Literal,
  refusal: (line: number, cause: string) => InputError,
): unknown {
  try {
    // JSON5 counts lines by line feeds alone.
    return JSON5.parse(literal.replace(/\r\n?/g, '\n'));
  } catch (error) {
    const [, cause = '', line = 1] =
      /^(?:JSON5: )?(.*?)(?: at (\d+):\d+)?$/s.exec(messageOf(error)) ?? [];
    if (cause === 'invalid end of input') {
      throw new InputError('truncated', text`The file is cut short: a bracket is never closed.`);
    }
    throw refusal(lineAt(source, start) + Number(line) - 1, cause);
  }
}

function notJson(line: number, cause: string): InputError {
  return new InputError('bad-json', text`It is not valid JSON at line ${line} (${cause}).`);
}

function notData(line: number, cause: string): InputError {
  return new InputError(
    'not-data',
    text`The clip is not plain data at line ${line} (${cause}). Code in a file is never run.`,
  );
}
