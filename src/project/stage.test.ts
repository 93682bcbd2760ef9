import { describe, expect, it } from 'vitest';
import { readVmd } from '../formats/vmd/read';
import { buildCameraVmd } from '../testing/media';
import { projectPaths } from './project-paths';
import { restoreProject } from './restore';
import { saveProject } from './save';
import type { Project, ProjectFile } from './schema';
import { backdropOf, lightAt } from './stage';

function staged(stage: unknown, more: Partial<ProjectFile> = {}): Project {
  return restoreProject({ kasane: 2, characters: [{ model: 'a.vrm' }], stage, ...more });
}

const near = (values: number[]): unknown[] => values.map((value) => expect.closeTo(value, 4));

describe('a stage', () => {
  it('is saved as it was written, and names its files', () => {
    const stage = {
      scenery: [{ model: 'hall.pmx', scale: 2, morphs: { door: 1 } }],
      background: { image: 'sky.png' },
      light: { file: 'light.vmd' },
    };
    expect(saveProject(staged(stage)).stage).toEqual(stage);
    expect(saveProject(staged({}))).not.toHaveProperty('stage');
    expect(projectPaths(staged(stage))).toEqual(['a.vrm', 'hall.pmx', 'light.vmd', 'sky.png']);
  });

  it.each([
    [{ background: 'blue' }, /background.*"green", "none"/s],
    [{ background: 7 }, /background.*"green", "none"/s],
    [{ light: { color: '#fff' } }, /light\.color.*must be a colour/s],
    [{ frame: [8000, 100] }, /frame.*at most 4096/s],
    [{ scenery: Array(257).fill({ model: 'a.glb' }) }, /257 pieces of scenery/],
  ])('is refused by name for a bad value (%#)', (stage, message) => {
    expect(() => staged(stage)).toThrow(message);
  });

  it.each([
    [{}, true, true],
    [{ background: { image: 'sky.png' } }, false, true],
    [{ background: 'green' }, false, false],
    [{ background: 'none', shadow: true }, false, true],
  ])('of %j has a floor: %s, and a shadow: %s', (stage, floor, shadow) => {
    expect(backdropOf(staged(stage).stage)).toMatchObject({ floor, shadow });
  });
});

describe('the light', () => {
  const WHITE = [154, 154, 154].map((channel) => channel / 255);
  const cameraKeys = [{ frame: 0 }, { frame: 90 }];
  const files = {
    // It shines straight down, turns to travel into MMD's screen as it loses its green and blue, and cuts to black.
    'show.vmd': readVmd(
      buildCameraVmd(cameraKeys, [
        [60, [WHITE[0], 0, 0], [0, 0, 1]],
        [0, WHITE, [0, -1, 0]],
        [61, [0, 0, 0], [0, 0, 1]],
      ]),
    ),
    'plain.vmd': readVmd(buildCameraVmd(cameraKeys, [[0, WHITE, [-0.5, -1, 0.5]]])),
  };
  const at = (project: Project, time: number) => lightAt(project, { files, sounds: {} }, time);

  it('comes from its angles, in its colour times its strength', () => {
    const light = { azimuth: 90, elevation: 30, color: '#ff3300', strength: 0.5 };
    expect(at(staged({ light }), 0)).toMatchObject({
      toLight: near([0.86603, 0.5, 0]),
      color: near([0.5, 0.1, 0]),
    });
  });

  it('follows the keys of its file from its start, and holds before a cut', () => {
    const project = staged({ light: { file: 'show.vmd', start: 10 } });
    expect(at(project, 0)).toMatchObject({ toLight: near([0, 1, 0]), color: near([1, 1, 1]) });
    expect(at(project, 11)).toMatchObject({
      toLight: near([0, Math.SQRT1_2, Math.SQRT1_2]),
      color: near([1, 0.5, 0.5]),
    });
    expect(at(project, 12.02).color).toEqual(near([1, 0, 0]));
    expect(at(project, 99).color).toEqual([0, 0, 0]);
  });

  it('follows a camera strip through its trim and speed, unless that has only the default light', () => {
    const cameras = [
      { file: 'show.vmd', in: 0.5, speed: 2 },
      { file: 'plain.vmd', start: 5 },
    ];
    const light = { color: '#0000ff' };
    expect(at(staged({ light }, { cameras }), 0.25).color).toEqual(near([1, 0.5, 0.5]));
    expect(at(staged({ light }, { cameras }), 6).color).toEqual([0, 0, 1]);
    expect(
      at(staged({ light: { ...light, fromCameras: false } }, { cameras }), 0.25).color,
    ).toEqual([0, 0, 1]);
  });

  it('turns with a camera strip that is placed', () => {
    const cameras = [{ file: 'show.vmd', place: { heading: 90 } }];
    expect(at(staged({}, { cameras }), 2).toLight).toEqual(near([1, 0, 0]));
  });
});
