import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { sampleClip } from '../../rig/clip';
import { createPose } from '../../rig/pose';
import { createWorld, worldPosition } from '../../rig/world';
import { corpusPath, hasCorpus } from '../../testing/corpus';
import { loadInThree, playInThree } from '../../testing/three-gltf';
import type { Asset } from '../asset';
import { readGltf } from './read';

async function read(path: string): Promise<Asset> {
  const file = corpusPath(path);
  return readGltf(await readFile(file), { resolve: (name) => readFile(join(dirname(file), name)) });
}

describe.skipIf(!hasCorpus)('real glTF files', () => {
  it.each([
    ['godette/Godette_vrm_v4.vrm', 68, 45, 0, 16, 4],
    ['churro/ChurroChurro.vrm', 87, 19, 0, 18, 1],
    ['cool-loops/cool_loops.vrm', 65, 50, 0, 0, 0],
    ['human-male-vrm1/human_male.vrm', 20, 19, 0, 0, 0],
    ['vrm1-spring-collider/springbone_collider_sphere_x0p02_r0p05.vrm', 23, 19, 0, 3, 1],
    ['vrm1-expressions/VRMC_vrm_expressions_isBinary_Overrides.vrm', 22, 22, 0, 0, 0],
    ['quaternius-ual/AnimationLibrary_Godot_Standard.gltf', 53, 0, 46, 0, 0],
    ['mannequin-ue-names/human-male.glb', 66, 0, 0, 0, 0],
    ['mannequin-meshopt/mannequin.glb', 53, 0, 0, 0, 0],
    ['robot-expressive/RobotExpressive.glb', 43, 0, 14, 0, 0],
    ['fox/fox-animations.glb', 49, 0, 14, 0, 0],
  ])(
    'counts the bones, roles, clips, spring joints and colliders of %s',
    async (path, ...counts) => {
      const { rig, clips, warnings } = await read(`models/${path}`);
      const { springs = [], colliders = [] } = rig.vrm ?? {};
      const lists = [
        rig.bones,
        Object.keys(rig.roles),
        clips,
        springs.flatMap(({ joints }) => joints),
        colliders,
      ];
      expect(lists.map(({ length }) => length)).toEqual(counts);
      expect(warnings).toEqual([]);
    },
  );

  it.each([
    ['grabbed.vrma', 4.6, ['position', 'rotation']],
    ['three-vrm_test.vrma', 3, ['gaze', 'morph', 'rotation']],
    ['Happy Talk.vrma', 2.32, ['morph']],
  ])('reads %s', async (name, seconds, channels) => {
    const [clip] = (await read(`motions/vrma/${name}`)).clips;
    expect(clip.durationSeconds).toBe(seconds);
    expect([...new Set(clip.tracks.map(({ channel }) => channel))].sort()).toEqual(channels);
  });

  it.each(['models/robot-expressive/RobotExpressive.glb', 'models/fox/fox-animations.glb'])(
    'plays every clip of %s as three.js does',
    async (path) => {
      const { rig, clips } = await read(path);
      for (const [i, clip] of clips.entries()) {
        const three = await loadInThree(await readFile(corpusPath(path)));
        const time = 0.37 * clip.durationSeconds;
        playInThree(three.scene, three.animations[i])(time);
        const pose = createPose(rig);
        sampleClip(pose, clip, time);
        const world = createWorld(rig, pose);
        const errors = three.nodes.map((node, n) =>
          node.getWorldPosition(new Vector3()).distanceTo(worldPosition(world, n)),
        );
        expect(Math.max(...errors)).toBeLessThan(1e-4);
      }
    },
  );
});
