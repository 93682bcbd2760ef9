import { Quaternion } from 'three';
import { encodeVrma } from '../../formats/gltf/vrm/write-animation';
import type { Channel, Track } from '../../rig/clip';
import { createNode, createRig } from '../../rig/rig';
import { EXPRESSION_NAMES } from '../model/expressions';
import type { Posture, ProceduralMotion } from '../motion/posture';
import { type Bone, HUMAN_BONES, type HumanBone, parentBone, restOffset } from '../skeleton';

/** VRMA leaves the eyes to its look-at node. */
const KEYED_BONES = HUMAN_BONES.filter((bone) => !bone.endsWith('Eye'));

/** A motion as a VRM Animation file, with keys at both ends. */
export function writeMotion({
  name,
  seconds,
  keysPerSecond,
  postureAt,
}: ProceduralMotion): Uint8Array {
  const spans = Math.round(seconds * keysPerSecond);
  const times = Array.from({ length: spans + 1 }, (_, key) => (seconds * key) / spans);
  const postures = times.map(postureAt);
  const expressions = EXPRESSION_NAMES.filter((each) => postures.some(({ face }) => face[each]));

  const track = (channel: Channel, target: number, read: (at: Posture) => number[]): Track => {
    const keys = postures.map(read);
    const still = keys.every((key) => key.every((value, k) => value === keys[0][k]));
    return {
      channel,
      target,
      times: Float64Array.from(still ? [0, seconds] : times),
      values: Float32Array.from((still ? keys.slice(0, 2) : keys).flat()),
      interpolation: 'linear',
    };
  };
  const tracks = [
    track('position', 0, ({ hips }) => hips.toArray()),
    ...KEYED_BONES.map((bone, node) =>
      track('rotation', node, ({ turns }) => (turns[bone] ?? new Quaternion()).toArray()),
    ),
    ...expressions.map((each, morph) => track('morph', morph, ({ face }) => [face[each] ?? 0])),
  ];
  const gaze = track('rotation', 0, (posture) => posture.gaze.toArray());

  const nodeOf = (bone: Bone | undefined): number => KEYED_BONES.indexOf(bone as HumanBone);
  const rig = createRig(
    KEYED_BONES.map((bone) =>
      createNode(bone, nodeOf(parentBone(bone)), { position: restOffset(bone).toArray() }),
    ),
    {
      roles: Object.fromEntries(KEYED_BONES.map((bone, node) => [bone, node])),
      morphs: expressions.map((each) => ({ name: each })),
    },
  );
  return encodeVrma(rig, { name, durationSeconds: seconds, fps: keysPerSecond, tracks }, gaze);
}
