import { expect, it } from 'vitest';
import { createLibrary, memoryHost } from '../runtime/library';
import { type LoadedCharacter, loadCharacter } from '../runtime/load';
import { projectOf } from '../testing/library';
import { buildPmx, type PmxFixture } from '../testing/mmd-pmx';
import { buildVmd, type VmdFixture } from '../testing/mmd-vmd';
import { simulate } from '../testing/physics';
import { snapshotAt } from '../testing/play';

/** A lock of hair that sticks out sideways from its joint, at (1, 6, 3), and so has to fall. */
const MODEL = {
  bones: [
    { name: 'センター', position: [0, 9, 0] },
    { name: '髪', parent: 'センター', position: [1, 6, 3] },
  ],
  bodies: [
    { name: 'head', bone: 0, position: [0, 9, 0], mode: 0 },
    { name: 'hair', bone: 1, position: [4, 6, 3] },
  ],
  joints: [{ name: 'root', bodies: [0, 1], position: [1, 6, 3], angular: [0, 0, -2, 0, 0, 2] }],
} satisfies PmxFixture;

function load(model: PmxFixture, motion: VmdFixture): Promise<LoadedCharacter> {
  const files = new Map([
    ['m.pmx', buildPmx(model)],
    ['d.vmd', buildVmd(motion)],
  ]);
  const project = projectOf('m.pmx', [{ strips: [{ file: 'd.vmd' }] }]);
  return loadCharacter(createLibrary(memoryHost(files)), project);
}

it("follows a VMD's physics switch from key to key", async () => {
  const { evaluator } = await load(MODEL, {
    bones: [
      { name: '髪', frame: 0 },
      { name: '髪', frame: 30, physics: [0x63, 0x0f] },
      { name: '髪', frame: 60 },
      { name: '髪', frame: 90 },
    ],
  });
  const simulated = await simulate(evaluator);
  const [on, off, stillOff, onAgain] = [0.9, 1.2, 1.9, 2.5].map((time) =>
    snapshotAt(simulated, time).angle('髪'),
  );
  expect(on).toBeGreaterThan(70);
  expect([off, stillOff]).toEqual([0, 0]);
  expect(onAgain).toBeGreaterThan(45);
});

it('simulates a model with a NaN, a body of no size and a joint to nothing, and warns', async () => {
  const [head, hair] = MODEL.bodies;
  const { evaluator, warnings } = await load(
    {
      ...MODEL,
      bodies: [
        { ...head, rotation: [Number.NaN, 0, 0] },
        { ...hair, size: [0, 0, 0], mode: 2 },
      ],
      joints: [...MODEL.joints, { name: 'stray', bodies: [1, 7] }],
    },
    { bones: [{ name: 'センター', frame: 30, position: [2, 0, 0] }] },
  );
  const simulated = await simulate(evaluator);
  expect(snapshotAt(simulated, 1).pose.values.every(Number.isFinite)).toBe(true);
  expect(simulated.physicsWarnings).toEqual([]);
  expect(warnings.map(({ code }) => code)).toEqual(
    expect.arrayContaining(['bad-body', 'bad-joint']),
  );
  expect(warnings.length).toBeGreaterThan(2);
});
