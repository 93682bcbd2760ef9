import { readFileSync } from 'node:fs';
import {
  type AnimationClip,
  AnimationMixer,
  type Bone,
  MathUtils,
  Matrix4,
  Quaternion,
  type SkinnedMesh,
  Vector3,
} from 'three';
import { BVHLoader } from 'three/addons/loaders/BVHLoader.js';
import { retargetClip } from 'three/addons/utils/SkeletonUtils.js';
import { type Role, roleEntries } from '../../src/rig/roles';
import { worldPosition } from '../../src/rig/world';
import { corpusPath } from '../../src/testing/corpus';
import { loadInThree } from '../../src/testing/three-gltf';
import { type Comparison, checkSame } from '../compare';
import { binderOf } from './binding';

const MODEL = 'models/mannequin-ue-names/human-male.glb';
const MOTION = 'motions/bvh/cmu_12_01_walk.bvh';
const LIMBS = (['left', 'right'] as const).flatMap((side): [Role, Role][] => [
  [`${side}UpperArm`, `${side}LowerArm`],
  [`${side}LowerArm`, `${side}Hand`],
  [`${side}UpperLeg`, `${side}LowerLeg`],
  [`${side}LowerLeg`, `${side}Foot`],
]);

type Locate = (role: Role) => Vector3;

/** From a parsed motion and model to a clip on the model. The peer is handed its bone map. */
export async function retarget(): Promise<Comparison> {
  const { source, rig, bind, worldAt } = await binderOf(MODEL, MOTION);
  const parse = (): ReturnType<BVHLoader['parse']> =>
    new BVHLoader().parse(readFileSync(corpusPath(MOTION), 'utf8'));
  const { skeleton, clip } = parse();
  const { scene } = await loadInThree(readFileSync(corpusPath(MODEL)));
  const mesh = scene.getObjectByProperty('isSkinnedMesh', true) as SkinnedMesh;

  const bonesOf = ({ roles, nodes }: typeof rig, bones: Bone[]): Record<Role, Bone> =>
    Object.fromEntries(
      roleEntries(roles).map(([role, n]) => [role, bones.find((b) => b.name === nodes[n].name)]),
    ) as Record<Role, Bone>;
  const from = bonesOf(source.rig, skeleton.bones);
  const to = bonesOf(rig, mesh.skeleton.bones);
  const [atSource, atPeer] = [from, to].map(
    (bones): Locate =>
      (role) =>
        bones[role].getWorldPosition(new Vector3()),
  );
  const direction = (at: Locate, [role, tip]: [Role, Role]): Vector3 =>
    at(tip).sub(at(role)).normalize();

  // The peer copies world rotations, so it needs each bone's turn from the source's rest pose.
  const names: Record<string, string> = {};
  const localOffsets: Record<string, Matrix4> = {};
  for (const [role] of roleEntries(rig.roles).filter(([each]) => each in from)) {
    const limb = LIMBS.find(([top]) => top === role);
    const turn = to[role].getWorldQuaternion(new Quaternion());
    if (limb) {
      const [own, wanted] = [direction(atPeer, limb), direction(atSource, limb)];
      turn.premultiply(new Quaternion().setFromUnitVectors(own, wanted));
    }
    names[to[role].name] = from[role].name;
    localOffsets[to[role].name] = new Matrix4().makeRotationFromQuaternion(turn);
  }
  const options = {
    names,
    localOffsets,
    hip: from.hips.name,
    scale: source.rig.space.metresPerUnit,
  };
  const numerator = (): AnimationClip => retargetClip(mesh, skeleton, clip, { ...options });

  const mixers = [new AnimationMixer(skeleton.bones[0]), new AnimationMixer(mesh)];
  mixers[1].clipAction(numerator()).play();
  mixers[0].clipAction(clip).play();
  for (let time = 0.1; time < clip.duration; time += 0.25) {
    for (const mixer of mixers) mixer.setTime(time);
    const world = worldAt(time);
    const atOurs: Locate = (role) => worldPosition(world, rig.roles[role] ?? -1);
    for (const limb of LIMBS) {
      for (const [who, at] of Object.entries({ Our: atOurs, 'The peer’s': atPeer })) {
        const radians = direction(at, limb).angleTo(direction(atSource, limb));
        checkSame(`${who} ${limb[0]}, in degrees`, MathUtils.radToDeg(radians), 1);
      }
    }
  }
  return { numerator, denominator: bind, count: 1 };
}
