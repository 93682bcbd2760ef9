import { describe, expect, it } from 'vitest';
import { type LayersFile, projectOf } from '../../testing/library';
import { saveProject } from '../save';
import type { Project } from '../schema';
import { copyGroup, duplicate, paste } from './copy';
import { addLayer, duplicateLayer, moveLayer, removeLayer, updateLayer } from './layers';
import { rippleEnd, rippleRemove } from './ripple';
import { moveStrips, updateStrips } from './strips';
import {
  fadeInUntil,
  fadeOutFrom,
  slip,
  stretchEnd,
  stretchStart,
  type TimeEdit,
  trimEnd,
  trimStart,
} from './trim';
import { moveWeightKey, removeWeightKey, setWeightKey, weightAt } from './weight-keys';
import { findJoin, joinTimes, listJoins, setJoinTime } from './window';

/** Every clip lasts four seconds. Ids count from 1 through each layer and then its strips. */
const seconds = (): number => 4;

type Strips = NonNullable<NonNullable<LayersFile>[number]['strips']>;

const of = (...layers: Strips[]): Project =>
  projectOf(
    'model',
    layers.map((strips) => ({ strips })),
    { kasane: 2, fps: 10 },
  );

/** Each layer's strips as they are saved, so that defaults are left out. */
const saved = (project: Project): (Strips | undefined)[] =>
  saveProject(project).characters[0].layers?.map(({ strips }) => strips) ?? [];

describe('editing one strip by a time', () => {
  const edits = { trimStart, trimEnd, slip, stretchStart, stretchEnd, fadeInUntil, fadeOutFrom };
  const cases: [keyof typeof edits, Strips[0], number, Strips[0]][] = [
    ['trimStart', { start: 1 }, 2.5, { start: 2.5, in: 1.5 }],
    ['trimStart', { start: 1, speed: 2 }, 1.5, { start: 1.5, in: 1, speed: 2 }],
    ['trimStart', { start: 1, reverse: true }, 2, { start: 2, out: 3, reverse: true }],
    ['trimStart', { start: 3, in: 1 }, 0, { start: 2 }],
    ['trimStart', { start: 1 }, 9, { start: 4.9, in: 3.9 }],
    ['trimStart', { start: 4, loop: 2 }, 2, { start: 2, loop: 2.5 }],
    ['trimStart', { start: 4, loop: -1 }, 1, { start: 1, loop: -1 }],
    ['trimEnd', { start: 1 }, 4, { start: 1, out: 3 }],
    ['trimEnd', { reverse: true, speed: 2 }, 1.5, { in: 1, reverse: true, speed: 2 }],
    ['trimEnd', { out: 2 }, 3, { out: 3 }],
    ['trimEnd', { in: 1, out: 2 }, 6, { in: 1, loop: 2 }],
    ['trimEnd', { out: 2, loop: 2 }, 5, { out: 2, loop: 2.5 }],
    ['trimEnd', { loop: -1 }, 10, { loop: 2.5 }],
    ['trimEnd', { start: 1 }, 0, { start: 1, out: 0.1 }],
    ['trimEnd', { out: 2, loop: 2, seam: 0.2 }, 1, { out: 2, loop: 0.5, seam: 0.2 }],
    ['trimEnd', { out: 2, loop: 0.5, seam: 0.2 }, 5, { out: 2, loop: 2.5, seam: 0.2 }],
    ['trimStart', { out: 2, seam: 0.2 }, 1, { start: 1, out: 2, loop: 0.5, seam: 0.2 }],
    ['slip', { in: 1, out: 2 }, 0.5, { in: 0.5, out: 1.5 }],
    ['slip', { in: 1, out: 2, speed: 2 }, -0.5, { in: 2, out: 3, speed: 2 }],
    ['slip', { in: 1, out: 2, reverse: true }, 0.5, { in: 1.5, out: 2.5, reverse: true }],
    ['slip', { in: 1, out: 2 }, -9, { in: 3 }],
    ['stretchEnd', { start: 1 }, 9, { start: 1, speed: 0.5 }],
    ['stretchEnd', { loop: 2 }, 2, { loop: 2, speed: 4 }],
    ['stretchStart', { start: 1 }, 3, { start: 3, speed: 2 }],
    ['stretchStart', { start: 4 }, -5, { speed: 0.5 }],
    ['fadeInUntil', { start: 1 }, 1.5, { start: 1, fadeIn: 0.5 }],
    ['fadeInUntil', { start: 1 }, 9, { start: 1, fadeIn: 4 }],
    ['fadeOutFrom', { start: 1 }, 4.5, { start: 1, fadeOut: 0.5 }],
    ['fadeOutFrom', { clamp: true }, 3, { fadeOut: 1 }],
  ];
  it.each(cases)('%s of %j at %d', (name, strip, time, expected) => {
    const edit: TimeEdit = edits[name];
    expect(saved(edit(of([strip]), 2, time, seconds))).toEqual([[expected]]);
  });

  it('returns the same project when nothing changes, so that no undo step is made', () => {
    const project = of([{ start: 1 }]);
    expect(trimStart(project, 2, 1, seconds)).toBe(project);
    expect(trimEnd(project, 2, 5, seconds)).toBe(project);
    expect(slip(project, 2, 1, seconds)).toBe(project);
    expect(moveStrips(project, [2], 0, 1)).toBe(project);
    expect(updateStrips(project, [2], { start: 1 })).toBe(project);
    expect(trimEnd(project, 99, 3, seconds)).toBe(project);
  });
});

describe('moving', () => {
  const project = of([{ start: 1 }, { start: 6 }], [{ start: 3 }], []);

  it('stops a whole selection at the start of the timeline', () => {
    expect(saved(moveStrips(project, [2, 5], -2))).toEqual([
      [{}, { start: 6 }],
      [{ start: 2 }],
      [],
    ]);
  });

  it('stops a whole selection at the top layer', () => {
    expect(saved(moveStrips(project, [2, 5], 0.5, 4))).toEqual([
      [{ start: 6 }],
      [{ start: 1.5 }],
      [{ start: 3.5 }],
    ]);
  });

  it('does not accumulate rounding errors', () => {
    const moved = [1, 2, 3].reduce((now) => moveStrips(now, [2], 0.1), of([{}]));
    expect(saved(moved)).toEqual([[{ start: 0.3 }]]);
  });
});

describe('ripple', () => {
  const chain = of([{}, { start: 3 }, { start: 6 }, { start: 12 }], [{ start: 8 }]);

  it('closes the gap and keeps the window, on that layer alone', () => {
    expect(saved(rippleRemove(chain, [3], seconds))).toEqual([
      [{}, { start: 3 }, { start: 9 }],
      [{ start: 8 }],
    ]);
  });

  it('keeps a gap that followed the strip', () => {
    expect(saved(rippleRemove(chain, [4], seconds))[0]).toEqual([{}, { start: 3 }, { start: 8 }]);
  });

  it('closes up the whole of an endless strip', () => {
    const project = of([{ loop: -1 }, { start: 10, fadeIn: 1 }]);
    expect(saved(rippleRemove(project, [2], seconds))).toEqual([[{ fadeIn: 1 }]]);
  });

  it('carries later strips along with an end', () => {
    expect(saved(rippleEnd(trimEnd)(chain, 3, 6, seconds))[0]).toEqual([
      {},
      { start: 3, out: 3 },
      { start: 5 },
      { start: 11 },
    ]);
  });
});

describe('copying', () => {
  const project = of([{ file: 'a', start: 2 }], [{ file: 'b', start: 3, speed: 2 }], []);
  const both = { ids: [2, 4], media: [] };

  it('pastes with the same spacing, on lower layers if it would not fit at the top', () => {
    const pasted = paste(project, copyGroup(project, both), { character: 0, layer: 5, time: 10 });
    expect(pasted?.ids).toEqual([6, 7]);
    expect(saved(pasted?.project ?? project).slice(1)).toEqual([
      [
        { file: 'b', start: 3, speed: 2 },
        { file: 'a', start: 10 },
      ],
      [{ file: 'b', start: 11, speed: 2 }],
    ]);
  });

  it('duplicates after the last end', () => {
    const lengths = { clipSeconds: seconds, media: { files: {}, sounds: {} } };
    const [lower, upper] = saved(duplicate(project, both, lengths)?.project ?? project);
    expect([lower?.[1].start, upper?.[1].start]).toEqual([6, 7]);
  });

  it("names the model's file, so that its own clip plays on another character", () => {
    const [copy] = copyGroup(of([{ clip: 'Walk' }]), { ids: [2], media: [] });
    expect(copy).toMatchObject({ strip: { file: 'model' } });
  });
});

describe('a blend window', () => {
  const project = of([{ start: 1 }, { start: 4 }]);
  const set = (from: Project, which: Parameters<typeof setJoinTime>[2], time: number) =>
    saved(setJoinTime(from, 3, which, time, seconds))[0];

  it('has four times', () => {
    const join = findJoin(project, 3, seconds);
    expect(join && joinTimes(join)).toEqual({ aStart: 1, aEnd: 5, bStart: 4, bEnd: 8 });
    expect(listJoins(project.characters[0].layers[0].strips, seconds)).toEqual([join]);
  });

  it('moves a strip for a start, and trims it for an end', () => {
    expect(set(project, 'aStart', 2)).toEqual([{ start: 2 }, { start: 4 }]);
    expect(set(project, 'aEnd', 4.5)).toEqual([{ start: 1, out: 3.5 }, { start: 4 }]);
    expect(set(project, 'bStart', 0)).toEqual([{ start: 1 }, { start: 1.1 }]);
    expect(set(project, 'bEnd', 7)).toEqual([{ start: 1 }, { start: 4, out: 3 }]);
  });

  it("ends an endless A through B's fade", () => {
    const endless = of([{ loop: -1 }, { start: 6 }]);
    expect(set(endless, 'aEnd', 6.5)).toEqual([{ loop: -1 }, { start: 6, fadeIn: 0.5 }]);
  });
});

describe('layers', () => {
  const project = projectOf('model', [{ name: 'a', strips: [{}] }, { name: 'b' }]);
  const names = ({ characters }: Project): string =>
    characters[0].layers.map(({ name }) => name).join('');

  it('are added, moved and removed', () => {
    expect(names(addLayer(project, 0, { name: 'c' }).project)).toBe('abc');
    expect(names(moveLayer(project, 1, 5))).toBe('ba');
    expect(moveLayer(project, 1, -1)).toBe(project);
    expect(names(removeLayer(project, 1))).toBe('b');
  });

  it('are duplicated with new ids throughout', () => {
    expect(duplicateLayer(project, 1, 'c').project.characters[0].layers).toMatchObject([
      { id: 1, strips: [{ id: 2 }] },
      { id: 4, name: 'c', strips: [{ id: 5 }] },
      { id: 3 },
    ]);
  });
});

describe('weight keys', () => {
  const keys: [number, number][] = [
    [1, 0],
    [3, 0.8],
  ];
  const project = updateLayer(of([]), 1, { weight: keys });
  const weight = ({ characters }: Project): unknown => characters[0].layers[0].weight;

  it('are joined by straight lines, and hold beyond the ends', () => {
    expect([0, 2, 3, 9].map((time) => weightAt(keys, time))).toEqual([0, 0.4, 0.8, 0.8]);
  });

  it('are added on the curve', () => {
    expect(weight(setWeightKey(project, 1, 1.5))).toEqual([
      [1, 0],
      [1.5, 0.2],
      [3, 0.8],
    ]);
  });

  it('stop a frame short of a neighbour, and within 0 to 1', () => {
    expect(weight(moveWeightKey(project, 1, 0, [7, 2]))).toEqual([
      [2.9, 1],
      [3, 0.8],
    ]);
  });

  it('leave a constant when the last one goes', () => {
    expect(weight(removeWeightKey(removeWeightKey(project, 1, 0), 1, 0))).toBe(0.8);
  });
});
