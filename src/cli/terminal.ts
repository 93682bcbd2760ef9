import { describe, type Warning } from '../core/problem';

/** Results go to standard output, and everything else to standard error. */

/** Names come from files, so anything that a terminal would obey is shown as an escape. */
export function printable(line: string): string {
  return line.replace(
    /[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

export function printLines(lines: readonly string[]): void {
  process.stdout.write(`${lines.map(printable).join('\n')}\n`);
}

/** `JSON.stringify` leaves some control characters as they are, and their escapes are valid JSON. */
export function printJson(value: unknown): void {
  printLines([JSON.stringify(value)]);
}

export function printNote(line: string): void {
  process.stderr.write(`${printable(line)}\n`);
}

export function printWarnings(warnings: readonly Warning[]): void {
  for (const each of warnings) printNote(`warning: ${describe(each)}`);
}
