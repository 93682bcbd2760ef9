import { Quaternion, Vector3 } from 'three';
import type { Layer } from '../../../project/schema';
import { countedEnd, spanAlone } from '../../../project/spans';
import { DEGREE, wrapAngle } from '../../../rig/math';
import { createPose } from '../../../rig/pose';
import { createWorld, worldRotation } from '../../../rig/world';
import { compileCharacter } from '../../../runtime/evaluator';
import type { BoundCharacter } from '../../../runtime/live';

const SAMPLES = 24;
/** If the hips tilt the gesture by less than this, local space looks better. */
const HARMLESS_RADIANS = 5 * DEGREE;
/** The most that a waist can bend. */
const MOST_BEND_RADIANS = 75 * DEGREE;
/** A gesture that model space turns this much further off the heading was made facing away. */
const MOST_TWIST_RADIANS = 35 * DEGREE;

/**
 * Chooses the space for an upper-body layer from its first strip. Model space is chosen if the hips
 * beneath would tilt the gesture, as in a sprint. Local space is chosen if they turn further than
 * the waist can compensate, as in a spin or a roll.
 */
export function chooseSpace(
  { character, rig, clipOf }: BoundCharacter,
  layer: Layer,
): Layer['space'] {
  const { head, spine } = rig.roles;
  const [role, node] = head === undefined ? (['spine', spine] as const) : (['head', head] as const);
  const clip = clipOf(layer.strips[0]);
  const upright = rig.stance?.rotations[role];
  if (node === undefined || !clip || !upright) return layer.space;

  const span = spanAlone(layer.strips[0], clip);
  const lower = character.layers.slice(
    0,
    character.layers.findIndex(({ id }) => id === layer.id),
  );
  const pose = createPose(rig);
  const stacks = [[], [{ ...layer, space: 'local' }], [{ ...layer, space: 'model' }]] as const;
  const evaluators = stacks.map((above) =>
    compileCharacter({ ...character, layers: [...lower, ...above] }, rig, clipOf),
  );
  // A held pose lasts as long as what is beneath it.
  const end = Math.max(countedEnd(span), span.strip.clamp ? evaluators[0].durationSeconds : 0);
  const forward = new Vector3(0, 0, 1).applyQuaternion(new Quaternion(...upright).invert());
  const heading = (rotation: Quaternion): number => {
    const { x, z } = forward.clone().applyQuaternion(rotation);
    return Math.atan2(x, z);
  };

  let [bend, twist] = [0, 0];
  for (let n = 0; n < SAMPLES; n++) {
    const time = span.start + ((end - span.start) * (n + 0.5)) / SAMPLES;
    const [beneath, local, model] = evaluators.map((evaluator) => {
      evaluator.blendAt(pose, time);
      return worldRotation(createWorld(rig, pose), node);
    });
    const deviation = (rotation: Quaternion): number =>
      Math.abs(wrapAngle(heading(rotation) - heading(beneath)));
    bend = Math.max(bend, local.angleTo(model));
    twist = Math.max(twist, deviation(model) - deviation(local));
  }
  const isPossible = bend <= MOST_BEND_RADIANS && twist <= MOST_TWIST_RADIANS;
  return bend > HARMLESS_RADIANS && isPossible ? 'model' : 'local';
}
