import { VRMLoaderPlugin } from '@pixiv/three-vrm';
import { type Object3D, Texture, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { describe, expect, it } from 'vitest';
import type { Rig } from '../rig/rig';
import type { Collider } from '../rig/vrm/types';
import type { Evaluator } from '../runtime/evaluator';
import { createLibrary, memoryHost } from '../runtime/library';
import { buildClip, buildRig, humanoidRows, turn } from '../testing/build';
import { sampleBytes } from '../testing/editor';
import { type CharacterFile, evaluatorOf, simulate, steps } from '../testing/physics';
import { snapshotAt } from '../testing/play';
import { takeInventory } from './inventory';

const BRAID = buildRig([
  ['root', null, [0, 2, 0]],
  ['braid', 'root', [0, 0, 0]],
  ['tip', 'braid', [0.5, 0, 0]],
]);

function gliding(rig: Rig, character: CharacterFile): Evaluator {
  const glide = buildClip(rig, {
    'root.position': [
      [0, [0, 2, 0]],
      [2, [0, 2, 2]],
    ],
  });
  const strips = [{ root: 'authored' as const, clamp: true }];
  return evaluatorOf(rig, { '': glide }, { layers: [{ strips }], ...character });
}

describe('a springy chain', () => {
  it('sags until stiffness and gravity balance', async () => {
    // Pulled along its rest direction by 2 and down by 1, it points down by atan(1/2).
    const springs = [{ bone: 'braid', stiffness: 2, gravity: 1 }];
    const plain = await simulate(evaluatorOf(BRAID, {}, { springs }));
    expect(snapshotAt(plain, 0).angle('braid')).toBeCloseTo(26.565, 1);
    const heavy = await simulate(evaluatorOf(BRAID, {}, { springs, gravity: 2 }));
    expect(snapshotAt(heavy, 0).angle('braid')).toBeCloseTo(45, 1);
  });

  it('swings about its animated direction', async () => {
    const raised = buildClip(BRAID, { 'braid.rotation': [[0, turn('z', 30)]] });
    const evaluator = evaluatorOf(
      BRAID,
      { '': raised },
      { springs: [{ bone: 2, gravity: 0 }], layers: [{ strips: [{}] }] },
    );
    expect(snapshotAt(await simulate(evaluator), 0.5).angle('braid')).toBeCloseTo(30, 1);
  });

  it('trails behind, and comes to rest when the body does', async () => {
    const evaluator = await simulate(gliding(BRAID, { springs: [{ bone: 'braid', gravity: 0 }] }));
    expect(snapshotAt(evaluator, 1.5).position('tip')[2]).toBeLessThan(1.4);
    expect(snapshotAt(evaluator, 5).position('tip')[2]).toBeCloseTo(2, 3);
  });

  it('warns of a bone that is not there, or is simulated already', async () => {
    const springs = [{ bone: 'braid' }, { bone: 2 }, { bone: 'plait' }];
    const { physicsWarnings } = await simulate(evaluatorOf(BRAID, {}, { springs }));
    expect(physicsWarnings.map(({ code }) => code)).toEqual(['spring-unused', 'spring-unmatched']);
  });

  it("is pushed aside by a humanoid's leg, unless told not to collide", async () => {
    const rig = buildRig([
      ...humanoidRows(),
      ['apron', 'hips', [0.1, -0.05, 0.15]],
      ['hem', 'apron', [0, -0.3, 0]],
    ]);
    rig.stance = { rotations: {}, legMetres: 0.85, pelvis: [0, 0.95, 0] };
    const kick = buildClip(rig, {
      'leftUpperLeg.rotation': [
        [0, turn('x', 0)],
        [1, turn('x', -45)],
      ],
    });
    const swung = async (collide: boolean): Promise<number> => {
      const character = { springs: [{ bone: 'apron', collide }], layers: [{ strips: [{}] }] };
      return snapshotAt(await simulate(evaluatorOf(rig, { '': kick }, character)), 1).angle(
        'apron',
      );
    };
    expect(await swung(false)).toBeLessThan(0.01);
    expect(await swung(true)).toBeGreaterThan(25);
  });
});

describe('VRM springs', () => {
  function vrm(center: number, colliders: Collider[] = [], rig = BRAID): Rig {
    const joint = { node: 1, child: 2, hitRadius: 0.05, stiffness: 0.5, dragForce: 0.4 };
    const flat = { inputDegrees: 90, output: 0 };
    return {
      ...rig,
      vrm: {
        version: 1,
        lookAt: { type: 'bone', inner: flat, outer: flat, down: flat, up: flat },
        constraints: [],
        colliders,
        springs: [
          {
            name: '',
            joints: [{ ...joint, gravityPower: 1, gravityDir: [0, -1, 0] }],
            colliders: [...colliders.keys()],
            center,
          },
        ],
      },
    };
  }

  it('feel nothing of the motion of their centre', async () => {
    const lag = async (center: number): Promise<number> =>
      1.5 - snapshotAt(await simulate(gliding(vrm(center), {})), 1.5).position('tip')[2];
    expect(await lag(-1)).toBeGreaterThan(0.1);
    expect(await lag(0)).toBeCloseTo(0, 5);
  });

  it('rest on a collider', async () => {
    const shelf: Collider = { shape: 'plane', node: 0, offset: [0, -0.2, 0], normal: [0, 1, 0] };
    const evaluator = await simulate(evaluatorOf(vrm(-1, [shelf]), {}, {}));
    expect(snapshotAt(evaluator, 0).position('tip')[1]).toBeCloseTo(2 - 0.2 + 0.05, 2);
  });

  it('are skipped, with a warning, where they have no length', () => {
    const stub = buildRig([
      ['root', null, [0, 2, 0]],
      ['braid', 'root', [0, 0, 0]],
      ['tip', 'braid', [0, 0, 0]],
    ]);
    const { bones, warnings } = takeInventory(vrm(-1, [], stub), []);
    expect(bones.nodes).toHaveLength(0);
    expect(warnings[0].message).toContain('skipped: braid');
  });

  it("swing the sample's ponytail as three-vrm's own loader and joints do", async () => {
    const bytes = sampleBytes('mannequin.vrm');
    const { rig } = (await createLibrary(memoryHost(new Map([['m', bytes]]))).load('m')).asset;
    const head = rig.nodes[rig.roles.head ?? -1].name;
    const shake = buildClip(rig, {
      [`${head}.rotation`]: [0, 50, -50, 0].map((degrees, i) => [0.4 * i, turn('y', degrees)]),
    });
    const layers = [{ strips: [{ clamp: true }] }];
    const evaluator = await simulate(evaluatorOf(rig, { '': shake }, { layers }));

    const gltf = await new GLTFLoader()
      .register(() => ({ name: 'no-images', loadTexture: async () => new Texture() }))
      .register((parser) => new VRMLoaderPlugin(parser))
      .parseAsync(bytes.slice().buffer, '');
    const objects: Object3D[] = await gltf.parser.getDependencies('node');
    const tip = rig.vrm?.springs[0].joints.at(-1)?.child ?? -1;
    const { joints, colliders } = gltf.userData.vrm.springBoneManager;
    // Its manager measures a bone to where its child was before the parent swung. This does not.
    const stepThreeVrm = (): void => {
      for (const collider of colliders) collider.updateWorldMatrix(true, false);
      for (const joint of joints) {
        joint.bone.updateWorldMatrix(true, true);
        joint.update(1 / 60);
      }
    };
    for (let i = 0; i < 300; i++) stepThreeVrm();
    const sideways: number[] = [];
    for (const time of steps(0, 2)) {
      const shot = snapshotAt(evaluator, time);
      const node = rig.roles.head ?? -1;
      objects[node].quaternion.fromArray(shot.pose.rotations, 4 * node);
      stepThreeVrm();
      const ours = new Vector3(...shot.position(rig.nodes[tip].name));
      expect(objects[tip].getWorldPosition(new Vector3()).distanceTo(ours)).toBeLessThan(1e-4);
      sideways.push(ours.x);
    }
    expect(Math.max(...sideways) - Math.min(...sideways)).toBeGreaterThan(0.2);
  });
});
