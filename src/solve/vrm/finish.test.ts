import { type VRM, VRMLoaderPlugin, VRMRequiredHumanBoneName } from '@pixiv/three-vrm';
import fc from 'fast-check';
import { Euler, MathUtils, type Object3D, Quaternion } from 'three';
import { describe, expect, it } from 'vitest';
import { createPose } from '../../rig/pose';
import type { Rig } from '../../rig/rig';
import { degreesBetween } from '../../testing/build';
import { GltfFile, glbOf } from '../../testing/gltf-file';
import { loadInThree } from '../../testing/three-gltf';
import { createVrmFinisher } from './finish';

const ROLES = [...Object.values(VRMRequiredHumanBoneName), 'leftEye', 'rightEye'];
const EYES = [ROLES.length - 2, ROLES.length - 1];
const LOOKS = ['lookUp', 'lookDown', 'lookLeft', 'lookRight'];

const tilt = (x: number, y: number, z: number): number[] =>
  new Quaternion().setFromEuler(new Euler(x, y, z)).toArray();

/** A VRM whose bones all hang from the hips and rest at odd angles, as we and three-vrm load it. */
async function load(
  extensions: object,
  constraints: Record<number, object> = {},
): Promise<{ rig: Rig; vrm: VRM; nodes: Object3D[] }> {
  const nodes = ROLES.map((name, i) => ({
    name,
    translation: [Math.sin(i), 1, Math.cos(2 * i)],
    rotation: tilt(i + 1, 2 * i + 1, 0.5),
    children: i === 0 ? [...ROLES.keys()].slice(1) : undefined,
    extensions: constraints[i] && {
      VRMC_node_constraint: { specVersion: '1.0', constraint: constraints[i] },
    },
  }));
  const file = new GltfFile();
  const asset = await file.read({
    meshes: [file.mesh('Face')],
    nodes: [...nodes, { mesh: 0 }],
    extensionsUsed: [...Object.keys(extensions), 'VRMC_node_constraint'],
    extensions,
  });
  const loaded = await loadInThree(
    glbOf(asset),
    (parser) => new VRMLoaderPlugin(parser, { autoUpdateHumanBones: false }),
  );
  return { rig: asset.rig, vrm: loaded.userData.vrm, nodes: loaded.nodes };
}

function version1(lookAt: object = {}): object {
  return {
    VRMC_vrm: {
      specVersion: '1.0',
      meta: { name: 'Test', authors: ['Test'], licenseUrl: 'https://vrm.dev/licenses/1.0/' },
      humanoid: { humanBones: Object.fromEntries(ROLES.map((role, node) => [role, { node }])) },
      expressions: { preset: Object.fromEntries(LOOKS.map((name) => [name, {}])) },
      lookAt,
    },
  };
}

const range = (inputMaxValue: number, outputScale: number): object => ({
  inputMaxValue,
  outputScale,
});
const degreeMap = (xRange: number, yRange: number): object => ({
  xRange,
  yRange,
  curve: [0, 0, 0, 1, 1, 1, 1, 0],
});
const degrees = fc.integer({ min: -120, max: 120 });

function look(rig: Rig, yaw: number, pitch: number): ReturnType<typeof createPose> {
  const pose = createPose(rig);
  pose.gaze.set([yaw * MathUtils.DEG2RAD, pitch * MathUtils.DEG2RAD]);
  createVrmFinisher(rig)(pose);
  return pose;
}

describe('gaze', () => {
  const version0 = {
    VRM: {
      meta: {},
      humanoid: { humanBones: ROLES.map((bone, node) => ({ bone, node })) },
      blendShapeMaster: { blendShapeGroups: [] },
      firstPerson: {
        lookAtTypeName: 'Bone',
        lookAtHorizontalInner: degreeMap(60, 8),
        lookAtHorizontalOuter: degreeMap(90, 20),
        lookAtVerticalDown: degreeMap(45, 12),
        lookAtVerticalUp: degreeMap(45, 12),
      },
    },
  };
  const sideways = {
    rangeMapHorizontalInner: range(60, 8),
    rangeMapHorizontalOuter: range(90, 20),
  };

  it.each([
    ['0.x', version0],
    ['1.0', version1(sideways)],
  ])('turns the eyes of a VRM %s as three-vrm does', async (_, extensions) => {
    const { rig, vrm, nodes } = await load(extensions);
    fc.assert(
      fc.property(degrees, degrees, (yaw, pitch) => {
        vrm.lookAt?.applier.applyYawPitch(yaw, pitch);
        const { rotations } = look(rig, yaw, pitch);
        for (const eye of EYES) {
          expect(
            degreesBetween(rotations.subarray(4 * eye), nodes[eye].quaternion.toArray()),
          ).toBeLessThan(1e-5);
        }
      }),
    );
  });

  it('uses the down map for looking down, as the specification says and three-vrm does not', async () => {
    const { rig } = await load(
      version1({ rangeMapVerticalDown: range(90, 30), rangeMapVerticalUp: range(90, 6) }),
    );
    const turned = (pitch: number): number =>
      degreesBetween(
        look(rig, 0, pitch).rotations.subarray(4 * EYES[0]),
        rig.nodes[EYES[0]].rotation,
      );
    expect(turned(45)).toBeCloseTo(15, 6);
    expect(turned(-45)).toBeCloseTo(3, 6);
  });

  it('weighs expressions as three-vrm does', async () => {
    const { rig, vrm } = await load(
      version1({
        type: 'expression',
        rangeMapHorizontalOuter: range(50, 0.8),
        rangeMapVerticalUp: range(30, 2),
      }),
    );
    fc.assert(
      fc.property(degrees, degrees, (yaw, pitch) => {
        vrm.lookAt?.applier.applyYawPitch(yaw, pitch);
        const { morphs } = look(rig, yaw, pitch);
        for (const [i, name] of LOOKS.entries()) {
          expect(morphs[i]).toBeCloseTo(vrm.expressionManager?.getValue(name) ?? Number.NaN, 9);
        }
      }),
    );
  });
});

describe('constraints', () => {
  it('roll, aim and copy as three-vrm does', async () => {
    const { rig, vrm, nodes } = await load(version1(), {
      3: { rotation: { source: 4, weight: 0.7 } },
      4: { roll: { source: 1, rollAxis: 'Y', weight: 0.5 } },
      5: { aim: { source: 1, aimAxis: 'NegativeZ' } },
      6: { aim: { source: 2, aimAxis: 'PositiveX', weight: 0.3 } },
    });
    expect(rig.vrm?.constraints).toHaveLength(4);
    const finish = createVrmFinisher(rig);
    const angle = fc.integer({ min: -30, max: 30 }).map((tenths) => tenths / 10);
    fc.assert(
      fc.property(angle, angle, angle, (x, y, z) => {
        const pose = createPose(rig);
        for (const [node, rotation] of [tilt(z, x, y), tilt(x, y, z)].entries()) {
          pose.rotations.set(rotation, 4 * node);
          nodes[node].quaternion.fromArray(rotation);
        }
        finish(pose);
        vrm.nodeConstraintManager?.update();
        for (const node of [3, 4, 5, 6]) {
          expect(
            degreesBetween(pose.rotations.subarray(4 * node), nodes[node].quaternion.toArray()),
          ).toBeLessThan(1e-4);
        }
      }),
    );
  });
});
