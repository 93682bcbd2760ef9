import { readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { AnimationMixer, Vector3 } from 'three';
import { FBXLoader } from 'three/addons/loaders/FBXLoader.js';
import { describe, expect, it } from 'vitest';
import { corpusPath, hasCorpus } from '../../testing/corpus';
import { NO_FILES, placeOf, surfaceOf, warningCodes } from '../../testing/read-scene';
import type { Asset } from '../asset';
import { readDae } from '../dae/read';
import { readFbx } from './read';

const KENNEY = 'models/kenney-character/maya_kenney_character_7700_binary.fbx';

function read(path: string, context = NO_FILES): Promise<Asset> {
  return readFbx(readFileSync(corpusPath(path)), context);
}

function distance(a: number[], b: number[]): number {
  return new Vector3(...a).distanceTo(new Vector3(...b));
}

describe.skipIf(!hasCorpus)('real FBX files', { timeout: 30_000 }, () => {
  it.each([
    ['motions/fbx/pab_walk.fbx', 67, 40 / 30],
    ['motions/fbx/pab_run.fbx', 67, 20 / 30],
    ['motions/fbx/pab_crossarms.fbx', 67, 8.6],
    ['motions/fbx/cmu_91_50.fbx', 43, 5.525],
    ['motions/fbx/unitychan_RUN00_F.fbx', 140, 26 / 30],
  ])('%s has its bones and its take', async (path, bones, seconds) => {
    const { rig, clips } = await read(path);
    expect(rig.bones).toHaveLength(bones);
    expect(clips).toMatchObject([{ fps: 30, durationSeconds: expect.closeTo(seconds, 4) }]);
  });

  it("moves kenney's bones as three.js does", async () => {
    const asset = await read(KENNEY);
    const scene = new FBXLoader().parse(
      new Uint8Array(readFileSync(corpusPath(KENNEY))).buffer,
      '',
    );
    const mixer = new AnimationMixer(scene);
    mixer.clipAction(scene.animations[0]).play();
    for (const time of [0, 5 / 24, 13 / 24]) {
      mixer.setTime(time);
      for (const { name } of asset.rig.bones.map((node) => asset.rig.nodes[node])) {
        const theirs = scene.getObjectByName(name)?.getWorldPosition(new Vector3());
        expect(
          distance(placeOf(asset, name, time), theirs?.divideScalar(100).toArray() ?? []),
        ).toBeLessThan(1e-5);
      }
    }
  });

  it('rests kenney in its symmetric bind pose, not in mid-run', async () => {
    const asset = await read(KENNEY);
    for (const part of ['Hand', 'Foot']) {
      const [x, y, z] = placeOf(asset, `Left${part}`);
      expect(distance([-x, y, z], placeOf(asset, `Right${part}`))).toBeLessThan(0.01);
    }
  });

  it("walks as the same take does after Autodesk's own export to COLLADA", async () => {
    const fbx = await read('motions/fbx/pab_walk.fbx');
    const dae = await readDae(readFileSync(corpusPath('motions/dae/pab_walk.dae')), NO_FILES);
    for (const name of ['Hips', 'Head', 'LeftHand', 'RightFoot']) {
      for (let frame = 0; frame <= 40; frame += 4) {
        expect(
          distance(placeOf(fbx, name, frame / 30), placeOf(dae, name, frame / 30)),
        ).toBeLessThan(1e-4);
      }
    }
  });

  it('gives unitychan 140 bones and a colour map on every material', async () => {
    const folder = corpusPath('models/unitychan/UnityChanShader/Texture');
    const asset = await read('models/unitychan/unitychan.fbx', {
      resolve: (path) => readFile(`${folder}/${path.split(/[\\/]/).at(-1)}`).catch(() => undefined),
    });
    const { meshes, materials, images } = surfaceOf(asset);
    expect(asset.rig.bones).toHaveLength(140);
    expect(asset.rig.morphs).toHaveLength(26);
    expect([meshes.length, meshes.filter(({ skin }) => skin).length]).toEqual([23, 15]);
    const bare = materials.filter(({ map }) => !images[map ?? -1]?.bytes);
    expect(bare.map(({ name }) => name)).toEqual(['face']);
  });

  it("leaves out arnaud's empty take, and reports its extra weights", async () => {
    const asset = await read('models/pab-arnaud/arnaud.fbx');
    expect([asset.rig.bones.length, asset.clips.length]).toEqual([54, 0]);
    expect(warningCodes(asset)).toEqual(['empty-take', 'too-many-weights']);
  });

  it('refuses the FBX 6 character', async () => {
    const reading = read('models/maya-character-fbx6/maya_character_6100_ascii.fbx');
    await expect(reading).rejects.toMatchObject({ code: 'fbx-version' });
  });
});
