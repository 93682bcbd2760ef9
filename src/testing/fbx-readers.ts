import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir, type } from 'node:os';
import { join } from 'node:path';
import { type AnimationClip, Group, LoadingManager, Mesh, type Object3D, Texture } from 'three';
import { FBXLoader } from 'three/addons/loaders/FBXLoader.js';
import type { BakedFile } from '../bake/writer';
import { throughAssimp } from './assimp';
import { loadInThree } from './three-gltf';

/** Other programs' FBX readers. Each gives what it read as a three.js scene, in metres. */

export interface ReadFbx {
  scene: Object3D;
  animations: AnimationClip[];
}

/** The path of the converter that is built on Autodesk's SDK. */
export const FBX2GLTF = createRequire(import.meta.url).resolve(
  `fbx2gltf/bin/${type()}/FBX2glTF${type() === 'Windows_NT' ? '.exe' : ''}`,
);

/** Has Autodesk's SDK read a file, and sample its takes 60 times a second into a GLB. */
export function throughSdk({ bytes }: BakedFile): Uint8Array {
  const folder = mkdtempSync(join(tmpdir(), 'kasane-fbx-'));
  try {
    writeFileSync(join(folder, 'in.fbx'), bytes);
    const flags = ['--binary', '--anim-framerate', 'bake60', '-i', 'in.fbx', '-o', 'out'];
    execFileSync(FBX2GLTF, flags, { cwd: folder });
    return readFileSync(join(folder, 'out.glb'));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

async function readInSdk(file: BakedFile): Promise<ReadFbx> {
  const gltf = await loadInThree(throughSdk(file));
  const { associations, json } = gltf.parser;
  // The converter puts a shape's name on its accessor, where three.js does not look.
  for (const [object, { meshes, primitives = 0 }] of associations) {
    if (!(object instanceof Mesh) || meshes === undefined) continue;
    const targets: { POSITION: number }[] =
      json.meshes[meshes].primitives[primitives].targets ?? [];
    object.morphTargetDictionary = Object.fromEntries(
      targets.map(({ POSITION }, index) => [json.accessors[POSITION].name, index]),
    );
  }
  return gltf;
}

function inMetres({ scene, animations }: ReadFbx): ReadFbx {
  const metres = new Group().add(scene);
  metres.scale.setScalar(0.01);
  return { scene: metres, animations };
}

function readInThree({ bytes }: BakedFile): ReadFbx {
  // Node cannot decode the embedded images, which the loader hands over as URLs of `window`.
  const blank = { path: '', setPath: () => blank, load: () => new Texture() };
  const manager = new LoadingManager().addHandler(/./, blank as never);
  Object.assign(globalThis, { window: { URL: { createObjectURL: () => 'blob:' } } });
  try {
    const scene = new FBXLoader(manager).parse(new Uint8Array(bytes).buffer, '');
    return inMetres({ scene, animations: scene.animations });
  } finally {
    Reflect.deleteProperty(globalThis, 'window');
  }
}

export const FBX_READERS = {
  sdk: readInSdk,
  assimp: async (file: BakedFile): Promise<ReadFbx> =>
    inMetres(await loadInThree(throughAssimp(file, 'glb2'))),
  three: async (file: BakedFile): Promise<ReadFbx> => readInThree(file),
};
