import { Matrix4 } from 'three';
import { describe, expect, it } from 'vitest';
import { degreesBetween, turn } from '../../testing/build';
import { type FbxProps, FbxScene } from '../../testing/fbx';
import {
  drawnVertices,
  NO_FILES,
  placeOf,
  rotationOf,
  rounded,
  surfaceOf,
  warningCodes,
} from '../../testing/read-scene';
import type { Asset } from '../asset';
import { readFbx } from './read';

/** A chain of nodes named a, b, c…, in metres. */
function readChain(
  chain: FbxProps[],
  settings: FbxProps = { UnitScaleFactor: 100 },
): Promise<Asset> {
  const scene = new FbxScene(settings);
  chain.reduce((parent, props, i) => scene.model('abcd'[i], parent, props), 0n);
  return readFbx(scene.encode(), NO_FILES);
}

const ALONG_X = { 'Lcl Translation': [1, 0, 0] };

describe('the FBX transform stack', () => {
  it.each([
    ['XYZ', 0, [0.5, 0.5, -0.5, 0.5]],
    ['YXZ', 3, [0.5, 0.5, 0.5, 0.5]],
  ])('rotates in the order %s', async (_, RotationOrder, expected) => {
    const asset = await readChain([{ RotationOrder, 'Lcl Rotation': [90, 90, 0] }]);
    expect(rounded(rotationOf(asset, 'a'))).toEqual(expected);
  });

  it.each<[string, FbxProps, number[]]>([
    ['PreRotation last', { PreRotation: [0, 90, 0], 'Lcl Rotation': [0, 0, 90] }, [0, 1, 0]],
    [
      'PostRotation first, inverted',
      { PostRotation: [0, 90, 0], 'Lcl Rotation': [90, 0, 0] },
      [0, -1, 0],
    ],
    ['no PreRotation when it is off', { RotationActive: 0, PreRotation: [0, 90, 0] }, [1, 0, 0]],
    [
      'no PreRotation that is only for limits',
      { RotationSpaceForLimitOnly: 1, PreRotation: [0, 90, 0] },
      [1, 0, 0],
    ],
    ['a rotation pivot', { RotationPivot: [2, 0, 0], 'Lcl Rotation': [0, 0, 90] }, [2, -1, 0]],
    ['a scaling pivot', { ScalingPivot: [2, 0, 0], 'Lcl Scaling': [3, 3, 3] }, [-1, 0, 0]],
    [
      'offsets on either side of the rotation',
      { RotationOffset: [5, 0, 0], ScalingOffset: [2, 0, 0], 'Lcl Rotation': [0, 0, 90] },
      [5, 3, 0],
    ],
    ['no geometric transform', { GeometricTranslation: [9, 9, 9] }, [1, 0, 0]],
  ])('moves a child by %s', async (_, props, expected) => {
    expect(rounded(placeOf(await readChain([props, ALONG_X]), 'b'))).toEqual(expected);
  });

  it.each([
    ['along its own axes', 0, [2, 2, 0]],
    ['as a matrix', 1, [2, 3, 0]],
    ['not at all', 2, [2, 1, 0]],
  ])("inherits its parent's scale %s", async (_, InheritType, expected) => {
    const asset = await readChain([
      { 'Lcl Scaling': [2, 3, 1] },
      { ...ALONG_X, InheritType, 'Lcl Rotation': [0, 0, 90] },
      ALONG_X,
    ]);
    expect(rounded(placeOf(asset, 'c'))).toEqual(expected);
    expect(warningCodes(asset)).toEqual([]);
  });

  it('compensates for a scale that is animated', async () => {
    const scene = new FbxScene({ UnitScaleFactor: 100 });
    const a = scene.model('a');
    scene.model('c', scene.model('b', a, { ...ALONG_X, InheritType: 2 }), ALONG_X);
    const grow: [number, number][] = [
      [0, 1],
      [1, 3],
    ];
    scene.animate(scene.take('', 0, 1).layer, a, 'Lcl Scaling', { X: grow, Y: grow, Z: grow });
    const asset = await readFbx(scene.encode(), NO_FILES);
    expect(rounded(placeOf(asset, 'c', 0.5))).toEqual([3, 0, 0]);
  });

  it('stretches an upper arm and its skin, and neither shears nor stretches the bent forearm', async () => {
    const scene = new FbxScene({ UnitScaleFactor: 100 });
    const joint = { 'Lcl Translation': [0.3, 0, 0], InheritType: 2 };
    const arm = scene.model('arm');
    const elbow = scene.model('elbow', arm, { ...joint, 'Lcl Rotation': [0, 0, 45] });
    scene.model('hand', elbow, joint);
    scene.model('watch', arm, { 'Lcl Translation': [0.1, 0.1, 0] });
    const points = [0.2, 0.1, 0, 0.4, 0.1, 0, 0.3, 0.2, 0];
    scene.skin(scene.geometry(scene.model('skin', 0n, {}, 'Mesh'), points, [[0, 1, 2]]), [
      { bone: arm, bind: new Matrix4(), weights: { 0: 1 } },
      {
        bone: elbow,
        bind: new Matrix4().makeRotationZ(Math.PI / 4).setPosition(0.3, 0, 0),
        weights: { 1: 1, 2: 1 },
      },
    ]);
    scene.animate(scene.take('', 0, 1).layer, arm, 'Lcl Scaling', {
      X: [
        [0, 1],
        [1, 2],
      ],
    });
    const asset = await readFbx(scene.encode(), NO_FILES);
    expect(rounded(placeOf(asset, 'hand', 1), 3)).toEqual([0.812, 0.212, 0]);
    expect(rounded(placeOf(asset, 'watch', 1))).toEqual([0.2, 0.1, 0]);
    expect(rounded(drawnVertices(asset).flat())).toEqual(points);
    expect(rounded(drawnVertices(asset, 1).flat())).toEqual([
      0.4, 0.1, 0, 0.7, 0.1, 0, 0.6, 0.2, 0,
    ]);
    expect(asset.rig.bones).toEqual([0, 1, 2, 3]);
  });

  it('keeps left and right in a left-handed file', async () => {
    // DirectX's axes: X and Y as ours, and Z reversed.
    const axes = { UpAxis: 1, FrontAxis: 2, FrontAxisSign: -1, CoordAxis: 0, CoordAxisSign: 1 };
    const scene = new FbxScene({ ...axes, UnitScaleFactor: 100 });
    const arm = scene.model('arm', 0n, { 'Lcl Translation': [1, 2, 3] });
    scene.model('hand', arm, ALONG_X);
    const points = [1, 2, 3, 2, 2, 3, 1, 3, 3];
    scene.skin(scene.geometry(scene.model('skin', 0n, {}, 'Mesh'), points, [[0, 1, 2]]), [
      { bone: arm, bind: new Matrix4().setPosition(1, 2, 3), weights: { 0: 1, 1: 1, 2: 1 } },
    ]);
    scene.animate(scene.take('', 0, 1).layer, arm, 'Lcl Rotation', {
      Y: [
        [0, 0],
        [1, 90],
      ],
    });
    const asset = await readFbx(scene.encode(), NO_FILES);
    expect(rounded(placeOf(asset, 'hand'))).toEqual([2, 2, -3]);
    expect(rounded(placeOf(asset, 'hand', 1))).toEqual([1, 2, -2]);
    expect(rounded(drawnVertices(asset, 1)[1])).toEqual([1, 2, -2]);
    expect([...surfaceOf(asset).meshes[0].indices]).toEqual([2, 1, 0]);
    expect(asset.rig.nodes.flatMap(({ scale }) => scale)).not.toContain(-1);
  });

  it("puts 3ds Max's inches and axes in the rig's space, and leaves the nodes alone", async () => {
    const axes = { UpAxis: 2, FrontAxis: 1, FrontAxisSign: -1, CoordAxis: 0 };
    const asset = await readChain([{ 'Lcl Translation': [10, -20, 30] }], {
      ...axes,
      UnitScaleFactor: 2.54,
    });
    expect(asset.rig.nodes[0].position).toEqual([10, -20, 30]);
    expect(rounded(placeOf(asset, 'a'))).toEqual([0.254, 0.762, 0.508]);
    expect(degreesBetween(asset.rig.space.rotation, turn('x', -90))).toBeCloseTo(0);
    expect(asset.stated).toEqual({ unit: true, up: true, roles: false });
  });

  it('assumes centimetres and Y up, and marks them as not stated', async () => {
    const asset = await readChain([ALONG_X], {});
    expect(rounded(placeOf(asset, 'a'))).toEqual([0.01, 0, 0]);
    expect(asset.stated).toEqual({ unit: false, up: false, roles: false });
  });
});
