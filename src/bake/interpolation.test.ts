import { type AnimationClip, LinearInterpolant, Quaternion, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { frameTimes } from '../base/time';
import { readVmd } from '../formats/vmd/read';
import { standardMmdRig } from '../solve/mmd/standard';
import { throughAssimp } from '../testing/assimp';
import { buildRig, humanoidRows, turn } from '../testing/build';
import { hasCorpus } from '../testing/corpus';
import { exportCorpus, exportKeys } from '../testing/exports';
import { worstErrorMm } from '../testing/playback';
import { loadInThree, playInThree } from '../testing/three-gltf';

/** Plays a clip as Blender and Unity do: interpolates each component linearly, then normalises. */
function playByComponent(root, clip: AnimationClip) {
  const curves = clip.tracks
    .filter(({ name }) => /\.(quaternion|position)$/.test(name))
    .map((track) => {
      const [name, property] = track.name.split('.');
      const curve = new LinearInterpolant(track.times, track.values, track.getValueSize());
      return { value: root.getObjectByName(name)[property], curve };
    });
  return (time: number) => {
    for (const { value, curve } of curves) {
      value.fromArray(curve.evaluate(time));
      if (value.isQuaternion) value.normalize();
    }
    root.updateMatrixWorld(true);
  };
}

const FULL_TURN = [0, 1, 2, 3, 4].map((n): [number, number[]] => [n, turn('y', 90 * n)]);

describe('a constant-speed turn at a tolerance of 1 mm', () => {
  it.each(['glb', 'vrma'] as const)(
    'stays within it in a %s played with per-component interpolation',
    async (format) => {
      const keys = { 'hips.rotation': FULL_TURN };
      const { files } = await exportKeys(buildRig(humanoidRows()), keys, {
        format,
        toleranceMm: 1,
      });
      const { scene, animations } = await loadInThree(files[0].bytes);
      const hand = scene.getObjectByName('leftHand');
      const rest = hand.getWorldPosition(new Vector3());
      const show = playByComponent(scene, animations[0]);
      for (const time of frameTimes(4, 30)) {
        show(time);
        const expected = rest.clone().applyAxisAngle(new Vector3(0, 1, 0), (time * Math.PI) / 2);
        expect(hand.getWorldPosition(new Vector3()).distanceTo(expected)).toBeLessThan(0.001);
      }
      expect(animations[0].tracks[0].times.length).toBeLessThan(20);
    },
  );

  it.each([0, 1])(
    'has VMD keys close enough for per-component interpolation, at %d mm',
    async (toleranceMm) => {
      const keys = { 'センター.rotation': FULL_TURN };
      const { files } = await exportKeys(standardMmdRig(), keys, { format: 'vmd', toleranceMm });
      const { rig, clips } = readVmd(files[0].bytes);
      const { values } = clips[0].tracks.find(
        ({ channel, target }) => channel === 'rotation' && rig.nodes[target].name === 'センター',
      );
      for (let o = 4; o < values.length; o += 4) {
        const [from, to] = [o - 4, o].map((at) => new Quaternion().fromArray(values, at));
        // Per component, a turn of θ is up to θ³ / 250 off the arc. A hand is over 0.5 m from the
        // pivot.
        expect((0.5 * from.angleTo(to) ** 3) / 250).toBeLessThan(0.001);
        expect(from.dot(to)).toBeGreaterThan(0);
      }
    },
  );
});

describe.skipIf(!hasCorpus)('a dance as a GLB', () => {
  const times = frameTimes(6, 30);

  it.each([0, 1])(
    'stays within %d mm with per-component interpolation, and after assimp',
    async (toleranceMm) => {
      const { files, evaluator } = await exportCorpus(
        'models/mannequin-ue-names/human-male.glb',
        'motions/vmd/wavefile_v2.vmd',
        { format: 'glb', animationOnly: true, end: 6, toleranceMm },
      );
      const ours = await loadInThree(files[0].bytes);
      const show = playByComponent(ours.scene, ours.animations[0]);
      expect(worstErrorMm(evaluator, ours.nodes, show, times)).toBeLessThan(toleranceMm || 0.1);

      const { scene, animations } = await loadInThree(throughAssimp(files[0], 'glb2'));
      const nodes = evaluator.rig.nodes.map(({ name }) => scene.getObjectByName(name));
      expect(nodes).not.toContain(undefined);
      const errorMm = worstErrorMm(evaluator, nodes, playInThree(scene, animations[0]), times);
      expect(errorMm).toBeLessThan(toleranceMm || 0.1);
    },
  );
});
