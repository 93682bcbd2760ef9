import { describe, expect, it } from 'vitest';
import type { Rig } from '../../rig/rig';
import { fitted, imported, rewrite } from '../../testing/bodies';
import { type BoneRow, buildClip, buildRig, humanoidRows, turn } from '../../testing/build';
import { fingerDegrees, playJoints } from '../../testing/likeness';
import { buildScheme, SCHEMES } from '../../testing/schemes';
import { fitClip } from './fit';

const reportOf = (clip, source: Rig, target: Rig) =>
  fitClip(clip, { rig: source, settings: {} }, { rig: target, settings: {} }, {}).report;

it('keeps fingers right where a loose arm has palm bones in the take and none on the character', () => {
  const loose = SCHEMES.Rigify.map((line) => line.replace(/^DEF-spine.003 (?=> DEF-shoulder)/, ''));
  const [full, deforming] = [loose, loose.map((line) => line.replace(/> DEF-palm\S+ /, ''))].map(
    (scheme) => buildScheme(scheme).rig,
  );
  const still = (rig: Rig) => buildClip(rig, { 'DEF-spine.rotation': [[1, turn('y', 0)]] });
  const take = rewrite(full, still(full), {});
  // The palm bones turn one way and their fingers back, so the fingers still point straight.
  for (const { target, values } of take.clip.tracks.filter((t) => t.channel === 'rotation')) {
    const isPalm = (node: number): boolean => /palm/.test(full.nodes[node]?.name);
    const degrees = isPalm(target) ? 40 : isPalm(full.nodes[target].parent) ? -40 : 0;
    for (let o = 0; o < values.length; o += 4) values.set(turn('z', degrees), o);
  }
  for (const [node, { name }] of full.nodes.entries()) {
    const position = [...take.rig.nodes[node].position];
    take.clip.tracks.push(...buildClip(full, { [`${name}.position`]: [[0, position]] }).tracks);
  }
  const [source, target] = [imported(take.rig, [take.clip]), imported(deforming)];
  const [played] = playJoints(target, fitted(take.clip, source, target), [1]);
  expect(fingerDegrees(played, playJoints(source, take.clip, [1])[0])).toBeLessThan(2);
});

describe('a take that rests in mid-step', () => {
  const body = buildRig(humanoidRows());
  const step = { leftUpperLeg: turn('x', -40), rightUpperLeg: turn('x', 20) };
  const reportWith = (moved: string) => {
    const rows = humanoidRows().map(
      ([name, parent, [x, y, z]]): BoneRow => [name, parent, [x, y, name === moved ? z + 0.03 : z]],
    );
    const built = buildRig(rows);
    const walk = buildClip(built, {
      'leftUpperLeg.rotation': [
        [0, turn('x', -40)],
        [1, turn('x', 20)],
      ],
    });
    const { rig, clip } = rewrite(built, walk, { rest: step });
    return reportOf(clip, imported(rig, [clip]), imported(body));
  };

  it('plays by bone on its character, though a thigh has slid as on a Biped', () => {
    expect(reportWith('leftUpperLeg')).toMatchObject({ route: 'bones', warnings: [] });
  });

  it('goes through roles on a body of another build', () => {
    expect(reportWith('leftLowerLeg').route).toBe('roles');
  });
});

it('takes a skeleton for the same, where one file holds the scale of a joint in a node of its own', () => {
  const rows: BoneRow[] = [
    ['base', null, [0, 0, 0]],
    ['arm', 'base', [0, 1, 0]],
    ['elbow', 'arm', [0.3, 0, 0]],
  ];
  const plain = buildRig([...rows, ['watch', 'arm', [0.1, 0.1, 0]]]);
  const nodes = buildRig([
    ...rows,
    ['watch', 'arm_scale', [0.1, 0.1, 0]],
    ['arm_scale', 'arm', [0, 0, 0]],
  ]);
  const stretchy = { ...nodes, bones: plain.bones };
  const keys = { 'arm.rotation': [[0, turn('z', 30)]], 'elbow.rotation': [[0, turn('z', 45)]] };
  expect(reportOf(buildClip(plain, keys), plain, stretchy).warnings).toEqual([]);
  expect(reportOf(buildClip(stretchy, keys), stretchy, plain).warnings).toEqual([]);
});
