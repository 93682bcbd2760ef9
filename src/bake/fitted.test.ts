import { AnimationClip, Group, type Object3D, PropertyBinding, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { frameTimes } from '../base/time';
import type { Rig } from '../rig/rig';
import type { Role } from '../rig/roles';
import type { Evaluator } from '../runtime/evaluator';
import { loadCharacter } from '../runtime/load';
import { throughAssimp } from '../testing/assimp';
import { loadInBabylon } from '../testing/babylon-player';
import { hasCorpus } from '../testing/corpus';
import { corpusBytes, createImporter, exportProject } from '../testing/exports';
import { FBX_READERS } from '../testing/fbx-readers';
import { corpusLibrary, projectOf } from '../testing/library';
import { type Joints, jointsOf } from '../testing/likeness';
import { snapshotAt } from '../testing/play';
import { loadInThree, playInThree } from '../testing/three-gltf';
import { playOnVrm } from '../testing/three-vrm';
import type { BakedFile } from './writer';

const GODETTE = 'models/godette/Godette_vrm_v4.vrm';
const MIKU = 'models/appearance-miku/Appearance Miku_BDEF_mod-v04.pmx';
const ROLL = {
  file: 'models/quaternius-ual/AnimationLibrary_Godot_Standard.gltf',
  clip: 'Roll_RM',
  root: 'authored',
} as const;
const TIMES = [...frameTimes(1.4, 30)];

const sided = (...parts: string[]) => parts.flatMap((p) => [`left${p}`, `right${p}`]) as Role[];
const JOINTS: Role[] = ['hips', 'head', ...sided('LowerArm', 'Hand', 'LowerLeg', 'Foot')];

/** Where a program shows each joint at a time, in metres. */
type Shown = (time: number) => (role: Role) => Vector3;
type Reader = (file: BakedFile, model: string, rig: Rig) => Promise<Shown>;

const rollOn = (model: string, fitBody: boolean) =>
  projectOf(model, [{ strips: [{ ...ROLL, fitBody }] }]);

const jointsAt = (evaluator: Evaluator, time: number): Joints =>
  jointsOf(evaluator.rig, snapshotAt(evaluator, time).pose);

const byKasane =
  (evaluator: Evaluator): Shown =>
  (time) => {
    const joints = jointsAt(evaluator, time);
    return (role) => joints[role];
  };

/** The furthest apart that the two show any of `roles`, in millimetres, measured `from` a joint. */
function apartMm(a: Shown, b: Shown, roles: Role[], times = TIMES, from?: Role): number {
  const distances = times.flatMap((time) => {
    const [here, there] = [a, b].map((shown) => {
      const at = shown(time);
      return roles.map((role) =>
        at(role)
          .clone()
          .sub(from ? at(from) : new Vector3()),
      );
    });
    return here.map((point, i) => point.distanceTo(there[i]));
  });
  return 1000 * Math.max(...distances);
}

/** Plays a clip in three.js, in a scene that `place` takes to world space. */
function inScene(
  scene: Object3D,
  clip: AnimationClip,
  jointOf: (role: Role) => Object3D,
  place: (stage: Group) => unknown = () => {},
): Shown {
  const stage = new Group().add(scene);
  place(stage);
  const show = playInThree(stage, clip);
  return (time) => {
    show(time);
    return (role) => jointOf(role).getWorldPosition(new Vector3());
  };
}

const named = (scene: Object3D, rig: Rig) => (role: Role) =>
  scene.getObjectByName(PropertyBinding.sanitizeNodeName(rig.nodes[rig.roles[role]].name));

const glbInThree: Reader = async ({ bytes }, _, rig) => {
  const { scene, animations } = await loadInThree(bytes);
  return inScene(scene, animations[0], named(scene, rig));
};

const jsonInThree: Reader = async ({ bytes }, model, rig) => {
  const { scene } = await loadInThree(corpusBytes(model));
  const json = JSON.parse(new TextDecoder().decode(bytes));
  // Without three-vrm, the model has no normalised bones.
  json.tracks = json.tracks.filter(({ name }) => !name.startsWith('Normalized_'));
  return inScene(scene, AnimationClip.parse(json), named(scene, rig), (stage) =>
    stage.quaternion.fromArray(rig.space.rotation),
  );
};

const bvhInAssimp: Reader = async (file, _, rig) => {
  const { scene, animations } = await loadInThree(throughAssimp(file, 'glb2'));
  return inScene(scene, animations[0], named(scene, rig), (stage) => stage.scale.setScalar(0.01));
};

const fbxInSdk: Reader = async (file, _, rig) => {
  const { scene, animations } = await FBX_READERS.sdk(file);
  return inScene(scene, animations[0], named(scene, rig));
};

const inThreeVrm: Reader = async (file, model) => {
  const { seek, point } = await playOnVrm(corpusBytes(model), file);
  return (time) => {
    seek(time);
    return point;
  };
};

const inBabylon: Reader = async (file, model, rig) => {
  const seek = await (await loadInBabylon(corpusBytes(model)))(file);
  return (time) => {
    const { point } = seek(file.name.endsWith('.vpd') ? 0 : 30 * time);
    return (role) => point(rig.nodes[rig.roles[role]].name);
  };
};

describe.skipIf(!hasCorpus)('a roll that is fitted to the body', () => {
  it.each([GODETTE, MIKU])('has its arms, hips and legs moved on %s', async (model) => {
    const [plain, fitted] = await Promise.all(
      [false, true].map(async (fitBody) => {
        const { evaluator } = await loadCharacter(corpusLibrary(), rollOn(model, fitBody));
        return byKasane(evaluator);
      }),
    );
    expect(apartMm(plain, fitted, ['leftHand'], TIMES, 'leftUpperArm')).toBeGreaterThan(20);
    expect(apartMm(plain, fitted, ['hips'])).toBeGreaterThan(20);
    expect(apartMm(plain, fitted, sided('LowerLeg', 'Foot'), TIMES, 'hips')).toBeGreaterThan(10);
  });

  it.each([
    [GODETTE, { format: 'glb' }, glbInThree],
    [GODETTE, { format: 'json' }, jsonInThree],
    [GODETTE, { format: 'vrma' }, inThreeVrm],
    [GODETTE, { format: 'bvh' }, bvhInAssimp],
    [GODETTE, { format: 'fbx' }, fbxInSdk],
    [MIKU, { format: 'vmd', legs: 'rotations' }, inBabylon],
  ] as const)('plays the same in another program, from %s as %j', async (model, options, read) => {
    const { evaluator, files } = await exportProject(rollOn(model, true), options);
    const theirs = await read(files[0], model, evaluator.rig);
    expect(apartMm(byKasane(evaluator), theirs, JOINTS)).toBeLessThan(0.1);
  });

  it.each([
    ['vmd', TIMES],
    ['vpd', [0.5]],
  ] as const)('keeps its joints under foot IK, as a %s', async (format, times) => {
    const options = { format, start: times[0] };
    const { evaluator, files } = await exportProject(rollOn(MIKU, true), options);
    const [ours, theirs] = [byKasane(evaluator), await inBabylon(files[0], MIKU, evaluator.rig)];
    const upper: Role[] = ['hips', 'head', ...sided('LowerArm', 'Hand')];
    expect(apartMm(ours, theirs, upper, [...times])).toBeLessThan(0.1);
    expect(apartMm(ours, theirs, sided('Foot'), [...times])).toBeLessThan(5);
  });

  it('comes back as it left from a VMD, on a character that is not an MMD model', async () => {
    const { evaluator, files } = await exportProject(rollOn(GODETTE, true), {
      format: 'vmd',
    });
    const again = await createImporter(GODETTE)(files[0], { root: 'authored' });
    const [ours, theirs] = [evaluator, again].map(byKasane);
    expect(apartMm(ours, theirs, sided('Hand', 'Foot'))).toBeLessThan(5);
  });
});
