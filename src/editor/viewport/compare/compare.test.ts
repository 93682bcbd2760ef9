import { describe, expect, it } from 'vitest';
import { bindClip } from '../../../bind/bind';
import { createPose } from '../../../rig/pose';
import { compileCharacter, type Evaluator } from '../../../runtime/evaluator';
import { createLibrary, memoryHost } from '../../../runtime/library';
import { loadCharacter } from '../../../runtime/load';
import { bindRequest } from '../../../runtime/request';
import { sampleFiles } from '../../../sample/sample';
import { buildClip, buildRig, degreesBetween, humanoidRows, turn } from '../../../testing/build';
import { openHeadless } from '../../../testing/editor';
import { type LayersFile, projectOf } from '../../../testing/library';
import { listWindows, sidesOf, windowNear } from '../../state/blend-windows';
import { comparedWindow } from '../../state/compared';
import { createTracker } from './trail';

describe('the sides of a window', () => {
  const rig = buildRig(humanoidRows());
  /** Each strip's `clip` is the angle at which it holds the spine for two seconds. */
  const project = projectOf('model', [
    { strips: [{ clip: '10' }, { clip: '50', start: 1 }, { clip: '90', start: 2.5 }] },
  ]);
  const [character] = project.characters;
  const evaluator = compileCharacter(character, rig, (strip) => {
    const held = turn('x', Number(strip.clip));
    const clip = buildClip(rig, {
      'spine.rotation': [
        [0, held],
        [2, held],
      ],
    });
    const party = { rig, settings: {} };
    return bindClip(clip, party, party, bindRequest(project, character, strip).options).clip;
  });
  const spineAt = ({ poseAt }: Evaluator, time: number): number => {
    const pose = createPose(rig);
    poseAt(pose, time);
    return Math.round(degreesBetween(pose.rotations.subarray(4, 8)));
  };
  const windows = listWindows(evaluator.compiled);

  it('are the two clips unblended, each for as long as it plays', () => {
    const sides = sidesOf(evaluator.compiled, windows[0]);
    expect(spineAt(evaluator, 1.5)).toBe(30);
    expect(sides.map((side) => [spineAt(side.evaluator, 1.5), side.start, side.end])).toEqual([
      [10, 0, 2],
      [50, 1, 3],
    ]);
  });

  it('are those of the nearest window', () => {
    const starts = [0, 2.2, 2.3, 9].map((time) => windowNear(windows, time)?.into.start);
    expect(starts).toEqual([1, 1, 2.5, 2.5]);
  });
});

it('compares the selected window, though a higher layer has one at the same time', async () => {
  const editor = await openHeadless();
  const strips = [{ file: 'walk.vrma' }, { file: 'walk.vrma', start: 0.5 }];
  const project = projectOf('mannequin.vrm', [{ strips }, { strips }]);
  editor.document.getState().reset(project);
  await editor.settle();
  const [lower, upper] = project.characters[0].layers.map((layer) =>
    layer.strips.map(({ id }) => id),
  );
  const compared = (): number[] => {
    const window = comparedWindow(editor);
    return window ? [window.from, window.into].map((strip) => Number(strip?.source)) : [];
  };
  expect(compared()).toEqual([]);
  editor.preferences.setState({ compare: 'beside' });
  expect(compared()).toEqual(upper);
  editor.view.setState({ selection: { kind: 'window', id: lower[1] } });
  expect(compared()).toEqual(lower);
});

describe('the trail of a walk', async () => {
  const library = createLibrary(memoryHost(await sampleFiles()));
  const trailOf = async (layers: LayersFile) => {
    const { evaluator } = await loadCharacter(library, projectOf('mannequin.vrm', layers));
    return createTracker(evaluator)(0, evaluator.durationSeconds);
  };

  it('has a print for each step, on its own side of the path and facing along it', async () => {
    const { path, prints } = await trailOf([{ strips: [{ file: 'walk.vrma', loop: 3 }] }]);
    expect(path.every(({ z }, i) => i === 0 || z > path[i - 1].z)).toBe(true);
    for (const side of ['left', 'right']) {
      const own = prints.filter((print) => print.side === side);
      const steps = own.filter(({ z }, i) => i === 0 || z - own[i - 1].z > 0.3);
      expect([3, 4]).toContain(steps.length);
      expect(own.every(({ x }) => x > 0 === (side === 'left'))).toBe(true);
      expect(own.every(({ headingRadians }) => Math.abs(headingRadians) < 0.4)).toBe(true);
    }
  });

  it('is the same for a cue as for a strip with the same fades', async () => {
    const strips = [{ file: 'walk.vrma', loop: 6 }];
    const idle = { file: 'idle.vrma', out: 1, loop: 4, fadeIn: 2, fadeOut: 1 };
    const [cued, laid] = await Promise.all([
      trailOf([{ strips, cues: [{ ...idle, event: 1 }], events: [{ time: 1, event: 1 }] }]),
      trailOf([{ strips }, { strips: [{ ...idle, start: 1 }] }]),
    ]);
    const spots = ({ prints }) => prints.map(({ side, z }) => `${side} ${z.toFixed(3)}`);
    expect(spots(cued)).toEqual(spots(laid));
  });

  it('is smeared where the feet slide', async () => {
    const [planted, sliding] = await Promise.all(
      (['follow', 'inPlace'] as const).map((root) =>
        trailOf([{ strips: [{ file: 'walk.vrma', root }] }]),
      ),
    );
    expect(sliding.prints.length).toBeGreaterThan(3 * planted.prints.length);
  });
});
