import { Triangle, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { readSkinnedMesh } from '../../formats/skinned-mesh';
import { type Clip, sampleClip, stillTrack } from '../../rig/clip';
import { DEGREE } from '../../rig/math';
import { createPose } from '../../rig/pose';
import { skinVertices } from '../../rig/skinned-mesh';
import { createWorld, worldPosition } from '../../rig/world';
import { createLibrary } from '../../runtime/library';
import { solveTwoBone } from '../../solve/two-bone';
import { type BUILDS, skinnedBody } from '../../testing/skinned-bodies';
import { fitClip } from '../fit/fit';
import { modify } from '../modifiers/table';
import { fleshRoles } from '../shape/flesh';

type BuildName = keyof typeof BUILDS;

const library = createLibrary({
  readFile: async (name) => skinnedBody(name as BuildName),
  listFiles: async () => [],
});
const load = async (name: BuildName) => (await library.load(name)).asset;

/** The least height of the left hand's vertices over the nearest triangle of some flesh. It is negative inside. */
async function handOver(name: BuildName, clip: Clip, flesh: RegExp): Promise<number> {
  const { rig, surface } = await load(name);
  if (!surface) throw new Error('The body has no mesh.');
  const mesh = await readSkinnedMesh(surface, rig);
  const roles = fleshRoles(rig, mesh).map((role) => role ?? '');
  const pose = createPose(rig);
  sampleClip(pose, clip, 0);
  const points = skinVertices(mesh, createWorld(rig, pose));
  const at = (vertex: number) => new Vector3().fromArray(points, 3 * vertex);
  const skin = Array.from({ length: mesh.indices.length / 3 }, (_, i) => [
    ...mesh.indices.subarray(3 * i, 3 * i + 3),
  ])
    .filter((corners) => corners.every((vertex) => flesh.test(roles[vertex])))
    .map(([a, b, c]) => new Triangle(at(a), at(b), at(c)));
  const hand = [...roles.keys()].filter((v) =>
    /^left(Hand|Thumb|Index|Middle|Ring|Little)/.test(roles[v]),
  );
  return Math.min(
    ...hand.map(at).map((point) => {
      const [{ away, triangle }] = skin
        .map((each) => ({
          triangle: each,
          away: each.closestPointToPoint(point, new Vector3()).sub(point),
        }))
        .sort((a, b) => a.away.length() - b.away.length());
      return away.length() * -Math.sign(away.dot(triangle.getNormal(new Vector3())));
    }),
  );
}

/** The ordinary body with its left wrist brought in from `from`, beside a joint, until the hand touches. */
async function touching(
  joint: 'head' | 'hips',
  from: Vector3,
  swivel: number,
  flesh: RegExp,
): Promise<Clip> {
  const { rig } = await load('ordinary');
  const { leftUpperArm: start = 0, leftLowerArm: middle = 0, leftHand: end = 0 } = rig.roles;
  const offset = from.clone();
  for (;;) {
    const pose = createPose(rig);
    pose.rotations.set([Math.sin(swivel / 2), 0, 0, Math.cos(swivel / 2)], 4 * start);
    const world = createWorld(rig, pose);
    const target = worldPosition(world, rig.roles[joint] ?? 0).add(offset);
    solveTwoBone(pose, rig, world, { start, middle, end, hinge: [0, -1, 0] }, target);
    const tracks = [start, middle, end].map((node) =>
      stillTrack('rotation', node, pose.rotations.subarray(4 * node, 4 * node + 4)),
    );
    const clip = { name: '', durationSeconds: 0, fps: 30, tracks };
    const gap = await handOver('ordinary', clip, flesh);
    if (gap < 0.004) return clip;
    offset.x -= 0.8 * gap;
  }
}

describe('a hand that touches the performer’s body', () => {
  const HEAD = ['head', new Vector3(0.35, 0, 0), -90 * DEGREE, /head/] as const;
  const HIP = ['hips', new Vector3(0.4, 0.2, 0), 90 * DEGREE, /hips|spine/] as const;

  it.each([
    ['bigHeaded', ...HEAD],
    ['narrowShouldered', ...HEAD],
    ['stout', ...HIP],
    ['narrowShouldered', ...HIP],
  ] as const)('touches that of %s at the %s', async (name, joint, from, swivel, flesh) => {
    const [source, target] = await Promise.all([load('ordinary'), load(name)]);
    const { clip, origin } = fitClip(
      await touching(joint, from, swivel, flesh),
      { rig: source.rig, settings: {} },
      { rig: target.rig, settings: {} },
      { ik: true },
    );
    const fitted = modify('fitted', clip, { fitBody: true }, { rig: target.rig, origin });
    expect(Math.abs(await handOver(name, clip, flesh))).toBeGreaterThan(0.015);
    expect(Math.abs(await handOver(name, fitted, flesh))).toBeLessThan(0.015);
  });
});
