import JSON5 from 'json5';
import { InputError } from '../../core/problem';
import { text } from '../../core/text';

/** Comments, strings and brackets: all that is needed to find where a literal ends. */
const TOKENS =
  /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"(?:[^"\\\n]|\\[\s\S])*"?|'(?:[^'\\\n]|\\[\s\S])*'?|[{}[\]]/g;

/**
 * The data in a JSON file, or the outermost literals with a `tracks` key in a script.
 * The rest of a script is ignored, and none of it is ever run.
 */
export function parseLiterals(source: string): unknown[] {
  try {
    return [JSON.parse(source)];
  } catch {
    return outermostBrackets(source)
      .filter((literal) => /\btracks["']?\s*:/.test(literal))
      .map(parseLiteral);
  }
}

function outermostBrackets(source: string): string[] {
  const found: string[] = [];
  let depth = 0;
  let start = 0;
  for (const { 0: token, index } of source.matchAll(TOKENS)) {
    if (token === '{' || token === '[') {
      if (depth++ === 0) start = index;
    } else if ((token === '}' || token === ']') && depth > 0 && --depth === 0) {
      found.push(source.slice(start, index + 1));
    }
  }
  if (depth > 0) {
    throw new InputError('truncated', text`The file is cut short: a bracket is never closed.`);
  }
  return found;
}

function parseLiteral(literal: string): unknown {
  try {
    return JSON5.parse(literal);
  } catch (error) {
    const cause = error instanceof Error ? error.message.replace(/^JSON5: /, '') : String(error);
    throw new InputError(
      'not-data',
      text`The clip is not plain data (${cause}). Code in a file is never run.`,
    );
  }
}
