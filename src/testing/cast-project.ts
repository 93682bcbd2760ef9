import type { ProjectFile } from '../project/schema';

type Character = ProjectFile['characters'][number];

const place = { position: [0.1, 0.2, 0.3], heading: 10 } satisfies Partial<Character>;
const timed = { start: 0.2, end: 0.8, fadeIn: 0.1, fadeOut: 0.1 };

const lead: Character = {
  name: '主役 1',
  model: 'a.vrm',
  path: [
    [0, 0],
    [1, 1],
    [2, 0],
  ],
  props: [{ model: 'a.gltf', bone: 'rightHand' }],
  pins: [
    { bone: 'leftHand', ...timed, to: { prop: 1 }, position: [0, 0.1, 0], rotation: [0, 0, 0, 1] },
    { bone: 'leftFoot', start: 0.9, position: [0.1, 0.1, 0.5], rotation: [0, 10, 0] },
    { bone: 'rightHand', start: 1, to: { character: 'Friend', bone: 'leftHand' } },
  ],
  blink: true,
  looks: [
    { at: [1, 1.5, 2], ...timed, head: 0.5 },
    { at: 'camera', start: 0.85 },
    { at: { character: 'Friend', bone: 'head' }, start: 2 },
  ],
  layers: [
    {
      strips: [
        {
          file: 'a.bvh',
          loop: -1,
          warp: [
            [0, 0],
            [0.4, 0.25, 1],
            [1, 0.5],
          ],
          place,
          plantFeet: true,
          contacts: { leftFoot: [[0.1, 0.2]], rightFoot: [[0.35, 0.45]] },
        },
      ],
    },
    { sync: true, weight: 0.5, strips: [{ file: 'a.vmd', loop: -1, fitBody: true }] },
    {
      strips: [
        {
          morphs: {
            smile: 0.5,
            aa: [
              [0, 0],
              [0.5, 1],
            ],
          },
        },
      ],
    },
  ],
};

const friend: Character = {
  name: 'Friend',
  model: 'a.vrm',
  pins: [{ bone: 'leftHand', to: { character: '主役 1', bone: 'rightHand' } }],
  looks: [{ at: { character: '主役 1', prop: 'a.gltf' } }],
  layers: [{ strips: [{ file: 'a.vrma', root: 'authored', place, clamp: true }] }],
};

/** A project on the specimens, with every key that format 2 added. */
export const CAST_PROJECT: ProjectFile = {
  kasane: 2,
  duration: 3,
  files: { 'a.vrm': { thickness: { hips: 1.2 } } },
  characters: [lead, friend],
  ranges: [{ name: 'Turn', end: 1, turning: 'root', height: 'root', keepHeading: true }],
  sounds: [{ file: 'a.wav', speed: 1.5 }],
  cameras: [{ file: 'camera.vmd', speed: 0.5, place }],
  stage: {
    scenery: [{ model: 'a.pmx', ...place, scale: 2, morphs: { vertex: 0.5 } }],
    background: { image: 'sky.png' },
    floor: true,
    shadow: true,
    light: {
      azimuth: 60,
      elevation: 20,
      color: '#ffc48f',
      strength: 1.5,
      ambient: '#8090ff',
      selfShadow: true,
      fromCameras: false,
      file: 'camera.vmd',
      start: 0.5,
    },
    frame: [64, 48],
    audience: { azimuth: 10, elevation: 5 },
  },
};
