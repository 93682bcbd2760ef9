import JSON5 from 'json5';
import { lineAt } from '../../core/decode-text';
import { parseJson } from '../../core/parse-json';
import { InputError, messageOf } from '../../core/problem';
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
    return [parseJson(source)];
  } catch (error) {
    if (error instanceof InputError && error.code === 'limit') throw error;
    return outermostBrackets(source)
      .filter(({ literal }) => /\btracks["']?\s*:/.test(literal))
      .map(({ literal, start }) => parseLiteral(literal, () => lineAt(source, start)));
  }
}

interface Literal {
  literal: string;
  start: number;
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
  if (depth > 0) {
    throw new InputError('truncated', text`The file is cut short: a bracket is never closed.`);
  }
  return found;
}

function parseLiteral(literal: string, firstLine: () => number): unknown {
  try {
    return JSON5.parse(literal);
  } catch (error) {
    const [, cause, line = 1] =
      /^(?:JSON5: )?(.*?)(?: at (\d+):\d+)?$/s.exec(messageOf(error)) ?? [];
    throw new InputError(
      'not-data',
      text`The clip is not plain data at line ${firstLine() + Number(line) - 1} (${cause ?? ''}). Code in a file is never run.`,
    );
  }
}
