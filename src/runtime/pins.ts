import { Vector3 } from 'three';
import { type Text, text } from '../base/text';
import { legsOf } from '../bind/feet/legs';
import type { Pin } from '../project/schema';
import { quaternionOf } from '../rig/body-axes';
import { limbsOf } from '../rig/limbs';
import type { Rig } from '../rig/rig';
import { isOn } from '../steps/pin/holds';
import { type PinContext, PinStep, type PlannedPin } from '../steps/pin/pin-step';
import type { FindTarget } from './targets';

/** The step for those of `pins` that can be held, if there are any. */
export function pinSteps(
  context: Omit<PinContext, 'body'>,
  pins: readonly Pin[],
  findTarget: FindTarget,
): PinStep[] {
  const { rig } = context;
  const planned = pins.map((pin) => planPin(pin, rig, findTarget)).filter((pin) => 'limb' in pin);
  return planned.length > 0 ? [new PinStep({ ...context, body: legsOf(rig)?.body }, planned)] : [];
}

/** Why one of a character's pins cannot be held, if it cannot. */
export function pinProblem(
  pin: Pin,
  { rig, findTarget }: { rig: Rig; findTarget?: FindTarget },
): Text | undefined {
  const planned = findTarget && planPin(pin, rig, findTarget);
  return planned && 'limb' in planned ? undefined : planned;
}

function planPin(pin: Pin, rig: Rig, findTarget: FindTarget): PlannedPin | Text {
  const { bone, to, position, rotation, ...timing } = pin;
  const limb = limbsOf(rig).find(({ role }) => role === bone);
  if (!limb)
    return text`The character has no whole limb that ends in "${bone}". Map its bones first.`;
  const target = findTarget(to);
  if (!('locate' in target)) return target;
  if (isOn(target, limb))
    return text`"${bone}" cannot be held to something that its own limb carries.`;
  return {
    ...timing,
    limb,
    target,
    position: position && new Vector3(...position),
    rotation: rotation && quaternionOf(rotation),
    key: JSON.stringify([bone, to, pin.start, rotation]),
  };
}
