import { validateBytes } from 'gltf-validator';
import { type AnimationClip, AnimationMixer, LoopOnce, type Object3D, Texture } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import {
  type GLTF,
  GLTFLoader,
  type GLTFLoaderPlugin,
  type GLTFParser,
} from 'three/addons/loaders/GLTFLoader.js';

/** Third-party programs to check our glTF against. */

/** The errors that Khronos's validator finds, one of each kind. */
export async function validationErrors(bytes: Uint8Array): Promise<string[]> {
  const { issues } = await validateBytes(bytes, { maxIssues: 0 });
  const errors = issues.messages.filter(({ severity }) => severity === 0);
  return [
    ...new Map(errors.map((e) => [e.code, `${e.code} at ${e.pointer}: ${e.message}`])).values(),
  ];
}

/** Loads a GLB with three.js's loader. Textures are blank, since Node cannot decode them. */
export async function loadInThree(
  glb: Uint8Array,
  plugin?: (parser: GLTFParser) => GLTFLoaderPlugin,
): Promise<GLTF & { nodes: Object3D[] }> {
  const loader = new GLTFLoader().register((parser) => {
    parser.loadTexture = async () => new Texture();
    return { name: 'blank-textures' };
  });
  loader.setMeshoptDecoder(MeshoptDecoder);
  if (plugin) loader.register(plugin);
  const gltf = await loader.parseAsync(new Uint8Array(glb).buffer, '');
  return Object.assign(gltf, { nodes: await gltf.parser.getDependencies('node') });
}

/** Returns a function that shows `clip` on `root` at a time, with world matrices up to date. */
export function playInThree(root: Object3D, clip: AnimationClip): (time: number) => void {
  const mixer = new AnimationMixer(root);
  const action = mixer.clipAction(clip).setLoop(LoopOnce, 1);
  action.clampWhenFinished = true;
  return (time) => {
    action.reset().play();
    mixer.setTime(time);
    root.updateMatrixWorld(true);
  };
}
