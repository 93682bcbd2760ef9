import { visit } from 'jsonc-parser';
import { lineAt } from './decode-text';
import { checkLimit } from './limits';
import { InputError, messageOf } from './problem';
import { text } from './text';

/** `JSON.parse` within the limits. A syntax error is an `InputError` that gives its line. */
export function parseJson(source: string): unknown {
  if (source.trim() === '') throw new InputError('empty', text`The file is empty.`);
  checkJsonSize(source);
  try {
    return JSON.parse(source);
  } catch (error) {
    const throwAt = (offset: number): never => {
      const what = text`It is not valid JSON at line ${lineAt(source, offset)} (${messageOf(error)}).`;
      throw new InputError('bad-json', what);
    };
    visit(source.trimEnd(), { onError: (_, at) => throwAt(at) }, { disallowComments: true });
    return throwAt(source.trimEnd().length);
  }
}

const [QUOTE, BACKSLASH, COMMA, COLON] = [...'"\\,:'].map((char) => char.charCodeAt(0));
/** With this bit cleared, braces are brackets. */
const BRACE_BIT = 0x20;
const [OPEN, CLOSE] = [...'[]'].map((char) => char.charCodeAt(0));

/** Parsed, a text can take thirty times its size, so its elements are counted first. */
function checkJsonSize(source: string): void {
  let [depth, elements, values] = [0, 0, 0];
  for (let at = 0; at < source.length; at++) {
    const code = source.charCodeAt(at);
    if (code === COMMA) values++;
    else if (code === QUOTE) at = closingQuote(source, at);
    else if ((code & ~BRACE_BIT) === CLOSE) depth--;
    else if ((code & ~BRACE_BIT) === OPEN || code === COLON) {
      if (code !== COLON) checkLimit('nesting', ++depth);
      checkLimit('elements', ++elements);
    }
  }
  checkLimit('values', values);
}

function closingQuote(source: string, opening: number): number {
  for (let at = source.indexOf('"', opening + 1); at >= 0; at = source.indexOf('"', at + 1)) {
    let escapes = 0;
    while (source.charCodeAt(at - 1 - escapes) === BACKSLASH) escapes++;
    if (escapes % 2 === 0) return at;
  }
  return source.length;
}
