import { describe, type Warning } from '../base/problem';
import { render } from '../base/text';
import { estimateTimeLeft } from '../base/time-left';
import { BODY_CHECK } from '../bind/humanoid/check-body';
import type { Credits } from '../formats/asset';

/** Results go to standard output, and everything else to standard error. */

/** Names come from files, so terminal control characters are shown as escapes. */
function printable(line: string): string {
  return line.replace(
    /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** A reader such as `head` may close a pipe early, which is not an error. A full disk is. */
export function catchStreamErrors(): void {
  process.stderr.on('error', () => {});
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code === 'EPIPE') return;
    printNote(`error: Standard output: It cannot be written (${error.message}).`);
    process.exitCode = 1;
  });
}

export function printLines(lines: readonly string[]): void {
  process.stdout.write(`${lines.map(printable).join('\n')}\n`);
}

/** `JSON.stringify` leaves some control characters raw. Escaping them keeps the JSON valid. */
export function printJson(value: unknown): void {
  printLines([JSON.stringify(value)]);
}

export function printNote(line: string): void {
  process.stderr.write(`${printable(line)}\n`);
}

const BONE_MAP_HINT =
  'note: "kasane inspect FILE" shows which bone has each role. Correct them in the bone map: View › Bone map in the editor, or "bones" under "files" in the project.';

export function printWarnings(warnings: readonly Warning[]): void {
  for (const each of warnings) printNote(`warning: ${describe(each)}`);
  if (warnings.some(({ code }) => code === BODY_CHECK)) printNote(BONE_MAP_HINT);
}

const MOST_TERMS_CHARACTERS = 200;

/** Terms can run to pages, so only their start is shown. */
export function printCredits(credits: Credits | undefined): void {
  if (credits?.authors.length) printNote(`Authors: ${credits.authors.join(', ')}`);
  const terms = credits?.terms?.replace(/\s+/g, ' ');
  if (!terms) return;
  const isLong = terms.length > MOST_TERMS_CHARACTERS;
  printNote(`Terms: ${terms.slice(0, MOST_TERMS_CHARACTERS)}${isLong ? '…' : ''}`);
}

interface ProgressBar {
  show(done01: number, label?: string): void;
  /** Call it before printing anything else. */
  clear(): void;
}

const BAR_CELLS = 30;
const ERASE_LINE = '\r\x1b[K';

/** It draws only on a terminal, so that logs stay clean. */
export function createProgressBar(
  stream: Pick<NodeJS.WriteStream, 'isTTY' | 'write'> = process.stderr,
): ProgressBar {
  let shown = '';
  const timeLeft = estimateTimeLeft();
  const draw = (line: string): void => {
    if (stream.isTTY && line !== shown) stream.write(ERASE_LINE + line);
    shown = line;
  };
  return {
    show(done01, label = '') {
      const bar = '█'.repeat(Math.floor(done01 * BAR_CELLS)).padEnd(BAR_CELLS, '░');
      const left = timeLeft(done01, performance.now() / 1000);
      const notes = [label, left && `about ${render(left)} left`].filter(Boolean);
      draw(`${bar} ${Math.floor(100 * done01)}% ${notes.join(', ')}`);
    },
    clear: () => draw(''),
  };
}
