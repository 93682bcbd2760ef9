import { checkLimit } from '../base/limits';
import { InputError, type Warning, warning } from '../base/problem';
import { listNames, nearestWord, text } from '../base/text';
import { EPSILON_SECONDS } from '../base/time';
import type { NamedRange, Project } from '../project/schema';
import type { ExportRange } from './export-range';
import { EXPORT_FORMATS } from './formats';
import type { BakeOptions } from './options';
import { clipName } from './presets';

/** The clips that the options ask for on a timeline of `seconds`, as `nameOf` names them. */
export function planRanges(
  options: BakeOptions,
  seconds: number,
  warnings: Warning[],
  nameOf: (name: string) => string,
): ExportRange[] {
  const { pose, rootNode, label } = EXPORT_FORMATS[options.format];
  const { name, start = 0, end = seconds, loop = false, recentre = false } = options;
  const { root = 'hips', turning, height = 'hips', keepHeading = true } = options;
  const endsEarly = end < seconds - EPSILON_SECONDS;
  const asked: ExportRange[] = options.ranges?.length
    ? options.ranges.map((range) => ({ ...range, recentre: true, endsEarly: true }))
    : [{ name, start, end, loop, root, turning, height, recentre, keepHeading, endsEarly }];
  const ranges = asked.map((range): ExportRange => {
    const own = pose ? { ...range, end: range.start } : range;
    checkSpan(own.start, own.end);
    const loops = own.loop && own.end > own.start;
    return {
      ...own,
      name: clipName(nameOf(own.name), loops, options.preset),
      loop: loops,
      root: own.root === 'node' && !rootNode ? 'hips' : own.root,
    };
  });
  if (ranges.some((range, i) => range.root !== asked[i].root)) {
    warnings.push(
      warning('no-root-node', text`${label} has no root node, so the travel stays in the hips.`),
    );
  }
  return ranges;
}

/** Throws unless the timeline can be exported from `start` to `end`, which are in seconds. */
export function checkSpan(start: number, end: number): void {
  checkLimit('seconds', end);
  if (start >= 0 && end >= start) return;
  throw new InputError(
    'bad-option',
    text`The export cannot start at ${start} s, as it ends at ${Number(end.toFixed(4))} s.`,
  );
}

/** The project's ranges with the given names, in that order, or all of them. */
export function findRanges({ ranges }: Project, names?: readonly string[]): NamedRange[] {
  if (ranges.length === 0) throw new InputError('no-ranges', text`The project has no ranges.`);
  const known = ranges.map(({ name }) => name);
  const find = (name: string): NamedRange => {
    if (known.includes(name)) return ranges[known.indexOf(name)];
    throw new InputError(
      'no-such-range',
      text`There is no range "${name}". Did you mean "${nearestWord(name, known)}"? The project has ${listNames(known)}.`,
    );
  };
  return names?.map(find) ?? ranges;
}
