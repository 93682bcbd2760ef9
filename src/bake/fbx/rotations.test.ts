import { Quaternion, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { readFbxCurve } from '../../formats/fbx/curve';
import { linked, objectsOfType, parseDocument } from '../../formats/fbx/document';
import { buildRig, degreesBetween, type KeysByTrack, turn } from '../../testing/build';
import { exportKeys } from '../../testing/exports';
import { FBX_READERS } from '../../testing/fbx-readers';
import { snapshotAt } from '../../testing/play';
import { playInThree } from '../../testing/three-gltf';
import { chooseOrder } from './rotations';

const ARM = buildRig([
  ['base', null, [0, 0, 0]],
  ['arm', 'base', [0, 1, 0]],
  ['tip', 'arm', [0.5, 0.3, 0.2]],
]);

/** A whole turn about each axis in turn, wobbling, so that every Euler order comes close to its lock. */
function tumble(wobbleDegrees: number): KeysByTrack {
  const keys = Array.from({ length: 61 }, (_, frame): [number, number[]] => {
    const axis = (['x', 'y', 'z', 'z'] as const)[Math.floor(frame / 20)];
    const wobble = new Quaternion().setFromAxisAngle(
      new Vector3(1, 1, 1).normalize(),
      (wobbleDegrees * Math.PI) / 180,
    );
    return [frame / 30, wobble.multiply(new Quaternion(...turn(axis, 18 * frame + 7))).toArray()];
  });
  return { 'arm.rotation': keys };
}

/** The angles of each rotation curve of a file. */
function anglesOf(bytes: Uint8Array): number[][] {
  const document = parseDocument(bytes);
  return objectsOfType(document, 'AnimationCurveNode')
    .filter(({ name }) => name === 'R')
    .flatMap(({ sources }) => linked(sources, 'AnimationCurve'))
    .map(({ record }) => [...readFbxCurve(record, document).values]);
}

describe("an FBX's rotation curves", () => {
  it.each([
    { wobble: 0, toleranceMm: 0 },
    { wobble: 0.05, toleranceMm: 0 },
    { wobble: 3, toleranceMm: 0 },
    { wobble: 3, toleranceMm: 1 },
  ])('pass $wobble° from gimbal lock, at a tolerance of $toleranceMm', async (row) => {
    const { toleranceMm } = row;
    const { files, evaluator } = await exportKeys(ARM, tumble(row.wobble), {
      format: 'fbx',
      toleranceMm,
    });
    for (const angles of anglesOf(files[0].bytes)) {
      const steps = angles.slice(1).map((angle, key) => Math.abs(angle - angles[key]));
      expect(Math.max(...steps)).toBeLessThanOrEqual(90.001);
    }
    for (const [reader, read] of Object.entries(FBX_READERS)) {
      const { scene, animations } = await read(files[0]);
      const show = playInThree(scene, animations[0]);
      // Every other sample lies between two frames, where the SDK mixes the angles.
      for (let sample = 0; sample <= 120; sample++) {
        show(sample / 60);
        const exact = new Vector3(...snapshotAt(evaluator, sample / 60).position('tip'));
        const gap = scene.getObjectByName('tip').getWorldPosition(new Vector3()).distanceTo(exact);
        expect(1000 * gap, `${reader} at ${sample}`).toBeLessThan(toleranceMm + 0.5);
      }
    }
  });

  it('count whole turns, with keys on frames alone', async () => {
    const keys = Array.from({ length: 9 }, (_, i): [number, number[]] => [
      i / 4,
      turn('y', 90 * i),
    ]);
    const { files } = await exportKeys(ARM, { 'arm.rotation': keys }, { format: 'fbx' });
    const [x, y, z] = anglesOf(files[0].bytes);
    expect(y).toHaveLength(61);
    for (const [frame, degrees] of y.entries()) expect(degrees).toBeCloseTo(12 * frame, 2);
    expect(Math.max(...[...x, ...z].map(Math.abs))).toBeLessThan(0.01);
  });

  it('are in XYZ order unless that nears its lock', () => {
    expect(chooseOrder([turn('x', 90), turn('z', 90), turn('y', 50)])).toEqual([2, 1, 0]);
    expect(chooseOrder([turn('y', 85)])[1]).not.toBe(1);
  });

  it('rest as the bones do in any order', async () => {
    const rig = structuredClone(ARM);
    rig.nodes[1].rotation = new Quaternion(...turn('y', 88))
      .multiply(new Quaternion(...turn('x', 20)))
      .toArray();
    const keys: KeysByTrack = { 'tip.rotation': [[1, turn('x', 10)]] };
    const { files } = await exportKeys(rig, keys, { format: 'fbx' });
    const { scene } = await FBX_READERS.sdk(files[0]);
    const rest = scene.getObjectByName('arm').quaternion.toArray();
    expect(degreesBetween(rest, rig.nodes[1].rotation)).toBeLessThan(0.001);
  });
});
