import { Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { removeCharacter, renameCharacter } from '../project/edits/cast';
import { restoreProject } from '../project/restore';
import { saveProject } from '../project/save';
import { DEGREE } from '../rig/math';
import { hasCorpus } from '../testing/corpus';
import { sightOf } from '../testing/faces';
import { corpusLibrary } from '../testing/library';
import { buildCameraVmd } from '../testing/media';
import { castOf, millimetresApart, PIN_FILES, stageCharacter, timesFrom } from '../testing/pins';
import { createLibrary, memoryHost } from './library';

const mannequin = (more) => ({ model: 'mannequin.vrm', ...more });
const sight = async (time, ...cast) =>
  sightOf((await stageCharacter(castOf(...cast))).evaluator, time);
const yawOf = ({ x, z }) => Math.atan2(x, z) / DEGREE;

/** A point that is 100 m off, to the left by `yaw` and up by `rise`. */
const afar = (yaw, rise = 0) =>
  new Vector3()
    .setFromSphericalCoords(100, (90 - rise) * DEGREE, yaw * DEGREE)
    .add(new Vector3(0, 1.5, 0))
    .toArray();

describe('a look', () => {
  it.each([
    [40, 0.5, 20],
    [40, 1, 40],
    [30, 0, 0],
    // Eyes turn 40° and a neck 75°.
    [80, 0.25, 40],
    [110, 0.5, 70],
    [100, 1, 75],
  ])('shares a turn of %i° at head %f, and the head takes %i°', async (yaw, head, turned) => {
    const seen = await sight(0, mannequin({ looks: [{ at: afar(yaw), head }] }));
    expect(yawOf(seen.head)).toBeCloseTo(turned, 0);
    expect(seen.degreesFrom(afar(yaw))).toBeLessThan(0.01);
  });

  it('turns the head all the way on a character with no eyes', async () => {
    const seen = await sight(0, { looks: [{ at: [1, 1, 1] }] });
    expect(seen.degreesFrom([1, 1, 1])).toBeLessThan(0.01);
  });

  it('finds its point on the stage, wherever the character stands', async () => {
    // Turned a quarter, she faces +X and her left is -Z.
    const seen = await sight(
      0,
      mannequin({ position: [2, 0, 1], heading: 90, looks: [{ at: [3, 1, 0.5] }] }),
    );
    expect(seen.degreesFrom([0.5, 1, 1])).toBeLessThan(0.01);
  });

  it('leaves the motion alone outside its fades', async () => {
    const layers = [{ strips: [{ file: 'idle.vrma' }] }];
    const looks = [{ at: afar(-60), start: 2, end: 3, fadeIn: 0.5 }];
    for (const time of [1.5, 3.2])
      expect((await sight(time, mannequin({ layers, looks }))).head).toEqual(
        (await sight(time, mannequin({ layers }))).head,
      );
  });

  it('never jumps as its point passes behind the back', async () => {
    const layers = [{ strips: [{ file: 'walk.vrma', loop: 8 }] }];
    const friend = mannequin({ name: 'Friend', position: [-4, 0, -1], heading: 90, layers });
    const looks = [{ at: { character: 'Friend', bone: 'head' } }];
    const { evaluator } = await stageCharacter(castOf(mannequin({ looks }), friend));
    const yaws = timesFrom(0, 7, 30).map((time) => yawOf(sightOf(evaluator, time).head));
    expect([yaws[0] < -50, yaws.at(-1) > 50]).toEqual([true, true]);
    expect(Math.max(...yaws.slice(1).map((yaw, i) => Math.abs(yaw - yaws[i])))).toBeLessThan(8);
  });

  it('lets two characters look at each other, and follows a rename and a removal', async () => {
    const looking = (name, other, more) =>
      mannequin({ name, looks: [{ at: { character: other, bone: 'head' } }], ...more });
    const project = castOf(
      looking('A', 'B'),
      looking('B', 'A', { position: [1, 0.3, 1], heading: 200 }),
    );
    const [a, b] = [await stageCharacter(project, 0), await stageCharacter(project, 1)];
    expect(sightOf(a.evaluator, 0).degreesFrom(b.at('head', 0))).toBeLessThan(3);
    expect(restoreProject(saveProject(project))).toEqual(project);
    expect(renameCharacter(project, 1, 'C').characters[0].looks[0].at.character).toBe('C');
    expect(removeCharacter(project, 1, () => undefined).characters[0].looks).toEqual([]);
  });

  it('follows its own pinned hand, and carries along one that is pinned to the head', async () => {
    const position = [0.3, 1.1, 0.4];
    const held = await sight(
      0,
      mannequin({ pins: [{ bone: 'leftHand', position }], looks: [{ at: { bone: 'leftHand' } }] }),
    );
    expect(held.degreesFrom(position)).toBeLessThan(0.5);

    const pins = [{ bone: 'leftHand', to: { bone: 'head' }, position: [0.15, 0, 0.15] }];
    const cheek = await stageCharacter(castOf(mannequin({ pins, looks: [{ at: afar(40) }] })));
    const turned = new Vector3(0.15, 0, 0.15).applyAxisAngle(new Vector3(0, 1, 0), 20 * DEGREE);
    expect(millimetresApart(cheek.at('leftHand', 0), turned.add(cheek.at('head', 0)))).toBeLessThan(
      2,
    );
    expect(sightOf(cheek.evaluator, 0).degreesFrom(afar(40))).toBeLessThan(0.01);
  });

  it.each([
    [{ at: 'viewer' }, 'It must be a point [x, y, z], "camera", or a bone'],
    [{}, 'looks[0].at is missing'],
    [{ at: { bones: 'head' } }, 'Did you mean "bone"?'],
    [{ at: { character: 'Ghost', bone: 'head' } }, 'There is no character "Ghost"'],
    [{ at: { bone: 'leftEye' } }, 'its own head'],
    [{ at: 'camera', head: 2 }, 'at most 1'],
  ])('refuses %j', async (look, why) => {
    await expect(sight(0, mannequin({ looks: [look] }))).rejects.toThrow(why);
  });
});

describe('a look at the camera', () => {
  const looker = mannequin({ heading: 30, looks: [{ at: 'camera' }] });

  it('goes to the audience if there is no camera strip', async () => {
    expect((await sight(0, looker)).degreesFrom(afar(-30))).toBeLessThan(0.1);
    const project = restoreProject({
      kasane: 2,
      characters: [looker],
      stage: { audience: { azimuth: 50, elevation: 10 } },
    });
    expect(
      sightOf((await stageCharacter(project)).evaluator, 0).degreesFrom(afar(20, 10)),
    ).toBeLessThan(0.1);
  });

  it('follows a strip, and turns to the next shot after a cut', async () => {
    // MMD's units are 8 cm, and its Z is reversed.
    const key = (frame, x) => ({ frame, target: [x / 0.08, 1.5 / 0.08, -2 / 0.08], distance: 0 });
    const vmd = buildCameraVmd([key(0, -1), key(29, -1), key(30, 1), key(90, 1)]);
    const library = createLibrary(memoryHost(new Map([...PIN_FILES, ['camera.vmd', vmd]])));
    const project = restoreProject({
      kasane: 2,
      characters: [{ ...looker, heading: 0 }],
      cameras: [{ file: 'camera.vmd', start: 1 }],
    });
    const { evaluator } = await stageCharacter(project, 0, library);
    expect(sightOf(evaluator, 2).degreesFrom([-1, 1.5, 2])).toBeLessThan(0.01);
    expect(yawOf(sightOf(evaluator, 2.15).head)).toBeCloseTo(0, 1);
    expect(sightOf(evaluator, 2.3).degreesFrom([1, 1.5, 2])).toBeLessThan(0.01);
  });
});

describe.skipIf(!hasCorpus)('looks on real models, from a twisted pose', () => {
  it.each(['appearance-miku/Appearance Miku_BDEF_mod-v04.pmx', 'cool-loops/cool_loops.vrm'])(
    'are within 3° on %s',
    async (model) => {
      for (const at of [
        [1, 1.8, 1],
        [-0.7, 0.6, 1],
      ]) {
        const layers = [{ strips: [{ pose: { spine: [10, 15, 8], head: [-10, -20, 15] } }] }];
        const project = castOf({ model: `models/${model}`, layers, looks: [{ at }] });
        const { evaluator } = await stageCharacter(project, 0, corpusLibrary());
        expect(sightOf(evaluator, 0.5).degreesFrom(at)).toBeLessThan(3);
      }
    },
  );
});
