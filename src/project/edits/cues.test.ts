import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { createPose } from '../../rig/pose';
import { compileCharacter } from '../../runtime/evaluator';
import {
  apartMm,
  boundCharacterOf,
  CUE_SETTINGS,
  cueRig,
  randomCues,
  randomEvents,
} from '../../testing/cues';
import { projectOf } from '../../testing/library';
import { firedUntil } from '../compile';
import { restoreProject } from '../restore';
import { saveProject } from '../save';
import { addCue, addEvent, removeCue, updateCue, updateEvent } from './cues';
import { eventsToStrips } from './events-to-strips';

const project = projectOf(
  'model',
  [
    {
      cues: [
        { event: 1, clip: 'a', next: 2 },
        { event: 2, clip: 'b' },
      ],
      events: [
        { time: 1, event: 2 },
        { time: 2, event: 3 },
      ],
    },
  ],
  { kasane: 2 },
);
const [layer] = project.characters[0].layers;
const saved = (edited) => saveProject(edited).characters[0].layers;

describe('editing cues', () => {
  it('gives a new cue a number that no cue or event uses', () => {
    const added = addCue(project, layer.id, { file: 'wave.vrma' }).project;
    expect(saved(added)[0].cues[2]).toEqual({ event: 4, file: 'wave.vrma' });
    expect(added.files).toHaveProperty(['wave.vrma']);
  });

  it('keeps events and chains on their cues when two swap numbers', () => {
    expect(saved(updateCue(project, layer.cues[1].id, { event: 1 }))[0]).toMatchObject({
      cues: [
        { event: 2, clip: 'a', next: 1 },
        { event: 1, clip: 'b' },
      ],
      events: [{ event: 1 }, { event: 3 }],
    });
  });

  it('removes a cue with all that fires it', () => {
    const [{ cues, events }] = saved(removeCue(project, layer.cues[1].id));
    expect([cues, events]).toEqual([[{ event: 1, clip: 'a' }], [{ time: 2, event: 3 }]]);
  });

  it('puts an event after others at its time, and keeps it on the timeline', () => {
    const { project: added, id } = addEvent(project, layer.id, 1, 0);
    expect(saved(added)[0].events.map(({ event }) => event)).toEqual([2, 0, 3]);
    expect(saved(updateEvent(added, id, { time: -4 }))[0].events[1].time).toBe(0);
  });
});

describe('turning events into strips', () => {
  const convert = (from) =>
    eventsToStrips(from, from.characters[0].layers.at(-1).id, 'Take', () => 1, 8);

  it('writes plain strips with a window between them, and keeps the cues', () => {
    const cues = [
      { event: 1, clip: 'a', loop: -1, fadeIn: 0.2 },
      { event: 2, key: 'q', clip: 'b', fadeIn: 0.5, fadeOut: 0.1 },
    ];
    const events = [
      { time: 1, event: 1 },
      { time: 3, event: 2 },
    ];
    const strips = [
      { clip: 'a', start: 1, loop: 2.5, fadeIn: 0.2 },
      { clip: 'b', start: 3, fadeIn: 0.5, fadeOut: 0.1 },
    ];
    const { project: converted, isExact } = convert(
      projectOf('model', [{ cues, events }], { kasane: 2 }),
    );
    expect(saved(converted)).toEqual([{ strips, cues }]);
    expect(isExact).toBe(true);
  });

  it('needs room for a layer only if it adds one', () => {
    const cued = { cues: [{ event: 1 }], events: [{ time: 0, event: 1 }] };
    const full = (last) => projectOf('model', [...Array(255).fill({}), last]);
    expect(convert(full(cued)).ids).toHaveLength(1);
    expect(() => convert(full({ ...cued, strips: [{}] }))).toThrow('no room');
  });

  it("reports when its strips will set the character's starting position", () => {
    const cued = { cues: [{ event: 1 }], events: [{ time: 1, event: 1 }] };
    const moves = (base, more = {}) =>
      convert(projectOf('model', [{ strips: base }, { ...cued, ...more }])).movesStart;
    expect([moves([]), moves([{ start: 2 }])]).toEqual([true, true]);
    expect([moves([{}]), moves([], { mask: { list: ['spine'] } })]).toEqual([false, false]);
  });

  it('gives the same poses whenever it claims to be exact', () => {
    const settings = {
      ...CUE_SETTINGS,
      fadeIn: fc.constantFrom(0, 0.1, 0.2),
      fadeOut: fc.constantFrom(0, 0.1, 0.2),
    };
    const events = randomEvents(6).map((all) => all.filter((_, i) => i % 2 === 0));
    const strips = fc.constantFrom([], [{ clip: 'c', loop: -1 }]);
    let exact = 0;
    fc.assert(
      fc.property(fc.record({ cues: randomCues(settings), events, strips }), (random) => {
        const before = projectOf('model', [{ strips: [{ clip: 'a', loop: -1 }] }, random]);
        const { project: after, isExact, movesStart } = convert(before);
        const evaluators = [before, restoreProject(saveProject(after))].map((each) => {
          const { character, rig, clipOf } = boundCharacterOf(each);
          return compileCharacter(character, rig, clipOf, firedUntil(8));
        });
        if (!isExact || movesStart) return;
        exact++;
        const poses = evaluators.map(() => createPose(cueRig));
        for (let time = 0.013; time < 8; time += 0.07) {
          for (const [i, evaluator] of evaluators.entries()) evaluator.poseAt(poses[i], time);
          expect(apartMm(poses[0], poses[1]), `at ${time} s`).toBeLessThan(0.1);
        }
      }),
      { seed: 3, numRuns: 150 },
    );
    expect(exact).toBeGreaterThan(50);
  }, 120_000);
});
