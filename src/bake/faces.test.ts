import { Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { createLibrary, memoryHost } from '../runtime/library';
import { degreesBetween } from '../testing/build';
import { hasCorpus } from '../testing/corpus';
import { corpusBytes } from '../testing/exports';
import { pulsesOf, shownReader, sightOf } from '../testing/faces';
import { castOf, PIN_FILES, pinLibrary, stageCharacter } from '../testing/pins';
import { playOnVrm } from '../testing/three-vrm';
import { bake } from './bake';

const POINT = [2, 1.9, 3];

/** Idles and waves with the body alone. Its smile, its blinks and its look are the project's own. */
const PERFORMANCE = castOf({
  model: 'mannequin.vrm',
  blink: true,
  looks: [{ at: POINT, start: 2, end: 4 }],
  layers: [
    { mask: { face: false }, strips: [{ file: 'idle.vrma' }] },
    {
      mask: { list: ['rightShoulder'] },
      strips: [{ file: 'wave.vrma', start: 1, fadeIn: 0.5, fadeOut: 0.5 }],
    },
    {
      strips: [
        {
          start: 2.7,
          morphs: {
            happy: [
              [0, 0],
              [0.3, 0.8],
              [0.8, 0.8],
              [1, 0],
            ],
          },
        },
      ],
    },
  ],
});

describe('a face and a look in exports', () => {
  it.skipIf(!hasCorpus)('play as a looping VRMA in three-vrm, on another model', async () => {
    const { files } = await bake(pinLibrary, PERFORMANCE, {
      format: 'vrma',
      name: 'idle',
      loop: true,
    });
    const { vrm, seek, point } = await playOnVrm(
      corpusBytes('models/godette/Godette_vrm_v4.vrm'),
      files[0],
    );
    const weight = (name) => (time) => {
      seek(time);
      return vrm.expressionManager.getValue(name);
    };
    const blinks = pulsesOf(weight('blink'), 6);
    expect(blinks.map(({ peak }) => peak)).toEqual(Array(2).fill(expect.closeTo(1, 5)));
    expect([0, 3.2, 6].map(weight('happy'))).toEqual([0, expect.closeTo(0.8, 5), 0]);
    const hands = [0, 2.5, 6].map((time) => {
      seek(time);
      return point('rightHand');
    });
    expect(hands[1].y - hands[0].y).toBeGreaterThan(0.3);
    expect(hands[2].distanceTo(hands[0])).toBeLessThan(0.001);
  });

  it('give the gaze that three-vrm works out for the same point', async () => {
    const { files } = await bake(pinLibrary, PERFORMANCE, { format: 'vrma', name: 'idle' });
    const { vrm, seek } = await playOnVrm(PIN_FILES.get('mannequin.vrm'), files[0]);
    seek(3);
    const { yaw, pitch } = vrm.lookAt;
    vrm.lookAt.lookAt(new Vector3(...POINT));
    expect(Math.abs(yaw)).toBeGreaterThan(5);
    expect(Math.hypot(vrm.lookAt.yaw - yaw, vrm.lookAt.pitch - pitch)).toBeLessThan(1);
  });

  it.each(['vmd', 'glb', 'fbx'])('come back from %s', async (format) => {
    const { files } = await bake(pinLibrary, PERFORMANCE, { format, name: 'idle', physics: false });
    const [{ name, bytes }] = files;
    const library = createLibrary(memoryHost(new Map([...PIN_FILES, [name, bytes]])));
    const project = castOf({
      model: 'mannequin.vrm',
      layers: [{ strips: [{ file: name, fitBody: false }] }],
    });
    const [played, made] = [
      await stageCharacter(project, 0, library),
      await stageCharacter(PERFORMANCE),
    ];
    const shown = shownReader(played.evaluator);
    expect(pulsesOf((time) => shown('blink', time), 6).map(({ peak }) => peak)).toEqual([1, 1]);
    expect(shown('happy', 3.2)).toBeCloseTo(0.8, 2);
    expect(sightOf(played.evaluator, 3).head.angleTo(sightOf(made.evaluator, 3).head)).toBeLessThan(
      0.01,
    );
    expect(
      degreesBetween(played.bone('leftEye', 3).rotation, made.bone('leftEye', 3).rotation),
    ).toBeLessThan(0.5);
  });

  it("leave out of a VMD the blinks that a VRM's expression overrides", async () => {
    const layers = [{ strips: [{ morphs: { relaxed: 1 }, loop: 4 }] }];
    const project = castOf({ model: 'mannequin.vrm', blink: true, layers });
    const [{ name, bytes }] = (await bake(pinLibrary, project, { format: 'vmd', name: 'smile' }))
      .files;
    const { rig, clips } = (await createLibrary(memoryHost(new Map([[name, bytes]]))).load(name))
      .asset;
    const moved = clips[0].tracks.filter(
      ({ channel, values }) => channel === 'morph' && values.some(Boolean),
    );
    const names = moved.map(({ target }) => rig.morphs[target].name);
    expect(names).toContain('にこり');
    expect(names).not.toContain('まばたき');
  });
});
