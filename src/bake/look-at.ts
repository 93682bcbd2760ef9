import { Euler, Quaternion } from 'three';
import { text } from '../base/text';
import type { Track } from '../rig/clip';
import { alignHemispheres } from '../rig/math';
import { createNode, createRig, type Rig } from '../rig/rig';
import { SIDES } from '../rig/roles';
import { createWorld, worldPosition } from '../rig/world';
import type { Approximation } from './writer';

/** Gaze in the formats that have one direction for both eyes. */

/**
 * Adds to a normalised skeleton a look-at node between the eyes, with a child for each eye, and
 * makes `gaze` the look-at node's rotation. Key reduction then keeps the eyes within the tolerance
 * like any other joint.
 */
export function withLookAt(
  humanoid: Rig,
  character: Rig,
  gaze: Track | undefined,
): { rig: Rig; node: number; tracks: Track[] } {
  const world = createWorld(character);
  const head = worldPosition(world, character.roles.head ?? 0);
  const eyes = eyeBones(character).map((eye) => worldPosition(world, eye).sub(head));
  const [first = head.clone().setScalar(0), second = first] = eyes;
  const centre = first.clone().lerp(second, 0.5);
  const node = humanoid.nodes.length;
  const nodes = [
    ...humanoid.nodes,
    createNode('lookAt', humanoid.roles.head ?? -1, { position: centre.toArray() }),
    ...eyes.map((eye) => createNode('eye', node, { position: eye.sub(centre).toArray() })),
  ];
  const rig = createRig(nodes, { morphs: humanoid.morphs });
  return { rig, node, tracks: gaze ? [asRotation(gaze, node)] : [] };
}

function asRotation({ times, values: gaze }: Track, target: number): Track {
  const values = new Float32Array(4 * times.length);
  const [angles, turn] = [new Euler(), new Quaternion()];
  for (let key = 0; key < times.length; key++) {
    angles.set(gaze[2 * key + 1], gaze[2 * key], 0, 'YXZ');
    turn.setFromEuler(angles).toArray(values, 4 * key);
  }
  alignHemispheres(values);
  return { channel: 'rotation', target, times, values, interpolation: 'linear' };
}

/** The eye bones, which gaze can only turn together and within the model's own range. */
export function gazeApproximation(character: Rig, format: string): Approximation {
  return {
    bones: eyeBones(character),
    code: 'eyes-approximated',
    describe: (names, mm) =>
      text`${format} has one gaze for both eyes, and they go with the head, so they are up to ${mm} mm from the preview: ${names}.`,
  };
}

function eyeBones({ roles }: Rig): number[] {
  return SIDES.flatMap((side) => roles[`${side}Eye`] ?? []);
}
