import { VmdData, VmdObject } from 'babylon-mmd/esm/Loader/Parser/vmdObject';
import { describe, expect, it } from 'vitest';
import { readVmd } from '../formats/vmd/read';
import { createNode, createRig, type Rig } from '../rig/rig';
import { standardMmdRig } from '../solve/mmd/standard';
import {
  buildClip,
  buildRig,
  degreesBetween,
  humanoidRows,
  type KeysByTrack,
  turn,
} from '../testing/build';
import { exportKeys, warningMessage } from '../testing/exports';
import { distance, playMmd, pmxRig, solveVmd } from '../testing/mmd-play';
import { play } from '../testing/play';
import { runExport } from './export';
import { writeVmd } from './vmd';
import type { BakedFile } from './writer';

/** Parses with babylon-mmd, so values here are left-handed. */
function parse({ bytes }: BakedFile) {
  const data = VmdData.CheckedCreate(new Uint8Array(bytes).buffer);
  const vmd = VmdObject.Parse(data ?? expect.unreachable('not a VMD'));
  const all = <T>(list: { length: number; get(i: number): T }): T[] =>
    Array.from({ length: list.length }, (_, i) => list.get(i));
  const [bones, morphs] = [all(vmd.boneKeyFrames), all(vmd.morphKeyFrames)];
  return {
    bones,
    morphs,
    switches: vmd.propertyKeyFrames.map((key) => [
      key.frameNumber,
      Object.fromEntries(key.ikStates),
    ]),
    names: [...new Set(bones.map((key) => key.boneName))],
    keysOf: (name: string) => bones.filter((key) => key.boneName === name),
  };
}

const REST = turn('x', 0);
const MMD = standardMmdRig();
const KICK: KeysByTrack = {
  '左足.rotation': [
    [0, turn('x', -30)],
    [1, turn('x', -30)],
  ],
};

function mmdRig(bones: string[], morphs: string[] = []): Rig {
  return createRig(
    bones.map((name, i) => createNode(name, -1, { position: [i, 10, 0] })),
    {
      morphs: morphs.map((name) => ({ name })),
      space: MMD.space,
      mmd: {
        bones: bones.map(() => ({ layer: 0, afterPhysics: false })),
        boneMorphs: [],
        bodies: [],
        joints: [],
      },
    },
  );
}

describe('legs in a VMD', () => {
  it('switches all four leg goals off on frame 0 when they go as rotations', async () => {
    const { files } = await exportKeys(MMD, KICK, { format: 'vmd', legs: 'rotations' });
    const off = { 左足ＩＫ: false, 左つま先ＩＫ: false, 右足ＩＫ: false, 右つま先ＩＫ: false };
    expect(parse(files[0]).switches).toEqual([[0, off]]);
    const frame = playMmd(MMD, solveVmd(MMD, files[0].bytes).clip)(15);
    expect(degreesBetween(frame.rotation('左足'), turn('x', -30))).toBeLessThan(1e-3);
  });

  it('keys the goals of the leg that moves by default, as offsets from rest', async () => {
    const { files, codes } = await exportKeys(MMD, KICK, { format: 'vmd' });
    const { names, keysOf, switches } = parse(files[0]);
    expect(names).toEqual(['左足', '左足ＩＫ', '左つま先ＩＫ']);
    expect(switches).toEqual([[0, { 左足ＩＫ: true, 左つま先ＩＫ: true }]]);
    // A leg of 9.395 units swings 30° forwards, which is towards -Z.
    const lift = [0, 9.395 * (1 - Math.sqrt(3) / 2), -9.395 / 2];
    expect(distance(keysOf('左足ＩＫ')[0].position, lift)).toBeLessThan(1e-3);
    expect(distance(keysOf('左つま先ＩＫ')[0].position, [0, 0, 0])).toBeLessThan(1e-5);
    const frame = playMmd(MMD, solveVmd(MMD, files[0].bytes).clip)(15);
    expect(degreesBetween(frame.rotation('左足'), turn('x', -30))).toBeLessThan(1e-3);
    expect(codes).toEqual([]);
  });

  it('constrains a knee that bends sideways to its hinge, keeps the foot in place, and warns', async () => {
    const keys: KeysByTrack = { '左ひざ.rotation': [[0, [0.5, 0.1, 0.1, Math.sqrt(0.73)]]] };
    const result = await exportKeys(MMD, keys, { format: 'vmd' });
    const [x, y, z] = parse(result.files[0]).keysOf('左ひざ')[0].rotation;
    expect(x).toBeLessThan(-0.4);
    expect(Math.hypot(y, z)).toBe(0);
    const shown = playMmd(MMD, solveVmd(MMD, result.files[0].bytes).clip)(0);
    const meant = playMmd(MMD, buildClip(MMD, keys))(0);
    expect(distance(shown.position('左足首'), meant.position('左足首'))).toBeLessThan(1e-3);
    const knee = 80 * distance(shown.position('左ひざ'), meant.position('左ひざ'));
    expect(result.worstBone).toMatchObject({ name: '左ひざ' });
    expect(result.worstBone?.error).toBeGreaterThan(Math.max(knee, 1));
    expect(warningMessage(result, 'knees-hinged')).toContain(
      `${result.worstBone?.error.toFixed(1)} mm`,
    );
  });
});

describe('what a VMD keys', () => {
  it('leaves an append bone to the player', async () => {
    const rig = await pmxRig({
      bones: [{ name: '左腕' }, { name: '左腕D', append: { source: '左腕', ratio: 1 } }],
    });
    const keys: KeysByTrack = { '左腕.rotation': [[0, turn('z', 30)]] };
    const { files } = await exportKeys(rig, keys, { format: 'vmd' });
    expect(parse(files[0]).names).toEqual(['左腕']);
    const frame = playMmd(rig, solveVmd(rig, files[0].bytes).clip)(0);
    expect(degreesBetween(frame.rotation('左腕D'))).toBeCloseTo(30, 3);
  });

  it('has no keys inside a hold or a linear move, and one key to mark the end', async () => {
    const keys: KeysByTrack = {
      'a.rotation': [[0, turn('y', 10)]],
      'b.position': [
        [0, [1, 10, 0]],
        [1, [1, 10, 0]],
        [2, [1, 13, 2]],
        [3, [1, 13, 2]],
      ],
      'あ.morph': [
        [0, 0],
        [0.5, 1],
        [3, 1],
      ],
    };
    const rig = mmdRig(['a', 'b', 'unkeyed'], ['あ', 'い']);
    const { files, counts } = await exportKeys(rig, keys, { format: 'vmd', fps: 60 });
    const { bones, morphs } = parse(files[0]);
    expect(bones.map((key) => `${key.boneName}@${key.frameNumber}`).join(' ')).toBe(
      'a@0 a@90 b@0 b@30 b@60',
    );
    expect(bones[4].position).toEqual([0, 3, -2]);
    expect(morphs.map((key) => [key.morphName, key.frameNumber, key.weight])).toEqual([
      ['あ', 0, 0],
      ['あ', 15, 1],
    ]);
    expect(counts.map(({ value }) => value)).toEqual([5, 2]);
  });

  it('fits one curve to an eased move', async () => {
    const eased = Array.from({ length: 31 }, (_, n): [number, number[]] => {
      const t = n / 30;
      return [t, turn('z', 60 * t * t * (3 - 2 * t))];
    });
    const options = { format: 'vmd', toleranceMm: 0.5 } as const;
    const { files } = await exportKeys(mmdRig(['a']), { 'a.rotation': eased }, options);
    const keys = parse(files[0]).keysOf('a');
    expect(keys.map((key) => key.frameNumber)).toEqual([0, 30]);
    // Smoothstep is the Bezier curve through (1/3, 0) and (2/3, 1).
    const curve = [48, 52, 56, 60].map((i) => keys[1].interpolation[i]);
    expect(distance(curve, [42, 0, 85, 127])).toBeLessThan(3);
  });

  it('has no bone keys and no switches when only the face moves', async () => {
    const rig = { ...MMD, morphs: [{ name: 'あ' }] };
    const { files } = await exportKeys(rig, { 'あ.morph': [[0, 0.5]] }, { format: 'vmd' });
    expect(parse(files[0])).toMatchObject({ bones: [], switches: [], morphs: { length: 2 } });
  });

  it("bakes hair with the player's physics switched off for it", async () => {
    const body = { name: '髪', bone: 1, mode: 1 };
    const rig = await pmxRig({
      bones: [{ name: '頭' }, { name: '髪', parent: 0 }],
      bodies: [body],
    });
    const clip = buildClip(rig, { '頭.rotation': [[0, turn('x', 10)]] });
    const { evaluator } = play(rig, { clip }, [{ strips: [{ clip: 'clip' }] }]);
    const poseAt: typeof evaluator.poseAt = (out, time) => {
      evaluator.poseAt(out, time);
      out.rotations.set(turn('z', 20), 4);
    };
    const times = Float64Array.of(0);
    const segment = { ...evaluator, name: '', fps: 30, times, loop: false, physics: true, poseAt };
    const { files } = await writeVmd({
      name: 'hair',
      model: { format: 'pmx', rig },
      segments: [segment],
      toleranceMetres: 0,
      options: {},
      onProgress: () => {},
    });
    const [head, hair] = parse(files[0]).bones;
    expect([...head.interpolation.subarray(2, 4)]).toEqual([0, 0]);
    expect([...hair.interpolation.subarray(2, 4)]).toEqual([0x63, 0x0f]);
    expect(degreesBetween(hair.rotation, turn('z', 20))).toBeLessThan(1e-3);
  });
});

describe('names in a VMD', () => {
  const SKIRT = ['左スカート前補助1', '左スカート前補助2'];
  const swing = (name: string, degrees: number): KeysByTrack => ({
    [`${name}.rotation`]: [
      [0, REST],
      [1, turn('x', degrees)],
    ],
  });

  it('writes one of two names that truncate alike, and reports both', async () => {
    const keys = { ...swing(SKIRT[0], 10), ...swing(SKIRT[1], 20) };
    const result = await exportKeys(mmdRig(SKIRT), keys, { format: 'vmd', toleranceMm: 1 });
    const { bones } = parse(result.files[0]);
    expect(bones.map((key) => key.frameNumber)).toEqual([0, 30]);
    expect(degreesBetween(bones[1].rotation)).toBeCloseTo(10, 3);
    for (const name of SKIRT) expect(warningMessage(result, 'names-collide')).toContain(name);
    expect(result.codes).toEqual(['names-collide']);
  });

  it('does not let a later bone move an earlier one that is at rest', async () => {
    const keys = { ...swing('a', 5), ...swing(SKIRT[1], 20) };
    const { files, codes } = await exportKeys(mmdRig(['a', ...SKIRT]), keys, { format: 'vmd' });
    expect([parse(files[0]).names, codes]).toEqual([['a'], ['names-collide']]);
  });

  it('truncates a long name mid-character as MMD does, and still matches its bone', async () => {
    const rig = mmdRig(['左ひじ補助ボーン']);
    const { files, codes } = await exportKeys(rig, swing('左ひじ補助ボーン', 30), {
      format: 'vmd',
    });
    expect(files[0].bytes[54 + 14]).toBe(0x83);
    expect([codes, solveVmd(rig, files[0].bytes).unmatchedBones]).toEqual([[], []]);
  });
});

describe('a VMD of a non-MMD character', () => {
  const rig = buildRig(
    [...humanoidRows(), ['tail', 'hips', [0, 0, -0.1]]],
    ['aa', 'happy', 'ears'],
  );

  it("has standard names, and arm rotations relative to MMD's A-pose", async () => {
    const keys: KeysByTrack = {
      'leftUpperArm.rotation': [[0, REST]],
      'tail.rotation': [[0, turn('y', 40)]],
      'aa.morph': [[0, 0.5]],
      'happy.morph': [[0, 1]],
      'ears.morph': [[0, 0.25]],
    };
    const result = await exportKeys(rig, keys, { format: 'vmd' });
    const { names, bones, morphs } = parse(result.files[0]);
    expect(names).toEqual(['左腕']);
    expect(degreesBetween(bones[0].rotation, turn('z', 35))).toBeLessThan(0.01);
    const weights = Object.fromEntries(morphs.map((key) => [key.morphName, key.weight]));
    expect(weights).toMatchObject({ あ: 0.5, 笑い: 1, ears: 0.25 });
    expect(warningMessage(result, 'bones-not-carried')).toContain('tail');
    expect(warningMessage(result, 'morphs-approximated')).toContain('happy');
  });

  it('scales the movement of センター by leg length', async () => {
    const keys: KeysByTrack = {
      'hips.position': [
        [0, [0, 1, 0]],
        [1, [0, 1, 0.85]],
      ],
    };
    const { files } = await exportKeys(rig, keys, { format: 'vmd', legs: 'rotations' });
    const [start, end] = parse(files[0]).keysOf('センター');
    expect(end.position[2] - start.position[2]).toBeCloseTo(-9.4, 3);
  });

  it('is refused for a non-humanoid', async () => {
    const worm = buildRig([['a', null, [0, 0, 0]]]);
    const exporting = exportKeys(worm, { 'a.rotation': [[0, REST]] }, { format: 'vmd' });
    await expect(exporting).rejects.toMatchObject({ code: 'not-a-humanoid' });
  });
});

describe("past MMD's limit of 20,000 morph keys", () => {
  const names = Array.from({ length: 50 }, (_, i) => `m${i}`);
  const flicker = Array.from({ length: 601 }, (_, n): [number, number] => [n / 30, n % 2]);
  const rig = mmdRig(['a'], names);
  const clip = buildClip(rig, Object.fromEntries(names.map((name) => [`${name}.morph`, flicker])));
  const { evaluator } = play(rig, { clip }, [{ strips: [{ clip: 'clip' }] }]);
  const input = {
    model: { format: 'pmx', rig },
    evaluator,
    durationSeconds: 20,
    fps: 30,
  } as const;

  it('one file comes with a warning that offers parts', async () => {
    const options = { format: 'vmd', name: 'talk', parts: false } as const;
    const result = await runExport(input, options);
    expect(warningMessage(result, 'too-many-keys')).toMatch(/30050 morph keys.*numbered parts/);
  });

  it('it goes by default in numbered parts that each load, and add up to the whole', async () => {
    const result = await runExport(input, { format: 'vmd', name: 'talk' });
    expect(result.files.map(({ name }) => name)).toEqual(['talk_1.vmd', 'talk_2.vmd']);
    for (const file of result.files) expect(parse(file).morphs.length).toBeLessThanOrEqual(20_000);
    const seconds = result.files.map(({ bytes }) => readVmd(bytes).clips[0].durationSeconds);
    expect(seconds[0] + seconds[1]).toBeCloseTo(20, 6);
    expect(result.warnings).toEqual([]);
    expect(result.worstMorph?.error).toBeLessThan(1e-4);
  });

  it('a curve that runs across the cut has a key on it in both parts', async () => {
    const swing = (seconds: number): number => 60 * Math.sin(seconds / 7);
    const keys: KeysByTrack = {
      ...Object.fromEntries(names.map((name) => [`${name}.morph`, flicker])),
      'a.rotation': flicker.map(([time]) => [time, turn('x', swing(time))]),
    };
    const result = await exportKeys(rig, keys, { format: 'vmd', toleranceMm: 0.1 });
    const [before, after] = result.files.map((file) => parse(file).keysOf('a'));
    const cut = before[before.length - 1];
    const degrees = (-360 / Math.PI) * Math.asin(cut.rotation[0]);
    expect(degrees).toBeCloseTo(swing(cut.frameNumber / 30), 3);
    expect([after[0].frameNumber, ...after[0].rotation]).toEqual([0, ...cut.rotation]);
    expect(cut.frameNumber + after[after.length - 1].frameNumber).toBe(600);
    expect(before.length + after.length).toBeLessThan(20);
    expect(result.worstBone?.error).toBeLessThan(0.1);
  });
});
