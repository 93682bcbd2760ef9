import { Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import type { Asset } from '../../formats/asset';
import { readSkinnedMesh } from '../../formats/skinned-mesh';
import type { BodyPart } from '../../rig/body-shape';
import type { Vec3 } from '../../rig/math';
import { createPose } from '../../rig/pose';
import type { Rig } from '../../rig/rig';
import { type Role, SIDES } from '../../rig/roles';
import type { FileSettings } from '../../rig/settings';
import { skinVertices } from '../../rig/skinned-mesh';
import { createWorld, worldPosition, worldRotation } from '../../rig/world';
import { createLibrary, memoryHost } from '../../runtime/library';
import { hasCorpus } from '../../testing/corpus';
import { corpusLibrary } from '../../testing/library';
import { meshJudge } from '../../testing/mesh-judge';
import {
  BUILDS,
  type BuildName,
  FOOT,
  HAND,
  jointsOf,
  type Loft,
  levelRing,
  skinnedBody,
} from '../../testing/skinned-bodies';
import { fleshRoles } from './flesh';
import { fitShape } from './shape';
import { standardShape } from './standard';

const AT = jointsOf(BUILDS.ordinary);
const PELVIS = AT.leftUpperLeg[1];

async function load(glb: Uint8Array, settings: FileSettings = {}): Promise<Asset> {
  const library = createLibrary(memoryHost(new Map([['body.glb', glb]])));
  return (await library.load('body.glb', settings)).asset;
}

async function dressed(...clothes: Loft[]): Promise<Rig> {
  return (await load(skinnedBody('ordinary', clothes))).rig;
}

function partsOf(rig: Rig, test: (part: BodyPart) => unknown): BodyPart[] {
  return rig.shape?.parts.filter(test) ?? [];
}

const isFlesh = (part: BodyPart): boolean => !part.isSkirt && !part.isHeadwear;

/** How far a point of the rest pose is outside the nearest of the parts, by their planes. */
function distanceOut(rig: Rig, test: (part: BodyPart) => unknown = isFlesh): (at: Vec3) => number {
  const rest = createWorld(rig);
  return (at) =>
    Math.min(
      ...partsOf(rig, test).map(({ node, planes }) => {
        const { x, y, z } = new Vector3(...at)
          .sub(worldPosition(rest, node))
          .applyQuaternion(worldRotation(rest, node).invert());
        let most = Number.NEGATIVE_INFINITY;
        for (let o = 0; o < planes.length; o += 4) {
          most = Math.max(
            most,
            planes[o] * x + planes[o + 1] * y + planes[o + 2] * z - planes[o + 3],
          );
        }
        return most;
      }),
    );
}

function cornersOf(rig: Rig, roles: RegExp): Vector3[] {
  const rest = createWorld(rig);
  return partsOf(rig, ({ role }) => roles.test(role)).flatMap(({ node, corners }) =>
    Array.from({ length: corners.length / 3 }, (_, i) =>
      new Vector3()
        .fromArray(corners, 3 * i)
        .applyQuaternion(worldRotation(rest, node))
        .add(worldPosition(rest, node)),
    ),
  );
}

describe('a shape fitted to a mesh', () => {
  it.each(Object.keys(BUILDS) as BuildName[])('follows the skin of the %s build', async (name) => {
    const { leg, trunk, hips, waist, chest, headRadius } = BUILDS[name];
    const out = distanceOut((await load(skinnedBody(name))).rig);
    const y = (share: number): number => FOOT.ankle + leg + share * trunk;
    const skin: Vec3[] = [
      [hips[0], y(0.05), 0],
      [-waist[0], y(0.38), 0],
      [0, y(0.38), waist[1]],
      [0, y(0.65), -chest[1]],
      [0, y(1.2) + headRadius, headRadius],
    ];
    for (const point of skin) expect(Math.abs(out(point))).toBeLessThan(0.02);
  });

  it('has the corners of each sole, and the middle of each palm', async () => {
    const rig = await dressed();
    for (const side of SIDES) {
      const corners = cornersOf(rig, new RegExp(`${side}(Foot|Toes)`));
      for (const z of [-FOOT.heel, FOOT.tip]) {
        for (const aside of [-FOOT.halfWidth, FOOT.halfWidth]) {
          const wanted = new Vector3(AT[`${side}Foot`][0] + aside, 0, z);
          expect(Math.min(...corners.map((each) => each.distanceTo(wanted)))).toBeLessThan(1e-3);
        }
      }
      const { point = [], normal = [] } = rig.shape?.palms[side] ?? {};
      expect(normal[1]).toBeCloseTo(-1);
      expect(point[1]).toBeCloseTo(-HAND.halfThickness, 3);
      expect(Math.abs(Math.abs(point[0]) - HAND.length / 2)).toBeLessThan(0.015);
    }
  });

  it('has no way out of the waist but sideways', async () => {
    const [{ planes, skinPlanes }] = partsOf(await dressed(), ({ role }) => role === 'spine');
    const slopes = Array.from({ length: planes.length / 4 }, (_, i) => Math.abs(planes[4 * i + 1]));
    expect(Math.max(...slopes.slice(0, skinPlanes))).toBeLessThan(0.75);
    expect(Math.min(...slopes.slice(skinPlanes))).toBeGreaterThan(0.5);
  });

  it('leaves out a cape that is skinned to the chest', async () => {
    const rings = [0.5, 0.9, 1.35].map((y) => {
      const radius = 0.36 - 0.12 * y;
      return levelRing(y, [-radius, -radius], 'upperChest');
    });
    const { rig, surface } = await load(skinnedBody('ordinary', [{ rings, sides: 16, open: 0.5 }]));
    expect(distanceOut(rig, () => true)([0, 1.1, -0.2])).toBeGreaterThan(0.08);
    const mesh = await readSkinnedMesh(surface ?? expect.unreachable(), rig);
    const points = skinVertices(mesh, createWorld(rig));
    const behind = fleshRoles(rig, mesh).filter((_, vertex) => points[3 * vertex + 2] < -0.19);
    expect(new Set(behind)).toEqual(new Set([undefined]));
  });

  it.each<[Role[]]>([[['hips']], [['leftUpperLeg', 'hips']]])(
    'takes a skirt on %s for a skirt, and the legs within it for body',
    async (bones) => {
      const rings = [
        levelRing(PELVIS - 0.35, [0.34, 0.3], ...bones),
        levelRing(PELVIS + 0.12, [0.16, 0.12], 'hips'),
      ];
      const rig = await dressed({ rings, sides: 16, open: 1 });
      const under: Vec3 = [0.25, PELVIS - 0.25, 0];
      expect(distanceOut(rig, ({ isSkirt }) => isSkirt)(under)).toBeLessThan(0);
      expect(distanceOut(rig)(under)).toBeGreaterThan(0.07);
    },
  );

  it('keeps a brim for the floor alone', async () => {
    const y = AT.head[1] + 0.13;
    const rings = [y, y + 0.04].map((level) => levelRing(level, [0.18, 0.18], 'head'));
    const rig = await dressed({ rings, sides: 16 });
    const inBrim: Vec3 = [0.16, y + 0.02, 0];
    expect(distanceOut(rig)(inBrim)).toBeGreaterThan(0.04);
    expect(distanceOut(rig, ({ isHeadwear }) => isHeadwear)(inBrim)).toBeLessThan(0);
  });

  it('is the same if the mesh is inside out, and survives vertices that are damaged', async () => {
    const { rig, surface } = await load(skinnedBody('ordinary'));
    const mesh = await readSkinnedMesh(surface ?? expect.unreachable(), rig);
    mesh.indices.reverse();
    mesh.positions.set([Number.NaN, 0, 0, 1e30, 0, 0]);
    const shape = fitShape(rig, mesh);
    const out = distanceOut({ ...rig, shape });
    expect(Math.abs(out([BUILDS.ordinary.waist[0], PELVIS + 0.19, 0]))).toBeLessThan(0.01);
    const numbers = shape.parts.flatMap((part) => [...part.planes, ...part.spheres]);
    expect(numbers.every(Number.isFinite)).toBe(true);
    mesh.positions.fill(0);
    expect(() => fitShape(rig, mesh)).not.toThrow();
  });

  it('is thickened across one part, and nowhere else', async () => {
    const { waist, chest } = BUILDS.ordinary;
    const { rig } = await load(skinnedBody('ordinary'), { thickness: { waist: 2 } });
    const out = distanceOut(rig);
    expect(Math.abs(out([0, PELVIS + 0.19, 2 * waist[1]]))).toBeLessThan(0.02);
    expect(Math.abs(out([0, PELVIS + 0.42, chest[1]]))).toBeLessThan(0.01);
  });
});

it('a standard body stands on the floor, with its palms down', async () => {
  const rig = await dressed();
  const shape = standardShape(rig);
  const heights = cornersOf({ ...rig, shape }, /Foot|Toes/).map(({ y }) => y);
  expect(Math.min(...heights)).toBeCloseTo(0, 4);
  expect(shape.palms.right?.normal[1]).toBeCloseTo(-1);
  expect(shape.isStandard).toBe(true);
});

describe.skipIf(!hasCorpus)('real models', () => {
  it.each([
    ['appearance-miku/Appearance Miku_BDEF_mod-v04.pmx', true],
    ['unitychan/unitychan.fbx', true],
    ['churro/ChurroChurro.vrm', false],
    ['godette/Godette_vrm_v4.vrm', false],
    ['cowboy/model.dae', false],
    ['robot-expressive/RobotExpressive.glb', false],
  ])('%s has its true soles, and a skirt: %s', async (path, hasSkirt) => {
    const { asset } = await corpusLibrary().load(`models/${path}`);
    const { rig } = asset;
    const lowest = (await meshJudge(asset)).lowest(createPose(rig));
    const sole = Math.min(lowest.leftFoot ?? 1, lowest.leftToes ?? 1);
    expect(Math.min(...cornersOf(rig, /left(Foot|Toes)/).map(({ y }) => y))).toBeCloseTo(sole, 3);
    expect(partsOf(rig, ({ isSkirt }) => isSkirt).length > 0).toBe(hasSkirt);
  });
});
