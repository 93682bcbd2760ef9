import { execFileSync } from 'node:child_process';
import { chmodSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Bone, Mesh, Vector3 } from 'three';
import { FBX2GLTF } from '../../src/testing/fbx-readers';
import { loadInThree, playInThree } from '../../src/testing/three-gltf';
import { withCommand } from '../command';
import { checkSame, median, type Result } from '../compare';
import { skinnedFbx } from '../skinned-fbx';

const ROUNDS = 7;
const FPS = 30;

/** A skinned FBX to GLB, each side as a whole process, by the clock. `file` replaces the usual FBX. */
export function convert(file?: string): Promise<Result> {
  return withCommand(async ({ folder, run }) => {
    const fbx = file ? readFileSync(file) : await skinnedFbx(join(folder, 'dance.bvh'));
    writeFileSync(join(folder, 'in.fbx'), fbx);
    // The package ships the program without its run bit.
    chmodSync(FBX2GLTF, 0o755);
    const flags = ['--binary', '--anim-framerate', `bake${FPS}`, '-i', 'in.fbx', '-o', 'peer'];
    const words = ['convert', 'in.fbx', '--model', 'in.fbx', '--to', 'glb', '--fps', `${FPS}`];
    const round = (n: number): number[] => [
      milliseconds(() => execFileSync(FBX2GLTF, flags, { cwd: folder, stdio: 'pipe' })),
      milliseconds(() => run([...words, '-o', `out${n}`])),
    ];

    round(ROUNDS);
    await checkAlike(join(folder, 'peer.glb'), join(folder, `out${ROUNDS}/in.glb`));
    const rounds = Array.from({ length: ROUNDS }, (_, n) => round(n));
    const each = (side: number): string => median(rounds.map((times) => times[side])).toFixed(0);
    return {
      ratio: median(rounds.map(([peer, ours]) => peer / ours)),
      detail: `${each(0)} ms / ${each(1)} ms`,
    };
  });
}

function milliseconds(work: () => unknown): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** Plays both files in three.js, and compares their triangle counts, lengths and joints. */
async function checkAlike(...paths: [string, string]): Promise<void> {
  const [peer, ours] = await Promise.all(paths.map((path) => loadInThree(readFileSync(path))));
  const [theirTriangles, ourTriangles] = [peer, ours].map(({ scene }) =>
    scene
      .getObjectsByProperty('isMesh', true)
      .reduce((sum, mesh) => sum + (mesh instanceof Mesh ? mesh.geometry.index.count / 3 : 0), 0),
  );
  checkSame('The count of triangles', Math.abs(theirTriangles - ourTriangles), 0);
  const { duration } = peer.animations[0];
  checkSame('The length in seconds', Math.abs(duration - ours.animations[0].duration), 0.001);
  const players = [peer, ours].map(({ scene, animations }) => playInThree(scene, animations[0]));
  const bones = peer.nodes.filter((node) => node instanceof Bone);
  checkSame('The lack of bones', Number(bones.length === 0), 0);
  for (let frame = 0; frame <= duration * FPS; frame++) {
    for (const play of players) play(frame / FPS);
    for (const bone of bones) {
      const own = ours.scene.getObjectByName(bone.name)?.getWorldPosition(new Vector3());
      const metres = own?.distanceTo(bone.getWorldPosition(new Vector3())) ?? Infinity;
      checkSame(`Millimetres of ${bone.name} at frame ${frame}`, 1000 * metres, 0.1);
    }
  }
}
