import { readFile } from 'node:fs/promises';
import { NodeIO } from '@gltf-transform/core';
import { AnimationMixer, LoopOnce, type Quaternion } from 'three';
import type { GLTF } from 'three/addons/loaders/GLTFLoader.js';
import { corpusPath, hasCorpus } from '../src/testing/corpus';
import { expectValidGlb, loadGlb } from './check-export';
import { boxOf, expect, test } from './editor-page';

test.use({ drawsView: false });

test.skip(!hasCorpus, 'There is no corpus.');

const LIBRARY = 'models/quaternius-ual/AnimationLibrary_Godot_Standard';

test('run below and shoot above takes eight gestures', async ({ editor, page }) => {
  const model = corpusPath(LIBRARY);
  const search = async (words: string): Promise<void> => {
    await editor.library.getByLabel('Search clips').click();
    await page.keyboard.type(words);
  };
  // The helpers also pause playback, which is slow without a GPU and changes nothing.
  await editor.open();

  await editor.drop(`${model}.bin`, `${model}.gltf`); // 1
  await search('jog'); // 2
  await editor.row('Jog_Fwd_Loop').dblclick(); // 3
  await search('aim'); // 4
  const jog = await boxOf(editor.strip('Jog_Fwd_Loop'));
  await editor.row('Pistol_Aim_Neutral').hover(); // 5
  await page.mouse.down();
  await page.mouse.move(jog.x, jog.y + jog.height + 24, { steps: 4 });
  await page.mouse.up();
  await editor.snap('offer');
  await editor.button('Upper body only').click(); // 6
  await editor.button('Export').click(); // 7
  const path = await editor.download(() => editor.button('Export GLB').click()); // 8

  const glb = await readFile(path);
  await expectValidGlb(glb);
  const result = await loadGlb(glb);
  const io = new NodeIO();
  const source = await loadGlb(await io.writeBinary(await io.read(`${model}.gltf`)));
  const jogSeconds = source.animations.find(({ name }) => name === 'Jog_Fwd_Loop')?.duration;
  expect(result.animations[0].duration).toBeCloseTo(jogSeconds ?? 0);
  for (const time of [0, 0.3, 0.6, 0.9]) {
    for (const [bone, clip] of [
      ['DEF-thighL', 'Jog_Fwd_Loop'],
      ['DEF-upper_armR', 'Pistol_Aim_Neutral'],
    ]) {
      const radians = rotation(result, bone, time).angleTo(rotation(source, bone, time, clip));
      expect(radians, `${bone} at ${time} s`).toBeLessThan(0.02);
    }
  }
});

/** A bone's local rotation as three.js alone plays a clip, by default the first. */
function rotation(
  { scene, animations }: GLTF,
  bone: string,
  time: number,
  clip?: string,
): Quaternion {
  const mixer = new AnimationMixer(scene);
  const action = mixer.clipAction(animations.find(({ name }) => name === clip) ?? animations[0]);
  action.clampWhenFinished = true;
  action.setLoop(LoopOnce, 1).play();
  mixer.setTime(time);
  const found = scene.getObjectByName(bone)?.quaternion.clone();
  mixer.stopAllAction();
  if (!found) throw new Error(`There is no bone named ${bone}.`);
  return found;
}
