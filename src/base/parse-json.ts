import { lineAt } from './decode-text';
import { checkLimit } from './limits';
import { InputError, messageOf } from './problem';
import { text } from './text';

/** `JSON.parse` within the limits. A mistake is an `InputError`, with its line if the engine tells. */
export function parseJson(source: string): unknown {
  if (source.trim() === '') throw new InputError('empty', text`The file is empty.`);
  checkJsonSize(source);
  try {
    return JSON.parse(source);
  } catch (error) {
    const cause = messageOf(error);
    const line = lineOfMistake(source, cause);
    throw new InputError(
      'bad-json',
      line
        ? text`It is not valid JSON at line ${line} (${cause}).`
        : text`It is not valid JSON (${cause}).`,
    );
  }
}

/** V8 gives a position, or else quotes the text around the mistake. Firefox gives the line. */
function lineOfMistake(source: string, cause: string): number | undefined {
  const position = /position (\d+)/.exec(cause)?.[1];
  if (position) return lineAt(source, Number(position));
  const around = /, \.\.\."(.*)"(\.\.\.)? is not valid JSON$/s.exec(cause)?.[1];
  if (around) return lineAt(source, source.indexOf(around) + QUOTED_BEFORE);
  if (cause.endsWith('is not valid JSON')) return lineAt(source, earlyMistake(source));
  if (/end of JSON input/.test(cause)) return lineAt(source, source.trimEnd().length);
  return Number(/at line (\d+)/.exec(cause)?.[1]) || undefined;
}

/** Near the start, or in a short text, V8's quote has no fixed lead. The shortest bad start tells. */
function earlyMistake(source: string): number {
  for (let at = 0; at < Math.min(source.length, QUOTED_WHOLE); at++) {
    try {
      JSON.parse(source.slice(0, at + 1));
    } catch (error) {
      if (messageOf(error).startsWith('Unexpected token')) return at;
    }
  }
  return Math.max(0, source.search(/\S/));
}

const QUOTED_BEFORE = 10;
const QUOTED_WHOLE = 64;
const [QUOTE, BACKSLASH, COMMA, COLON] = [...'"\\,:'].map((char) => char.charCodeAt(0));
/** With this bit cleared, braces are brackets. */
const BRACE_BIT = 0x20;
const [OPEN, CLOSE] = [...'[]'].map((char) => char.charCodeAt(0));

/** Parsed, a text can take thirty times its size, so its parts are counted first. */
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
