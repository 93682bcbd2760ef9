import { Quaternion } from 'three';
import { EXPRESSION_NAMES } from '../model/expressions';
import type { Motion } from '../motion/posture';
import { HUMAN_BONES } from '../skeleton';
import { boneNodes, createGlbWriter, type Json, nodeTable } from './glb';

/** VRMA leaves the eyes to its look-at node. */
const KEYED_BONES = HUMAN_BONES.filter((bone) => !bone.endsWith('Eye'));

/** A motion as a VRM Animation file, with a key on both its ends. */
export function writeMotion({ name, seconds, keysPerSecond, postureAt }: Motion): Uint8Array {
  const spans = Math.round(seconds * keysPerSecond);
  const times = Array.from({ length: spans + 1 }, (_, key) => (seconds * key) / spans);
  const postures = times.map(postureAt);

  const glb = createGlbWriter();
  const everyKey = glb.accessor(new Float32Array(times), 'SCALAR');
  const endsOnly = glb.accessor(Float32Array.of(0, seconds), 'SCALAR');
  const channels: Json[] = [];
  const samplers: Json[] = [];
  const addTrack = (node: number, path: 'translation' | 'rotation', keys: number[][]): void => {
    const still = keys.every((key) => key.every((value, k) => value === keys[0][k]));
    const values = new Float32Array((still ? keys.slice(0, 2) : keys).flat());
    const output = glb.accessor(values, path === 'rotation' ? 'VEC4' : 'VEC3');
    channels.push({ sampler: samplers.length, target: { node, path } });
    samplers.push({ input: still ? endsOnly : everyKey, output });
  };

  const travel = postures.map(({ hips }) => hips.toArray());
  addTrack(0, 'translation', travel);
  for (const [node, bone] of KEYED_BONES.entries()) {
    const keys = postures.map(({ turns }) => (turns[bone] ?? new Quaternion()).toArray());
    addTrack(node, 'rotation', keys);
  }
  const expressions = EXPRESSION_NAMES.filter((each) => postures.some(({ face }) => face[each]));
  for (const [i, expression] of expressions.entries()) {
    const keys = postures.map(({ face }) => [face[expression] ?? 0, 0, 0]);
    addTrack(KEYED_BONES.length + i, 'translation', keys);
  }
  const gazeNode = KEYED_BONES.length + expressions.length;
  const gazes = postures.map(({ gaze }) => gaze.toArray());
  addTrack(gazeNode, 'rotation', gazes);

  const controls = [...expressions, 'lookAt'];
  return glb.finish({
    scene: 0,
    scenes: [{ nodes: [0, ...controls.map((_, i) => KEYED_BONES.length + i)] }],
    nodes: [...boneNodes(KEYED_BONES), ...controls.map((control) => ({ name: control }))],
    animations: [{ name, channels, samplers }],
    extensionsUsed: ['VRMC_vrm_animation'],
    extensions: {
      VRMC_vrm_animation: {
        specVersion: '1.0',
        humanoid: { humanBones: nodeTable(KEYED_BONES) },
        expressions: { preset: nodeTable(expressions, KEYED_BONES.length) },
        lookAt: { node: gazeNode },
      },
    },
  });
}
