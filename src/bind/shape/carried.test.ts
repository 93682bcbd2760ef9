import { Matrix4 } from 'three';
import { expect, it } from 'vitest';
import type { Vec3 } from '../../rig/math';
import { createNode, createRig, type Rig } from '../../rig/rig';
import type { Role } from '../../rig/roles';
import { standardMmdRig } from '../../solve/mmd/standard';
import { type Carried, carriedByVertex } from './carried';

type Extra = [name: string, parent: string, reach?: Vec3];

/** Adds bones to MMD's standard skeleton, each with a vertex on it and one at `reach`, in MMD units. */
function carriedBy(extras: Extra[], change?: (rig: Rig) => void): (Carried | undefined)[] {
  const { nodes, order: _, bones: __, ...rest } = standardMmdRig();
  const first = nodes.length;
  for (const [name, parent] of extras) {
    nodes.push(
      createNode(
        name,
        nodes.findIndex((node) => node.name === parent),
      ),
    );
  }
  const rig = createRig(nodes, rest);
  change?.(rig);
  const carried = carriedByVertex(rig, {
    positions: Float32Array.from(
      extras.flatMap(([, , reach = [0.1, 0, 0]]) => [0, 0, 0, ...reach]),
    ),
    joints: Uint32Array.from(extras.flatMap((_, i) => Array(8).fill(i))),
    weights: Float32Array.from(extras.flatMap(() => [1, 0, 0, 0, 1, 0, 0, 0])),
    indices: new Uint32Array(),
    binds: extras.map((_, i) => ({ node: first + i, inverse: new Matrix4() })),
  });
  return carried.filter((_, vertex) => vertex % 2 === 0);
}

const flesh = (role: Role): Carried => ({ role, isLoose: false });
const loose = (role: Role): Carried => ({ role, isLoose: true });

it('takes a helper for flesh, and a chain for something that hangs', () => {
  const extras: Extra[] = [
    ['helper', '左腕捩'],
    ['hair1', '頭'],
    ['hair2', 'hair1'],
  ];
  expect(carriedBy(extras)).toEqual([flesh('leftUpperArm'), loose('head'), loose('head')]);
});

it('takes a chain on a hand for a finger, and a long thing for a prop', () => {
  const extras: Extra[] = [
    ['sixth1', '左手首'],
    ['sixth2', 'sixth1'],
    ['sword', '左手首', [0, 0, 10]],
  ];
  expect(carriedBy(extras)).toEqual([flesh('leftHand'), flesh('leftHand'), loose('leftHand')]);
});

it('gives a D bone the flesh of the bone that it copies', () => {
  const carried = carriedBy([['左足D', '腰キャンセル左']], ({ mmd, roles }) => {
    const source = roles.leftUpperLeg ?? -1;
    const append = { source, ratio: 1, rotation: true, position: false, local: false };
    mmd?.bones.push({ layer: 1, afterPhysics: false, append });
  });
  expect(carried).toEqual([flesh('leftUpperLeg')]);
});
