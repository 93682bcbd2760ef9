import {
  AnimationClip,
  AnimationMixer,
  Bone,
  Group,
  QuaternionKeyframeTrack,
  VectorKeyframeTrack,
} from 'three';
import type { Clip } from '../../src/rig/clip';
import { createPose } from '../../src/rig/pose';
import { degreesBetween } from '../../src/testing/build';
import { type Comparison, checkSame } from '../compare';
import { CLIP_SECONDS, evaluatorOf, RIG, randomStream, swingingClip } from './swinging';

const LAYERS = 8;
const POSES = 60;

/** Eight layers on 200 moving bones, a sixtieth of a second apart. */
export function play(): Comparison {
  return againstMixer(() => {
    let frame = 0;
    return () => (frame++ / 60) % CLIP_SECONDS;
  });
}

/** The same at random times. */
export function seek(): Comparison {
  return againstMixer(() => {
    const random = randomStream();
    return () => random() * CLIP_SECONDS;
  });
}

function againstMixer(createClock: () => () => number): Comparison {
  const clips = Array.from({ length: LAYERS }, (_, seed) => swingingClip(seed));
  // Layers stacked at weights 1, 1/2 … 1/8 give the same mean as the mixer's equal weights.
  const { poseAt } = evaluatorOf(
    clips,
    clips.map((_, i) => ({ weight: 1 / (i + 1), strips: [{ file: `${i}`, root: 'authored' }] })),
  );
  const pose = createPose(RIG);

  const root = new Group();
  const bones = RIG.nodes.map(({ name }) => Object.assign(new Bone(), { name }));
  for (const [n, { parent }] of RIG.nodes.entries()) (bones[parent] ?? root).add(bones[n]);
  const mixer = new AnimationMixer(root);
  for (const clip of clips) mixer.clipAction(toThree(clip)).play();
  const mixAt = (time: number): unknown =>
    time > mixer.time ? mixer.update(time - mixer.time) : mixer.setTime(time);

  const checked = createClock();
  for (let n = 0; n < POSES; n++) {
    const time = checked();
    poseAt(pose, time);
    mixAt(time);
    for (const [bone, { quaternion, position }] of bones.entries()) {
      const ours = pose.rotations.subarray(4 * bone);
      checkSame('Degrees from the mixer', degreesBetween(ours, quaternion.toArray()), 0.005);
      if (bone > 0) continue;
      const metres = position.clone().fromArray(pose.positions).distanceTo(position);
      checkSame('Metres from the mixer', metres, 1e-5);
    }
  }

  const [theirTime, ourTime] = [createClock(), createClock()];
  return {
    count: POSES,
    numerator() {
      for (let n = 0; n < POSES; n++) mixAt(theirTime());
    },
    denominator() {
      for (let n = 0; n < POSES; n++) poseAt(pose, ourTime());
    },
  };
}

function toThree({ name, durationSeconds, tracks }: Clip): AnimationClip {
  return new AnimationClip(
    name,
    durationSeconds,
    tracks.map(({ channel, target, times, values }) =>
      channel === 'rotation'
        ? new QuaternionKeyframeTrack(`${RIG.nodes[target].name}.quaternion`, times, values)
        : new VectorKeyframeTrack(`${RIG.nodes[target].name}.position`, times, values),
    ),
  );
}
