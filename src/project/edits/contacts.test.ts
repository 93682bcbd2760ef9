import { describe, expect, it } from 'vitest';
import type { Contacts } from '../../rig/contacts';
import { projectOf } from '../../testing/library';
import { passesOf } from '../passes';
import type { Project, Strip } from '../schema';
import { spanAlone } from '../spans';
import { addMark, type FootMarks, footMarks, moveMark, removeMark, resetMarks } from './contacts';

/** A clip of 2 s that starts 10 s into its file. */
const CLIP = { startSeconds: 10, durationSeconds: 2 };
const STEPS = [
  { start: 0.2, end: 0.6 },
  { start: 1.2, end: 1.6 },
];
const FOUND: Contacts = {
  feet: [
    { side: 'left', parts: [STEPS, STEPS], steps: STEPS },
    { side: 'right', parts: [[], []], steps: [] },
  ],
};

const stripOf = (project: Project): Strip => project.characters[0].layers[0].strips[0];

function leftFoot(settings: Partial<Strip> = {}): [Project, FootMarks] {
  const project = projectOf('walker', [{ strips: [{ file: 'walk', start: 5, ...settings }] }]);
  const span = spanAlone(stripOf(project), CLIP);
  return [project, footMarks(span, passesOf(span), 'left', FOUND)];
}

describe('foot marks', () => {
  it('start as those found, and leave the other foot to be found', () => {
    expect(stripOf(removeMark(...leftFoot(), 0)).contacts).toEqual({ leftFoot: [[11.2, 11.6]] });
  });

  it('belong to the other foot of a mirrored clip', () => {
    expect(stripOf(removeMark(...leftFoot({ mirror: true }), 1)).contacts).toEqual({
      rightFoot: [[10.2, 10.6]],
    });
  });

  it('are added at the time of the clip that a later pass shows', () => {
    // A pass takes 0.75 s, so at 6 s it is 0.25 s into its second, and 0.5 s past `in`.
    const edited = addMark(
      ...leftFoot({ in: 10.5, speed: 2, loop: 3, contacts: { leftFoot: [] } }),
      6,
    );
    expect(stripOf(edited).contacts).toEqual({ leftFoot: [[10.8, 11.2]] });
  });

  it.each([
    ['both', {}, [10.3, 10.7]],
    ['end', { speed: 2 }, [10.2, 10.8]],
    ['start', { reverse: true }, [10.2, 10.5]],
    ['both', { reverse: true }, [10.1, 10.5]],
  ] as const)('move by %s with %o', (grip, settings, moved) => {
    const edited = moveMark(...leftFoot(settings), 0, grip, 5.3, 5.4);
    expect(stripOf(edited).contacts?.leftFoot).toEqual([moved, [11.2, 11.6]]);
  });

  it('stop at the end of the clip, and join where they overlap', () => {
    const marksAfter = (grip: 'both' | 'end', seconds: number): unknown =>
      stripOf(moveMark(...leftFoot(), 0, grip, 5, 5 + seconds)).contacts?.leftFoot;
    expect(marksAfter('both', -1)).toEqual([
      [10, 10.4],
      [11.2, 11.6],
    ]);
    expect(marksAfter('end', 0.7)).toEqual([[10.2, 11.6]]);
  });

  it('can be reset', () => {
    const [project] = leftFoot({ contacts: { leftFoot: [] } });
    expect(stripOf(resetMarks(project, [stripOf(project).id]))).not.toHaveProperty('contacts');
  });
});
