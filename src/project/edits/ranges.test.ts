import { describe, expect, it } from 'vitest';
import { createProject, createStrip } from '../create';
import { cycleTimes, leadingSpan, wholeCycles } from '../cycles';
import { restoreProject } from '../restore';
import { saveProject } from '../save';
import { layOut } from '../spans';
import { addRange, moveRange, removeRange, setRangeEnd, updateRange } from './ranges';

const project = addRange(
  { ...createProject('hero.vrm'), fps: 10 },
  { name: 'Run', start: 1, end: 3 },
);
const times = ({ ranges: [{ start, end }] }): number[] => [start, end];

describe('named ranges', () => {
  it('keep unique names', () => {
    const two = addRange(project, { name: 'Run', start: 0, end: 1 });
    expect(two.ranges.map(({ name }) => name)).toEqual(['Run', 'Run 2']);
    expect(updateRange(two, 1, { name: ' ' })).toBe(two);
    expect(removeRange(two, 0).ranges).toMatchObject([{ name: 'Run 2' }]);
  });

  it('last a frame at least, and never start before 0', () => {
    expect(times(updateRange(project, 0, { start: 7 }))).toEqual([2.9, 3]);
    expect(times(updateRange(project, 0, { end: 0 }))).toEqual([1, 1.1]);
    expect(times(moveRange(project, 0, -5))).toEqual([0, 2]);
    expect(times(moveRange(project, 0, 5))).toEqual([6, 8]);
  });

  it('move as a whole when a typed time is beyond their other end', () => {
    expect(times(setRangeEnd(project, 0, 'start', 2))).toEqual([2, 3]);
    expect(times(setRangeEnd(project, 0, 'start', 7))).toEqual([7, 9]);
    expect(times(setRangeEnd(moveRange(project, 0, 5), 0, 'end', 4))).toEqual([2, 4]);
  });

  it('are saved, and refused if they end before they start', () => {
    const saved = saveProject(updateRange(project, 0, { loop: true, root: 'node' }));
    expect(restoreProject(saved).ranges).toMatchObject([
      { name: 'Run', start: 1, end: 3, loop: true, root: 'node' },
    ]);
    expect(() => restoreProject({ ...saved, ranges: [{ name: 'Run', start: 2, end: 1 }] })).toThrow(
      /ranges\[0\]\.end/,
    );
  });
});

describe('cycles', () => {
  // One cycle of 1.5 s, then from 2 s on, 3.5 cycles at double speed.
  const spans = layOut(
    [createStrip(1), createStrip(2, { start: 2, speed: 2, loop: 3.5 })],
    () => 1.5,
  );

  it('start and end at times to snap to', () => {
    expect(spans.flatMap((span) => cycleTimes(span, 10))).toEqual([0, 1.5, 2, 2.75, 3.5, 4.25]);
  });

  it.each([
    [
      { start: 2.6, end: 4.2 },
      { start: 2.75, end: 4.25 },
    ],
    [
      { start: 1.4, end: 2.3 },
      { start: 2, end: 2.75 },
    ],
    [
      { start: 3, end: 9 },
      { start: 2, end: 4.25 },
    ],
  ])('nearest to %o are %o', (stretch, expected) => {
    expect(wholeCycles(leadingSpan(spans, stretch), stretch)).toEqual(expected);
  });
});
