import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { expect } from '@playwright/test';
import { strFromU8, unzipSync } from 'fflate';
import { AnimationMixer, LoopOnce, type Object3D, Texture, Vector3 } from 'three';
import { type GLTF, GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import type { ProjectFile } from '../src/project/schema';

interface Frame {
  time: number;
  bones: { name: string; position: [number, number, number] }[];
}

const KASANE = process.env.KASANE_CLI ?? 'lib/kasane.js';
const FPS = 30;

/** The project in a `.kasane` archive, and the paths of the files beside it. */
export function readSaved(archive: string): { project: ProjectFile; paths: string[] } {
  const { 'project.kasane.json': json, ...files } = unzipSync(readFileSync(archive));
  return { project: JSON.parse(strFromU8(json)), paths: Object.keys(files).sort() };
}

export async function expectValidGlb(glb: Uint8Array): Promise<void> {
  const validator = createRequire(import.meta.url)('gltf-validator');
  const { issues } = await validator.validateBytes(new Uint8Array(glb), { maxIssues: 0 });
  expect(issues.messages.filter(({ severity }: { severity: number }) => severity === 0)).toEqual(
    [],
  );
}

/** Plays a GLB with three.js alone. Every bone must be within 0.1 mm of `kasane pose` at every frame. */
export async function expectSameMotion(glb: Uint8Array, archive: string): Promise<void> {
  const gltf = await loadGlb(glb);
  const [clip] = gltf.animations;
  const times = Array.from({ length: Math.floor(clip.duration * FPS) + 1 }, (_, n) => n / FPS);
  const command = [KASANE, 'pose', archive, '--time', times.join(',')];
  const output = execFileSync(process.execPath, command, { maxBuffer: 2 ** 30, stdio: 'pipe' });
  const frames: Frame[] = JSON.parse(output.toString()).frames;
  expect(frames.length).toBeGreaterThan(FPS);

  const objects: Object3D[] = await gltf.parser.getDependencies('node');
  const byName = new Map(objects.map((object) => [object.userData.name, object]));
  const mixer = new AnimationMixer(gltf.scene);
  const action = mixer.clipAction(clip).setLoop(LoopOnce, 1);
  action.clampWhenFinished = true;
  let worstMetres = 0;
  for (const { time, bones } of frames) {
    action.reset().play();
    mixer.setTime(time);
    for (const { name, position } of bones) {
      const played = byName.get(name)?.getWorldPosition(new Vector3());
      worstMetres = Math.max(worstMetres, played?.distanceTo(new Vector3(...position)) ?? Infinity);
    }
  }
  expect(worstMetres).toBeLessThan(1e-4);
}

/** Node cannot decode images, and the motion does not need them. */
export function loadGlb(glb: Uint8Array): Promise<GLTF> {
  return new GLTFLoader()
    .register(() => ({ name: 'no-images', loadTexture: async () => new Texture() }))
    .parseAsync(new Uint8Array(glb).buffer, '');
}
