import { parseXml, type XmlDocument, XmlElement, XmlError } from '@rgrove/parse-xml';
import { asciiHead, countOf, decodeText, lineAt } from '../../base/decode-text';
import { checkLimit, LIMITS } from '../../base/limits';
import { unescaped } from '../../base/paths';
import { InputError } from '../../base/problem';
import { type Text, text } from '../../base/text';
import { parseNumbers } from '../scene/numbers';

export type Element = XmlElement;

export interface DaeDocument {
  root: Element;
  /** Exporters repeat ids, most often between libraries, so each has a list. */
  ids: Map<string, Element[]>;
}

/** The encoding in an XML declaration. `cp932` is Shift_JIS, the default, by a name that browsers lack. */
const CODE_PAGE = /^\s*<\?xml[^>]*\sencoding\s*=\s*["'](?!utf|cp932)([^"']+)/i;

/** For each parsed file, maps an offset to its line. Lines are counted only for an error. */
const lineFinders = new WeakMap<XmlDocument, (offset: number) => number>();

/** Parses COLLADA. No entity that the file declares is expanded, and nothing is fetched. */
export function parseDocument(bytes: Uint8Array): DaeDocument {
  const root = parseRoot(decodeXml(bytes).trimEnd());
  if (root?.name !== 'COLLADA') throw new InputError('not-dae', text`This is not a COLLADA file.`);
  const ids = new Map<string, Element[]>();
  for (const element of descendants(root)) {
    const { id } = element.attributes;
    if (id === undefined) continue;
    const alike = ids.get(id) ?? [];
    alike.push(element);
    ids.set(id, alike);
  }
  return { root, ids };
}

/** Editors save as Unicode and leave the declaration, so that only counts for other files. */
function decodeXml(bytes: Uint8Array): string {
  const declared = CODE_PAGE.exec(asciiHead(bytes))?.[1];
  try {
    return decodeText(bytes, declared);
  } catch {
    const what = text`The encoding "${String(declared)}" is unknown. Save the file as UTF-8.`;
    throw new InputError('unknown-encoding', what);
  }
}

function parseRoot(source: string): Element | null {
  checkLimit('elements', countOf(source, '<', LIMITS.elements));
  // Some exporters copy names into the file without escaping their ampersands.
  const escaped = source.trimStart().replace(/&(?!#?\w+;)/g, '&amp;');
  const findLine = (offset: number): number =>
    lineAt(source, source.search(/\S/)) - 1 + lineAt(escaped, offset);
  try {
    const parsed = parseXml(escaped, { ignoreUndefinedEntities: true, includeOffsets: true });
    lineFinders.set(parsed, findLine);
    return parsed.root;
  } catch (error) {
    // The parser recurses, so endless nesting overflows the stack.
    if (!(error instanceof XmlError)) checkLimit('nesting', Number.POSITIVE_INFINITY);
    const line = findLine(error instanceof XmlError ? error.pos : 0);
    throw damaged(text`The COLLADA file is damaged or cut short: line ${line} is not valid XML.`);
  }
}

export function lineOf({ document, start }: Element): number {
  return (document && lineFinders.get(document)?.(start)) ?? 1;
}

export function damaged(what: Text): InputError {
  return new InputError('dae-damaged', what);
}

/** The child elements, or those with one of `names`. */
export function children(parent: Element | undefined, ...names: string[]): Element[] {
  return (parent?.children ?? []).filter(
    (node): node is Element =>
      node instanceof XmlElement && (names.length === 0 || names.includes(node.name)),
  );
}

/** The first element at the end of a path of names. */
export function child(parent: Element | undefined, ...path: string[]): Element | undefined {
  return path.reduce((at, name) => children(at, name).at(0), parent);
}

/** All elements below `parent`, or those of one name, in the file's order. */
export function descendants(parent: Element | undefined, name?: string): Element[] {
  const found: Element[] = [];
  const visit = (element: Element | undefined, depth: number): void => {
    checkLimit('nesting', depth);
    for (const inner of children(element)) {
      if ((name ?? inner.name) === inner.name) found.push(inner);
      visit(inner, depth + 1);
    }
  };
  visit(parent, 0);
  return found;
}

/** The element, with one of `names`, that a reference within this file points to. */
export function lookUp(
  { ids }: DaeDocument,
  reference: string | undefined,
  ...names: string[]
): Element | undefined {
  if (reference === undefined) return undefined;
  const id = reference.trim().replace(/^#/, '');
  const candidates = ids.get(id) ?? ids.get(unescaped(id));
  return candidates?.find(({ name }) => names.includes(name));
}

/** An element's display name. A `sid` is often just `bone12`, so it is the last choice. */
export function nameOf({ attributes }: Element): string {
  return attributes.name || attributes.id || attributes.sid || '';
}

/** An attribute that holds one of the format's keywords, which are all in capitals. */
export function keywordOf(element: Element | undefined, attribute: string): string | undefined {
  return element?.attributes[attribute]?.toUpperCase();
}

/** Splits on XML white space only, since a Japanese name may contain a full-width space. */
export function wordsOf(element: Element | undefined): string[] {
  return element?.text.match(/[^ \t\r\n]+/g) ?? [];
}

/** The numbers in an element, with NaN for anything else. Some exporters write decimal commas. */
export function rawNumbersOf(element: Element | undefined): Float64Array {
  return parseNumbers(element?.text ?? '', /\S+/g, (word) => Number(word.replace(',', '.')));
}

export function numbersOf(element: Element | undefined): Float64Array {
  return checkNumbers(rawNumbersOf(element), element);
}

export function checkNumbers(numbers: Float64Array, owner: Element | undefined): Float64Array {
  if (!owner || numbers.every(Number.isFinite)) return numbers;
  const name = nameOf(owner) || owner.name;
  throw damaged(
    text`The COLLADA file is damaged: "${name}" on line ${lineOf(owner)} holds something that is not a number.`,
  );
}
