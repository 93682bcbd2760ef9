import { Matrix4, Quaternion, Vector3 } from 'three';
import { nameHolder } from '../../../project/edits/cast';
import { toMillimetres } from '../../../project/edits/patch';
import { findTimed, type TimedRef, updateTimed } from '../../../project/edits/timed';
import type { Pin, Project, TargetRef } from '../../../project/schema';
import { holderOf } from '../../../project/targets';
import { degreesOf, quaternionOf } from '../../../rig/body-axes';
import { gripFrame } from '../../../rig/grip';
import { limbsOf } from '../../../rig/limbs';
import { clamp } from '../../../rig/math';
import { createPose } from '../../../rig/pose';
import { createWorld } from '../../../rig/world';
import { placementOf, stageMatrix, targetFinder } from '../../../runtime/targets';
import { endOf } from '../../../steps/timed';
import type { Editor } from '../editor';

/** Converts between a pin's `position` and `rotation`, and places on the stage. */

/** A pin on the stage, at the time of its hold that is nearest to the playhead. */
export interface StagedPin {
  /** The space of its target. */
  target: Matrix4;
  /** Where it holds the limb's end. What the pin leaves open is as the limb has it. */
  spot: Matrix4;
}

/** Undefined if the pin cannot be held, or a model that it needs has not been read. */
export function stagePin(
  editor: Editor,
  project: Project,
  character: number,
  pin: Pin,
): StagedPin | undefined {
  const { cast } = editor.content.getState();
  const holder = holderOf(project, character, pin.to ?? {});
  const [own, other] = [character, holder].map((index) => {
    const { rig, poseAt, beforeTargets } = cast[index]?.evaluator ?? {};
    if (!rig || !poseAt || !beforeTargets) return undefined;
    return { rig, placement: placementOf(project.characters[index]), poseAt, beforeTargets };
  });
  const limb = own && limbsOf(own.rig).find(({ role }) => role === pin.bone);
  if (!own || !other || !limb) return undefined;
  const found = targetFinder(own, [{ ...other, poseAt: other.beforeTargets }])(pin.to);
  if (!('locate' in found)) return undefined;

  const time = clamp(editor.transport.getState().time, pin.start, endOf(pin));
  const pose = createPose(own.rig);
  own.poseAt(pose, time);
  const world = createWorld(own.rig, pose);
  const toStage = stageMatrix(own.placement);
  const target = found.locate(new Matrix4(), world, time).premultiply(toStage);
  const spot = gripFrame(new Matrix4(), { node: limb.end, axes: limb.axes }, world);
  spot.premultiply(toStage).premultiply(target.clone().invert());
  const position = pin.position ? new Vector3(...pin.position) : positionOf(spot);
  if (pin.rotation) spot.makeRotationFromQuaternion(quaternionOf(pin.rotation));
  return { target, spot: spot.setPosition(position).premultiply(target) };
}

/** The keys that hold a limb's end at `spot`. */
export function keysFor({ target, spot }: StagedPin): Required<Pick<Pin, 'position' | 'rotation'>> {
  const local = target.clone().invert().multiply(spot);
  return {
    position: toMillimetres(positionOf(local)),
    rotation: degreesOf(new Quaternion().setFromRotationMatrix(local)),
  };
}

/** Whether a pin keeps its limb's end from turning. */
export function holdsRotation({ position, rotation }: Pin): boolean {
  return rotation !== undefined || position === undefined;
}

/** Puts a pin at a spot. One that left the limb's end free to turn still does, unless `turns`. */
export function placePin(
  project: Project,
  ref: TimedRef<'pins'>,
  staged: StagedPin,
  turns: boolean,
): Project {
  const { position, rotation } = keysFor(staged);
  return updateTimed(project, ref, { position, rotation: turns ? rotation : undefined });
}

/**
 * Holds a pin to something on the character at `holder`, or with no `target`, to the stage. The
 * limb stays where it is. A holder with no name gets one.
 */
export function retargetPin(
  editor: Editor,
  project: Project,
  ref: TimedRef<'pins'>,
  holder: number,
  target: TargetRef | undefined,
): Project {
  const pin = findTimed(project, ref);
  if (!pin) return project;
  const { project: named, target: to } = target
    ? nameHolder(project, ref.character, holder, target)
    : { project, target };
  const before = stagePin(editor, project, ref.character, pin);
  const after = stagePin(editor, named, ref.character, { ...pin, to });
  const kept = before && after && keysFor({ target: after.target, spot: before.spot });
  return updateTimed(named, ref, {
    to,
    position: pin.position && (kept?.position ?? pin.position),
    rotation: pin.rotation && (kept?.rotation ?? pin.rotation),
  });
}

function positionOf(frame: Matrix4): Vector3 {
  return new Vector3().setFromMatrixPosition(frame);
}
