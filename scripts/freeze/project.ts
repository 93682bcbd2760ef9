import { FORMAT_VERSION, type ProjectFile } from '../../src/project/schema';

type Character = ProjectFile['characters'][number];

const WALK = 'motions/walk.vrma';
const WAVE = 'motions/wave.vrma';
const RUN = 'motions/run.bvh';
const STEP = 'motions/step.vmd';

const hero: Character = {
  name: 'Hero',
  model: 'models/hero.vrm',
  position: [0.5, 0, -1],
  heading: 30,
  gravity: 0.5,
  props: [
    {
      model: '../props/wand.gltf',
      bone: 'rightHand',
      position: [0, 0.02, 0],
      rotation: [0, 45, 0],
    },
    { model: '../props/wand.gltf', bone: 3, rotation: [0.6, 0, 0, 0.8], scale: 0.5 },
  ],
  layers: [
    {
      name: 'Base',
      strips: [
        { file: WALK, loop: 1.5, plantFeet: true, seam: 0.2, link: 1 },
        { file: RUN, start: 1, loop: 2, speed: 1.25, blend: 'ease', matchHeading: true, pace: 1.5 },
        { file: WALK, start: 1.7, mirror: true, reverse: true, blend: 'inertial', root: 'offset' },
        { file: RUN, start: 2.5, loop: -1, blend: 'step', root: 'inPlace', smooth: 0.2 },
        { file: WALK, start: 3.9, fadeIn: 0.5, travel: true, clamp: true, physics: false },
      ],
    },
    {
      name: 'Wave',
      space: 'model',
      weight: [
        [0, 0.2],
        [2, 1],
      ],
      mask: {
        list: ['spine', 5],
        notlist: ['leftShoulder'],
        weights: { spine: 0.3, chest: 1 },
        face: ['mouth', 'happy'],
      },
      strips: [{ file: WAVE, start: 0.2, in: 0.1, out: 2, fadeIn: 0.4, fadeOut: 0.6, weight: 0.8 }],
    },
    {
      name: 'Lean',
      mode: 'additive',
      weight: 0.5,
      strips: [
        { pose: { head: [10, 20, 0], spine: [0, 0, 0.28, 0.96] }, loop: 2 },
        { file: 'motions/bow.json', start: 2.2, skipRest: true },
      ],
    },
    {
      name: 'Cues',
      mask: { list: [-1], notlist: ['leftUpperLeg', 'rightUpperLeg', 0], face: false },
      cues: [
        { event: 1, key: '1', file: 'motions/aim.vpd', fadeIn: 0.3, next: 2 },
        { event: 2, key: 'w', file: WAVE, loop: -1, fadeIn: 0.2, fadeOut: 0.2 },
      ],
      events: [
        { time: 3.1, event: 1 },
        { time: 4.5, event: 0 },
      ],
    },
    { name: 'Muted', mute: true, strips: [{ file: RUN, loop: 4 }] },
  ],
};

/** Walks a curve and breaks into a run, on a body that the motions were not made for. */
const walker: Character = {
  name: 'Walker',
  model: 'models/stout.glb',
  path: [
    [0, 0],
    [1, 2],
    [4, 3],
  ],
  layers: [
    {
      strips: [
        {
          file: WALK,
          loop: -1,
          plantFeet: true,
          contacts: { leftFoot: [[0.05, 0.45]], rightFoot: [[0.55, 0.95]] },
        },
      ],
    },
    {
      sync: true,
      weight: [
        [2, 0],
        [4, 1],
      ],
      strips: [{ file: RUN, loop: -1, fitBody: false }],
    },
  ],
};

const TIMED = { start: 0.5, end: 2, fadeIn: 0.3, fadeOut: 0.8 };

const partner: Character = {
  name: 'Partner',
  model: 'models/hero.vrm',
  position: [0.2, 0, 0],
  blink: true,
  pins: [
    { bone: 'leftHand', ...TIMED, position: [0.3, 1.1, 0.3], rotation: [0, 0, 45] },
    { bone: 'rightHand', start: 2.5, end: 3.5, to: { character: 'Hero', prop: 1 } },
    { bone: 'leftHand', start: 4, to: { bone: 'head' }, position: [0.2, 0.1, 0] },
    { bone: 'rightFoot', start: 1 },
  ],
  looks: [
    { at: [1, 1.5, 2], ...TIMED, head: 0.8 },
    { at: 'camera', start: 3, end: 3.5 },
    { at: { character: 'Walker', bone: 'head' }, start: 4 },
  ],
  layers: [
    {
      strips: [
        {
          file: WAVE,
          warp: [
            [0, 0],
            [1, 0.4, 0.5],
            [3, 2],
          ],
          root: 'authored',
          place: { position: [0.1, 0.2, 0.3], heading: -40 },
          clamp: true,
        },
      ],
    },
    {
      strips: [
        {
          start: 1,
          morphs: {
            happy: 0.5,
            aa: [
              [0, 0],
              [2, 1],
            ],
          },
        },
      ],
    },
  ],
};

/** Every key of the format, on a character of each kind of file. */
export const FROZEN_PROJECT: ProjectFile = {
  kasane: FORMAT_VERSION,
  name: 'Frozen 重ね',
  fps: 24,
  duration: 6.5,
  files: {
    [RUN]: { metresPerUnit: 0.01, up: 'y', rest: 'file', bones: { leftToes: null, neck: 'neck' } },
    [WAVE]: { faces: { blink: 'aa', sad: null } },
    [WALK]: { clipNames: { Walk: 'Stroll' } },
    'models/stout.glb': { thickness: { hips: 1.2 } },
    'models/mixamo.fbx': { armSpacing: 10, bones: { head: 6 } },
  },
  characters: [
    hero,
    walker,
    partner,
    {
      name: 'Double',
      model: 'models/mixamo.fbx',
      layersFrom: 'Hero',
      physics: false,
      layers: [
        { mask: { list: ['mixamorig:LeftArm'] }, strips: [{ clip: 'mixamo.com', start: 1 }] },
      ],
    },
    {
      name: 'Leg',
      model: 'models/脚.pmx',
      layers: [
        {
          solo: true,
          strips: [
            { file: STEP, root: 'authored' },
            { file: STEP, start: 2, ik: false },
          ],
        },
        { mask: { list: [3] }, strips: [{ pose: { 上半身: [0, 40, 0] }, clamp: true }] },
      ],
    },
    { name: 'Stalk', model: 'models/stalk.pmd', layers: [{ strips: [{ file: STEP, loop: 2 }] }] },
    {
      name: 'Crane',
      model: 'models/crane.dae',
      springs: [{ bone: 'boom', stiffness: 2, drag: 0.3, gravity: 0.5, collide: false }],
      layers: [{ mask: { list: [2] }, strips: [{ clamp: true }] }],
    },
  ],
  ranges: [
    { name: 'Cycle', start: 1, end: 2, loop: true, root: 'node' },
    {
      name: 'Turn',
      start: 2,
      end: 3,
      root: 'node',
      turning: 'hips',
      height: 'root',
      keepHeading: true,
    },
  ],
  sounds: [
    {
      file: 'song.wav',
      start: 0.5,
      in: 0.25,
      out: 1.5,
      speed: 1.5,
      gain: 0.5,
      fadeIn: 0.1,
      fadeOut: 0.2,
      mute: true,
      link: 1,
    },
  ],
  cameras: [
    {
      file: 'camera.vmd',
      start: 1,
      in: 0.25,
      out: 0.75,
      speed: 0.5,
      place: { position: [0, 0.5, 1], heading: 20 },
      link: 1,
    },
  ],
  stage: {
    scenery: [
      {
        model: 'models/脚.pmx',
        position: [2, 0, -2],
        heading: 90,
        scale: 2,
        morphs: { open: 0.5 },
      },
    ],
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
    frame: [640, 360],
    audience: { azimuth: 10, elevation: 5 },
  },
  markers: [{ time: 0.5, name: 'Verse', bpm: 128, beatsPerBar: 3, link: 1 }],
  credits: { title: 'Frozen', authors: ['Kasane'], terms: 'MIT' },
};
