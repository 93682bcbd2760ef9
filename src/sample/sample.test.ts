import { type VRM, type VRMHumanBoneName, VRMLoaderPlugin } from '@pixiv/three-vrm';
import {
  createVRMAnimationClip,
  VRMAnimationLoaderPlugin,
  VRMLookAtQuaternionProxy,
} from '@pixiv/three-vrm-animation';
import { validateBytes } from 'gltf-validator';
import { AnimationMixer, LoopOnce, Quaternion, SkinnedMesh, Vector3 } from 'three';
import { type GLTF, GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { describe, expect, it } from 'vitest';
import { readProject } from '../project/restore';
import { projectSchema } from '../project/schema';
import { ROLES, SIDES, type Side } from '../rig/roles';
import { checkCharacter } from '../runtime/check';
import { createLibrary, memoryHost } from '../runtime/library';
import { loadCharacter } from '../runtime/load';
import { sampleFiles } from './sample';

/**
 * The files are checked by three-vrm and the Khronos validator, never by the code that made them.
 */

const MOTIONS = ['idle', 'walk', 'run', 'wave', 'aim', 'bow'].map((name) => `${name}.vrma`);
const files = await sampleFiles();

function bytesOf(name: string): Uint8Array {
  return files.get(name) ?? expect.unreachable(`${name} is missing`);
}

function load(name: string): Promise<GLTF> {
  return new GLTFLoader()
    .register((parser) => new VRMLoaderPlugin(parser))
    .register((parser) => new VRMAnimationLoaderPlugin(parser))
    .parseAsync(bytesOf(name).slice().buffer, '');
}

async function loadMannequin(): Promise<VRM> {
  return (await load('mannequin.vrm')).userData.vrm;
}

/** The mannequin playing a motion. `seek` takes a share of the motion's length. */
async function playOnMannequin(name: string) {
  const vrm = await loadMannequin();
  const gaze = new VRMLookAtQuaternionProxy(vrm.lookAt ?? expect.unreachable('no look-at'));
  gaze.name = 'gaze';
  vrm.scene.add(gaze);
  const clip = createVRMAnimationClip((await load(name)).userData.vrmAnimations[0], vrm);
  const mixer = new AnimationMixer(vrm.scene);
  const action = mixer.clipAction(clip).setLoop(LoopOnce, 1);
  action.clampWhenFinished = true;
  const seek = (share: number): void => {
    action.reset().play();
    mixer.setTime(share * clip.duration);
    vrm.update(0);
    vrm.scene.updateMatrixWorld(true);
  };
  const joint = (bone: VRMHumanBoneName): Vector3 =>
    vrm.humanoid.getRawBoneNode(bone)?.getWorldPosition(new Vector3()) ?? expect.unreachable(bone);
  return { vrm, seconds: clip.duration, seek, joint };
}

function meshesOf(vrm: VRM): SkinnedMesh[] {
  return vrm.scene
    .getObjectsByProperty('type', 'SkinnedMesh')
    .filter((mesh) => mesh instanceof SkinnedMesh);
}

/** Returns a function that gives the skinned vertices of a shoe's sole in the current pose. */
function soleOf(vrm: VRM, side: Side): () => Vector3[] {
  const underside = meshesOf(vrm).flatMap((mesh) => {
    const rest = mesh.geometry.getAttribute('position');
    return [...Array(rest.count).keys()]
      .filter((i) => rest.getY(i) < 0.002 && rest.getX(i) > 0 === (side === 'left'))
      .map((i) => ({ mesh, i }));
  });
  return () => underside.map(({ mesh, i }) => mesh.getVertexPosition(i, new Vector3()));
}

function lowest(points: Vector3[]): number {
  return Math.min(...points.map(({ y }) => y));
}

function shares(steps: number): number[] {
  return Array.from({ length: steps + 1 }, (_, i) => i / steps);
}

describe('the files', () => {
  it.each(['mannequin.vrm', ...MOTIONS])('%s is valid glTF', async (name) => {
    const { issues } = await validateBytes(bytesOf(name), { maxIssues: 0 });
    expect(issues.messages.filter(({ severity }) => severity < 2)).toEqual([]);
  });

  it('are the same every time', { timeout: 30_000 }, async () => {
    for (const [name, bytes] of await sampleFiles()) {
      expect(Buffer.compare(bytes, bytesOf(name)), name).toBe(0);
    }
  });
});

describe('the mannequin', () => {
  it('has every humanoid bone but the jaw, and skin on each', async () => {
    const vrm = await loadMannequin();
    const skinned = new Set<unknown>();
    for (const { geometry, skeleton } of meshesOf(vrm)) {
      const { skinIndex, skinWeight } = geometry.attributes;
      for (const [i, joint] of skinIndex.array.entries()) {
        if (skinWeight.array[i] > 0.3) skinned.add(skeleton.bones[joint]);
      }
    }
    expect(ROLES.filter((role) => !skinned.has(vrm.humanoid.getRawBoneNode(role)))).toEqual([
      'jaw',
    ]);
  });

  it('is light enough for software WebGL', async () => {
    const meshes = meshesOf(await loadMannequin());
    const corners = meshes.reduce((sum, { geometry }) => sum + (geometry.index?.count ?? 0), 0);
    expect(corners / 3).toBeLessThan(20_000);
    expect(bytesOf('mannequin.vrm').length).toBeLessThan(1_000_000);
  });

  it('moves its face visibly for each expression', async () => {
    const vrm = await loadMannequin();
    const face = meshesOf(vrm).filter((mesh) => mesh.morphTargetInfluences);
    const points = (): Vector3[] =>
      face.flatMap((mesh) =>
        Array.from({ length: mesh.geometry.attributes.position.count }, (_, i) =>
          mesh.getVertexPosition(i, new Vector3()),
        ),
      );
    const neutral = points();
    const names = 'blink blinkLeft blinkRight happy sad angry surprised relaxed aa ih ou ee oh';
    for (const name of names.split(' ')) {
      vrm.expressionManager?.resetValues();
      vrm.expressionManager?.setValue(name, 1);
      vrm.expressionManager?.update();
      const moved = points().filter((point, i) => point.distanceTo(neutral[i]) > 0.002);
      expect(moved.length, name).toBeGreaterThan(5);
      if (name === 'blinkLeft') expect(moved.every(({ x }) => x > 0)).toBe(true);
    }
  });

  it('swings its ponytail when it moves', async () => {
    const vrm = await loadMannequin();
    const joints = [...(vrm.springBoneManager?.joints ?? [])];
    expect(joints).toHaveLength(5);
    expect(joints[0].colliderGroups[0].colliders).toHaveLength(2);
    vrm.scene.position.x = 0.05;
    vrm.scene.updateMatrixWorld(true);
    vrm.update(1 / 60);
    expect(joints[1].bone.quaternion.angleTo(new Quaternion())).toBeGreaterThan(0.05);
  });
});

describe.each(MOTIONS)('%s', (name) => {
  it('ends in the pose it starts in', async () => {
    const { vrm, seek, joint } = await playOnMannequin(name);
    const bones = Object.keys(vrm.humanoid.humanBones) as VRMHumanBoneName[];
    const [first, last] = [0, 1].map((share) => {
      seek(share);
      return bones.map((bone) => joint(bone).sub(new Vector3(0, 0, joint('hips').z)));
    });
    for (const [i, bone] of bones.entries()) {
      expect(last[i].distanceTo(first[i]), bone).toBeLessThan(1e-5);
    }
  });

  it.each(SIDES)('keeps the %s sole out of the floor, and still while on it', async (side) => {
    const { vrm, seek } = await playOnMannequin(name);
    const sole = soleOf(vrm, side);
    const frames = shares(120).map((share) => {
      seek(share);
      return sole();
    });
    expect(lowest(frames.flat())).toBeGreaterThan(-0.004);
    const slides = frames[0].flatMap((_, point) => {
      const prints = frames.map((frame) => frame[point]).filter(({ y }) => y < 0.001);
      // Footprints more than half a metre apart belong to different steps.
      return prints.map((print) => print.distanceTo(prints[0])).filter((metres) => metres < 0.5);
    });
    expect(slides.length).toBeGreaterThan(100);
    expect(Math.max(...slides)).toBeLessThan(0.005);
  });

  it('never locks a knee, which would snap and pull the foot along', async () => {
    const { seek, joint } = await playOnMannequin(name);
    for (const share of shares(120)) {
      seek(share);
      for (const side of SIDES) {
        const thigh = joint(`${side}LowerLeg`).sub(joint(`${side}UpperLeg`));
        const shin = joint(`${side}Foot`).sub(joint(`${side}LowerLeg`));
        expect(thigh.angleTo(shin), `${side} at ${share}`).toBeGreaterThan(0.03);
      }
    }
  });
});

describe('the gaits', () => {
  it.each([
    { name: 'walk.vrma', speed: [1, 1.5], flight: [0, 0] },
    { name: 'run.vrma', speed: [2.5, 4], flight: [0.2, 0.45] },
  ])('$name has a human speed and time in the air', async ({ name, speed, flight }) => {
    const { vrm, seconds, seek, joint } = await playOnMannequin(name);
    const soles = SIDES.map((side) => soleOf(vrm, side));
    const airborne = shares(100).filter((share) => {
      seek(share);
      return soles.every((sole) => lowest(sole()) > 0.003);
    });
    expect(airborne.length / 100).toBeGreaterThanOrEqual(flight[0]);
    expect(airborne.length / 100).toBeLessThanOrEqual(flight[1]);
    expect(joint('hips').z / seconds).toBeGreaterThan(speed[0]);
    expect(joint('hips').z / seconds).toBeLessThan(speed[1]);
  });
});

describe('the project', () => {
  const json = new TextDecoder().decode(bytesOf('sample.kasane.json'));
  const project = projectSchema.parse(JSON.parse(json));

  it('lists all seven files', () => {
    expect(Object.keys(project.files)).toEqual(['mannequin.vrm', ...MOTIONS]);
  });

  it('is in step in the middle of each window, and ends on a whole cycle', async () => {
    const { strips } = project.characters[0].layers[0];
    expect(strips.map(({ file }) => file)).toEqual(['walk.vrma', 'run.vrma', 'walk.vrma']);
    const cycles = await Promise.all(
      strips.map(async ({ file = '' }) => (await playOnMannequin(file)).seconds),
    );
    for (const i of [0, 1]) {
      const middle = (strips[i].start + strips[i].loop * cycles[i] + strips[i + 1].start) / 2;
      const [before, after] = [i, i + 1].map((k) => (middle - strips[k].start) / cycles[k]);
      expect(Math.abs(before - after - Math.round(before - after))).toBeLessThan(0.03);
    }
    expect(strips[2].loop % 1).toBe(0);
  });
});

describe('the example projects', () => {
  const library = createLibrary(memoryHost(files));
  const projectOf = (stem: string) => readProject(bytesOf(`${stem}.kasane.json`), stem);
  const open = (stem: string) => loadCharacter(library, projectOf(stem));

  it.each(['sample', 'crossfade', 'masked', 'live'])('%s plays with no warning', async (stem) => {
    const { warnings, durationSeconds } = await open(stem);
    expect(warnings).toEqual([]);
    expect(durationSeconds).toBeGreaterThan(5);
  });

  it.each(['sample', 'crossfade', 'masked'])('%s has a clean quality lane', async (stem) => {
    const { evaluator, durationSeconds } = await open(stem);
    expect(await checkCharacter(library, projectOf(stem), 0, evaluator, durationSeconds)).toEqual(
      [],
    );
  });

  it('gives every live cue a different key', async () => {
    const { layers } = (await open('live')).character;
    expect(layers.flatMap(({ cues }) => cues.map(({ key }) => key))).toEqual([...'12345']);
  });
});
