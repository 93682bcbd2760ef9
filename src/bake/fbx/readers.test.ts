import { PropertyBinding, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { readSkinnedMesh } from '../../formats/skinned-mesh';
import { skinVertices } from '../../rig/skinned-mesh';
import { createWorld, worldPosition } from '../../rig/world';
import { hasCorpus } from '../../testing/corpus';
import { exportProject, layeredBlend } from '../../testing/exports';
import { FBX_READERS } from '../../testing/fbx-readers';
import { corpusLibrary } from '../../testing/library';
import { snapshotAt } from '../../testing/play';
import { morphsInThree, shownMorphs } from '../../testing/playback';
import { playInThree } from '../../testing/three-gltf';
import { drawnVertices, widestGapMm } from '../../testing/vertices';

const FRAMES = [0, 0.5, 1];
/** Midway between two frames. The face has keys of its own there, which no export at 30 fps has. */
const BETWEEN = [0.25, 0.75];

describe.skipIf(!hasCorpus)("an FBX in Autodesk's SDK, assimp and three.js", () => {
  it.each([
    { model: 'models/godette/Godette_vrm_v4.vrm', talks: true },
    { model: 'models/appearance-miku/Appearance Miku_BDEF_mod-v04.pmx', talks: true },
    // Its fingers are bound in gimbal lock.
    { model: 'models/mannequin-meshopt/mannequin.glb', talks: false },
    { model: 'models/unitychan/unitychan.fbx', talks: true },
    { model: 'models/cowboy/model.dae', talks: false },
  ])('plays as the preview does on $model', async ({ model, talks }) => {
    const { files, evaluator } = await exportProject(layeredBlend(model), { format: 'fbx' });
    const { rig, surface } = (await corpusLibrary().load(model)).asset;
    const worldAt = (time: number) => createWorld(rig, snapshotAt(evaluator, time).pose);
    const skin = await readSkinnedMesh(surface, rig);
    const vertices = skinVertices(skin, worldAt(1), [...new Set(skin.indices)]);

    for (const [reader, read] of Object.entries(FBX_READERS)) {
      const { scene, animations } = await read(files[0]);
      const show = playInThree(scene, animations[0]);
      const joints = rig.bones.map((bone) =>
        scene.getObjectByName(PropertyBinding.sanitizeNodeName(rig.nodes[bone].name)),
      );
      for (const time of [...BETWEEN, ...FRAMES]) {
        show(time);
        const world = worldAt(time);
        const gaps = rig.bones.map((bone, i) =>
          joints[i].getWorldPosition(new Vector3()).distanceTo(worldPosition(world, bone)),
        );
        expect(1000 * Math.max(...gaps), `${reader} at ${time}`).toBeLessThan(0.5);
        // assimp's command has no output format that keeps a blend shape's curves.
        if (reader === 'assimp' || !talks || BETWEEN.includes(time)) continue;
        const [weights, shown] = [morphsInThree(scene), shownMorphs(evaluator, time)];
        const errors = weights.map(([name, weight]) => Math.abs(weight - shown.get(name)));
        expect(Math.max(...errors), reader).toBeLessThan(0.01);
        if (time === 1) expect(Math.max(...weights.map(([, w]) => w)), reader).toBeGreaterThan(0.1);
      }
      scene.traverse((object) => Object.assign(object, { morphTargetInfluences: undefined }));
      expect(widestGapMm(drawnVertices(scene), vertices), reader).toBeLessThan(1);
    }
  });
});
