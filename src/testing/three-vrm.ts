import { type VRM, type VRMHumanBoneName, VRMLoaderPlugin } from '@pixiv/three-vrm';
import {
  createVRMAnimationClip,
  type VRMAnimation,
  VRMAnimationLoaderPlugin,
  VRMLookAtQuaternionProxy,
} from '@pixiv/three-vrm-animation';
import { Vector3 } from 'three';
import type { BakedFile } from '../bake/writer';
import { loadInThree, playInThree } from './three-gltf';

/** A VRMA as three-vrm-animation reads it, and its JSON. */
export async function openVrma({ bytes }: BakedFile) {
  const gltf = await loadInThree(bytes, (parser) => new VRMAnimationLoaderPlugin(parser));
  const animation: VRMAnimation = gltf.userData.vrmAnimations[0];
  return { animation, json: gltf.parser.json };
}

export interface VrmPlayback {
  vrm: VRM;
  seek(time: number): void;
  /** A point that is at `offset` in a role's bone, in world space. */
  point(role: string, offset?: Vector3): Vector3 | undefined;
}

/** Has three-vrm play a VRMA on a VRM, which then faces +Z. */
export async function playOnVrm(model: Uint8Array, vrma: BakedFile): Promise<VrmPlayback> {
  const gltf = await loadInThree(model, (parser) => new VRMLoaderPlugin(parser));
  const vrm: VRM = gltf.userData.vrm;
  // three-vrm binds tracks by name, and some models name no node.
  for (const [role, { node }] of Object.entries(vrm.humanoid.normalizedHumanBones)) {
    node.name = `Normalized_${role}`;
  }
  if (vrm.lookAt)
    vrm.scene.add(Object.assign(new VRMLookAtQuaternionProxy(vrm.lookAt), { name: 'gaze' }));
  const { animation } = await openVrma(vrma);
  const show = playInThree(vrm.scene, createVRMAnimationClip(animation, vrm));
  if (vrm.meta.metaVersion === '0') vrm.scene.rotation.y = Math.PI;
  return {
    vrm,
    seek(time) {
      show(time);
      vrm.humanoid.update();
      vrm.scene.updateMatrixWorld(true);
    },
    point: (role, offset = new Vector3()) =>
      vrm.humanoid.getRawBoneNode(role as VRMHumanBoneName)?.localToWorld(offset.clone()),
  };
}
