import { Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { measureQuality } from '../analyze/quality/measure';
import { bake } from '../bake/bake';
import { loadPlayer } from '../player';
import { packArchive } from '../project/pack-archive';
import { projectJson } from '../project/save';
import { createPose } from '../rig/pose';
import { createWorld, worldPosition } from '../rig/world';
import { degreesBetween, turn } from '../testing/build';
import { hasCorpus } from '../testing/corpus';
import { createImporter } from '../testing/exports';
import { corpusLibrary } from '../testing/library';
import { meshJudge } from '../testing/mesh-judge';
import {
  type CharacterFile,
  castOf,
  millimetresApart,
  PIN_FILES,
  pinLibrary,
  stageCharacter,
  timesFrom,
} from '../testing/pins';
import { ChunkAssembler, toChunks } from '../workers/chunks';
import { createEvaluator, type Evaluator } from './evaluator';

const stage = (...characters: CharacterFile[]) => stageCharacter(castOf(...characters));
const playing = (file: string, more = {}): CharacterFile => ({
  model: 'mannequin.vrm',
  layers: [{ strips: [{ file, loop: 4, ...more }] }],
});

function poseOf(evaluator: Evaluator, time: number) {
  const pose = createPose(evaluator.rig);
  evaluator.poseAt(pose, time);
  return pose;
}

describe('what a pin holds to', () => {
  it('holds a spot on the stage, wherever the character stands', async () => {
    // Turned a quarter, he faces +X and his left is -Z.
    const pins = [{ bone: 'leftHand', position: [2.3, 1.3, 0.7], rotation: [0, 0, 90] }];
    const man = await stage({ position: [2, 0, 1], heading: 90, pins });
    expect(millimetresApart(man.at('leftHand', 0), [2.3, 1.3, 0.7])).toBeLessThan(0.01);
    // His hand's bone rests at -90° about Z, so fingers that point up leave it unturned.
    expect(degreesBetween(man.bone('leftHand', 0).rotation)).toBeLessThan(0.01);
    expect(millimetresApart(man.at('head', 0), [2, 1.6, 1])).toBeLessThan(0.01);
  });

  it('holds a limb as it is at the start, and leaves it alone outside the fades', async () => {
    const walking = playing('walk.vrma', { root: 'inPlace' });
    const pins = ['leftHand', 'rightFoot'].map((bone) => ({ bone, start: 1, end: 2 }));
    const [free, held] = [await stage(walking), await stage({ ...walking, pins })];
    for (const { bone } of pins) {
      const { position, rotation } = free.bone(bone, 1);
      for (const time of timesFrom(1, 2)) {
        expect(millimetresApart(held.at(bone, time), position)).toBeLessThan(1);
        expect(degreesBetween(held.bone(bone, time).rotation, rotation)).toBeLessThan(0.01);
      }
    }
    for (const time of [0.8, 2.2])
      expect(millimetresApart(held.at('leftHand', time), free.at('leftHand', time))).toBeLessThan(
        1e-6,
      );
  });

  it("holds a prop in its own axes, after the holding hand's own pin", async () => {
    const man = await stage({
      props: [{ model: 'wand.gltf', bone: 'rightHand', rotation: [0, 0, -90], scale: 3 }],
      pins: [
        { bone: 'leftHand', to: { prop: 'wand.gltf' }, position: [0, 0.2, 0] },
        { bone: 'rightHand', position: [-0.1, 1.3, 0.3], rotation: [0, 0, 0] },
      ],
    });
    expect(millimetresApart(man.at('leftHand', 0), [0.1, 1.3, 0.3])).toBeLessThan(0.01);
  });

  it('reads another character before its own pins, so two that hold each other have one answer', async () => {
    const facing = (name: string, other: string, z: number, heading: number): CharacterFile => ({
      name,
      position: [0, 0, z],
      heading,
      layers: [{ strips: [{ pose: { rightUpperArm: turn('y', 90) } }] }],
      pins: [
        { bone: 'rightHand', to: { character: other, bone: 'rightHand' }, position: [0, 0, 0] },
      ],
    });
    const project = castOf(facing('A', 'B', 0, 0), facing('B', 'A', 0.8, 180));
    const [a, b] = [await stageCharacter(project, 0), await stageCharacter(project, 1)];
    expect(millimetresApart(a.at('rightHand', 0.5), [0.18, 1.44, 0.26])).toBeLessThan(0.01);
    expect(millimetresApart(b.at('rightHand', 0.5), [-0.18, 1.44, 0.54])).toBeLessThan(0.01);
  });

  it('gives a borrower the layers, and not the pins', async () => {
    const pins = [{ bone: 'leftHand', position: [0.3, 1.3, 0.3] }];
    const project = castOf({ name: 'Lead', pins }, { layersFrom: 'Lead' });
    const second = await stageCharacter(project, 1);
    expect(millimetresApart(second.at('leftHand', 0), [0.72, 1.44, 0])).toBeLessThan(0.01);
  });

  it('holds two pins of one limb in full, however little time lies between them', async () => {
    const man = await stage({
      pins: [
        { bone: 'leftHand', start: 1.1, end: 2, position: [0.3, 1.6, 0.3] },
        { bone: 'leftHand', end: 1, position: [0.3, 1.3, 0.3] },
      ],
    });
    expect(millimetresApart(man.at('leftHand', 1), [0.3, 1.3, 0.3])).toBeLessThan(0.01);
    expect(millimetresApart(man.at('leftHand', 1.1), [0.3, 1.6, 0.3])).toBeLessThan(0.01);
    // It does not start back towards the T on its way.
    expect(man.at('leftHand', 1.05).x).toBeLessThan(0.35);
  });

  it("finds each of a foot's pins where the motion has it then", async () => {
    const walking = playing('walk.vrma');
    const pins = [0, 0.4].map((start) => ({ bone: 'leftFoot', start, end: start + 0.2 }));
    const [free, held] = [await stage(walking), await stage({ ...walking, pins })];
    expect(millimetresApart(held.at('leftFoot', 0.4), free.at('leftFoot', 0.4))).toBeLessThan(1);
  });
});

describe('reaching', () => {
  const reaching = (z: number) => ({ bone: 'leftHand', position: [0.18, 1.44, z] });

  it('gets 15 cm past the arm with the shoulder and the spine, and leaves the hips', async () => {
    const man = await stage({ pins: [reaching(0.69)] });
    expect(millimetresApart(man.at('leftHand', 0), [0.18, 1.44, 0.69])).toBeLessThan(1);
    expect(man.at('head', 0).z).toBeGreaterThan(0.03);
    expect(millimetresApart(man.at('hips', 0), [0, 1, 0])).toBeLessThan(1e-6);
  });

  it('points at what is out of reach, without stretching', async () => {
    const man = await stage({ pins: [reaching(3)] });
    const [shoulder, hand] = [man.at('leftUpperArm', 0), man.at('leftHand', 0)];
    const arm = hand.clone().sub(shoulder);
    expect(arm.angleTo(new Vector3(0.18, 1.44, 3).sub(shoulder))).toBeLessThan(1e-3);
    expect(arm.length()).toBeGreaterThan(0.53);
    expect(arm.length()).toBeLessThanOrEqual(0.54);
  });

  it('keeps one hand on its pin while the other pulls the opposite way', async () => {
    const man = await stage({
      pins: [
        { bone: 'leftHand', position: [2, 1.2, 0] },
        { bone: 'rightHand', position: [-0.68, 1.3, 0] },
      ],
    });
    expect(millimetresApart(man.at('rightHand', 0), [-0.68, 1.3, 0])).toBeLessThan(1);
  });

  it('keeps a hand on the other one while the spine helps that one', async () => {
    const man = await stage({
      pins: [reaching(0.6), { bone: 'rightHand', to: { bone: 'leftHand' }, position: [0, 0, 0] }],
    });
    for (const hand of ['leftHand', 'rightHand'] as const)
      expect(millimetresApart(man.at(hand, 0), [0.18, 1.44, 0.6])).toBeLessThan(1);
  });

  it('lowers the hips for a foot, and leaves the other where it stands', async () => {
    const man = await stage({ pins: [{ bone: 'leftFoot', position: [0.09, 0.1, 0.3] }] });
    expect(millimetresApart(man.at('leftFoot', 0), [0.09, 0.1, 0.3])).toBeLessThan(1);
    expect(millimetresApart(man.at('rightFoot', 0), [-0.09, 0.1, 0])).toBeLessThan(1);
    expect(man.at('leftLowerLeg', 0).z).toBeGreaterThan(0.2);
  });

  it.each([
    ['leftHand', 'leftLowerArm', [0.3, 1.2, 0.3]],
    ['leftFoot', 'leftLowerLeg', [0.09, 0.15, 0.3]],
  ] as const)(
    'never snaps the joint above %s as the body backs out of reach',
    async (bone, joint, position) => {
      // He backs away at 1 cm a frame. Plain two-bone IK ends with a jump of over 3 cm, and stops dead.
      const layers = [
        { mask: { list: ['hips'], notlist: ['spine'] }, strips: [{ reverse: true, speed: 0.25 }] },
      ];
      const start = (await stage({ layers })).at('hips', 0).z;
      const [x, y, z] = position;
      const man = await stage({ layers, pins: [{ bone, position: [x, y, start + z - 0.3] }] });
      const path = timesFrom(0, 3.5, 30).map((time) => man.at(joint, time));
      const kinks = path.slice(2).map((next, i) =>
        next
          .clone()
          .add(path[i])
          .addScaledVector(path[i + 1], -2),
      );
      expect(Math.max(...kinks.map((kink) => kink.length()))).toBeLessThan(0.01);
    },
  );

  it('keeps the forearm out of the chest on its way to the other shoulder', async () => {
    const pins = [{ bone: 'leftHand', to: { bone: 'chest' }, position: [-0.12, 0.12, 0.16] }];
    const { model, evaluator } = await stage({ ...playing('idle.vrma'), pins });
    expect((await meshJudge(model)).armsInside(poseOf(evaluator, 1)).share).toBeLessThan(0.03);
  });

  it('is reported where it falls short', async () => {
    const { evaluator } = await stage({
      pins: [reaching(0.6), { ...reaching(3), start: 1, end: 2 }],
    });
    expect(measureQuality(evaluator, 3).filter(({ pinned }) => pinned)).toMatchObject([
      { kind: 'contact', part: 'leftHand', start: 1, end: 2 },
    ]);
  });

  it('reports an elbow that flips over as the body turns its back on the pin', async () => {
    const flipsOn = async (degrees: number) => {
      const strips = [
        { pose: { hips: [0, 0, 0] } },
        { pose: { hips: [0, degrees, 0] }, start: 0.5 },
      ];
      const pins = [{ bone: 'leftHand', position: [0, 1.44, 0.2] }];
      const { evaluator } = await stage({ layers: [{ strips }], pins });
      return measureQuality(evaluator, 1.4).filter(({ kind, part }) => kind === 'pop' && part);
    };
    expect(await flipsOn(170)).toMatchObject([{ part: 'leftHand', fix: { kind: 'release' } }]);
    expect(await flipsOn(-60)).toEqual([]);
  });

  it('fades a straight arm over to the far side without a jump', async () => {
    const fades = { start: 1, end: 1, fadeIn: 1, fadeOut: 1 };
    const man = await stage({
      pins: [{ bone: 'leftHand', ...fades, position: [-0.2, 1.44, 0.05] }],
    });
    const path = timesFrom(0, 2, 30).map((time) => man.at('leftLowerArm', time));
    // Half a turn of the upper arm, eased over 30 frames, is 4.3 cm a frame at its fastest.
    for (const [i, next] of path.slice(1).entries()) {
      expect(next.distanceTo(path[i])).toBeLessThan(0.05);
      expect(next.z).toBeGreaterThan(-1e-3);
    }
  });
});

describe('everywhere the same', () => {
  // Fitting a blend looks ahead, so live play and a timeline would differ by that.
  const cued = (name: string, file: string) => ({
    name,
    model: 'mannequin.vrm',
    layers: [
      {
        strips: [{ file: 'idle.vrma', loop: 2, fitBody: false }],
        cues: [{ event: 1, file, fadeIn: 0.2, fitBody: false }],
      },
    ],
  });
  const partner = { ...cued('Partner', 'bow.vrma'), position: [0, 0, 0.5], heading: 180 };
  const holder = {
    ...cued('Holder', 'wave.vrma'),
    pins: [
      { bone: 'leftHand', start: 0.5, to: { character: 'Partner', bone: 'chest' } },
      { bone: 'rightHand', start: 0.6 },
    ],
  };
  const firedAt = (character, time: number) => ({
    ...character,
    layers: [{ ...character.layers[0], events: [{ time, event: 1 }] }],
  });
  const recorded = castOf(firedAt(holder, 1.2), firedAt(partner, 0.4));

  it('in any seek order, and in a worker', async () => {
    const times = timesFrom(0, 2, 5);
    const { evaluator } = await stageCharacter(recorded);
    const forwards = times.map((time) => poseOf(evaluator, time).values);
    const { manifest, chunks } = toChunks(evaluator.compiled);
    const assembler = new ChunkAssembler(structuredClone(manifest));
    for (const chunk of chunks) assembler.add(chunk);
    const remote = createEvaluator(assembler.compiled);
    const backwards = times.toReversed().map((time) => poseOf(remote, time).values);
    expect(backwards.reverse()).toEqual(forwards);
  });

  it('in the player, with events sent to both characters as it plays', async () => {
    const archive = packArchive(projectJson(castOf(holder, partner)), PIN_FILES);
    const player = await loadPlayer(archive, { physics: false });
    const replay = await stageCharacter(recorded);
    for (let frame = 1; frame <= 25; frame++) {
      player.update(0.1);
      if (frame === 4) player.trigger(1, { character: 'Partner' });
      if (frame === 12) player.trigger(1, { character: 'Holder' });
      if (frame < 6) continue;
      for (const hand of ['leftHand', 'rightHand'] as const)
        expect(
          millimetresApart(player.bone(hand).position, replay.at(hand, player.time)),
        ).toBeLessThan(0.1);
    }
  });

  it('in a looped export whose ends did not meet', async () => {
    const position = [1.2, 1, 0.25];
    const project = castOf({
      ...playing('walk.vrma', { root: 'inPlace' }),
      position: [1, 0, 0],
      pins: [
        { bone: 'leftHand', position },
        { bone: 'rightHand', end: 0.2, position: [0.8, 1.1, 0.25] },
      ],
    });
    const options = { format: 'vrma', name: 'out', end: 0.8, loop: true, physics: false } as const;
    PIN_FILES.set('loop.vrma', (await bake(pinLibrary, project, options)).files[0].bytes);
    const loop = await stage(playing('loop.vrma', { root: 'authored', loop: 1, clamp: true }));
    for (const time of timesFrom(0, 0.8))
      expect(millimetresApart(loop.at('leftHand', time), [0.2, 1, 0.25])).toBeLessThan(1);
    // The other pin lets go at the seam, so its limb ends on the body as it began.
    const [first, last] = [0, 0.8].map((time) =>
      loop.at('rightHand', time).sub(loop.at('hips', time)),
    );
    expect(millimetresApart(first, last)).toBeLessThan(1);
  });
});

describe.skipIf(!hasCorpus)('on real rigs', { timeout: 60_000 }, () => {
  const layers = [
    { strips: [{ file: 'motions/vmd/walk_A01_f0-40_s9.85.vmd', root: 'inPlace', fitBody: false }] },
  ];

  it.each([
    ['models/gene/Gene_light.pmx', 'vmd', ['leftHand', 'rightFoot']],
    ['models/robot-expressive/RobotExpressive.glb', 'glb', ['rightFoot']],
  ] as const)('holds on the finished pose of %s, and in its %s', async (model, format, bones) => {
    const project = castOf({
      model,
      layers,
      pins: bones.map((bone) => ({ bone, start: 0.2, end: 0.5 })),
    });
    const held = await stageCharacter(project, 0, corpusLibrary());
    const options = { format, name: 'out', physics: false, legs: 'ik' } as const;
    const [file] = (await bake(corpusLibrary(), project, options)).files;
    const exported = await createImporter(model)(file);
    for (const bone of bones) {
      for (const time of timesFrom(0.2, 0.5)) {
        const world = createWorld(exported.rig, poseOf(exported, time));
        const read = worldPosition(world, exported.rig.roles[bone] ?? -1);
        expect(millimetresApart(held.at(bone, time), held.at(bone, 0.2))).toBeLessThan(1);
        expect(millimetresApart(read, held.at(bone, 0.2))).toBeLessThan(1);
      }
    }
  });
});

describe('mistakes', () => {
  const wand = { model: 'wand.gltf', bone: 'leftHand' };
  it.each([
    [{ bone: 'head' }, 'pins[0].bone cannot be "head". It must be one of: "leftHand", '],
    [{ start: 2, end: 1 }, 'pins[0].end cannot be 1. It must be a time after "start".'],
    [{ to: 'rightHand' }, 'pins[0].to cannot be "rightHand". It must have either "bone" or "prop"'],
    [{ to: { character: 'Friend' } }, 'It must have either "bone" or "prop"'],
    [
      { to: { bones: 'head' } },
      'Unknown key "bones" in characters[0].pins[0].to. Did you mean "bone"?',
    ],
    [
      { to: { character: 'Freind', bone: 'head' } },
      'pins[0].to: There is no character "Freind". The project has #1, "Friend".',
    ],
    [{ to: { prop: 'fan.glb' } }, 'Character "1" has no prop "fan.glb". It has 1 "wand.gltf".'],
    [{ to: { character: 'Friend', prop: 1 } }, 'Character "Friend" has no props.'],
    [
      { to: { character: 'Friend', bone: 'heed' } },
      'characters[0].pins[0]: Character "Friend" has no bone "heed". Did you mean "head"?',
    ],
    [{ to: { prop: 1 } }, '"leftHand" cannot be held to something that its own limb carries.'],
  ])('refuses %j', async (pin, message) => {
    const load = async () =>
      stage({ props: [wand], pins: [{ bone: 'leftHand', ...pin }] }, { name: 'Friend' });
    await expect(load()).rejects.toThrow(message);
  });
});
