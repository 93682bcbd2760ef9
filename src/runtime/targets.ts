import { Matrix4, Vector3 } from 'three';
import { nearestWord, type Text, text } from '../base/text';
import type { Character, TargetRef } from '../project/schema';
import { bodyAxes, quaternionOf } from '../rig/body-axes';
import { gripFrame } from '../rig/grip';
import { findBone, type MaskEntry } from '../rig/mask';
import { DEGREE } from '../rig/math';
import { createPose } from '../rig/pose';
import { chainsTo, type Rig } from '../rig/rig';
import { roleEntries } from '../rig/roles';
import { createWorld, updateWorld } from '../rig/world';
import type { PoseAt } from '../steps/step';
import type { Target } from '../steps/target';

/** A character's keys that say where it, and what it holds, are on the stage. */
export type Placement = Pick<Character, 'name' | 'position' | 'heading' | 'props'>;

/** A character that may carry a target. */
export interface Holder {
  placement: Placement;
  rig: Rig;
}

/** Another character, with its finished pose before it follows any target itself. */
export interface PosedHolder extends Holder {
  poseAt: PoseAt;
}

/** Gives the target that a project names, or why there is none. No name means the stage. */
export type FindTarget = (ref: TargetRef | undefined) => Target | Text;

export function placementOf({ name, position, heading, props }: Character): Placement {
  return { name, position, heading, props };
}

/** Finds targets for the character `own`, in its world space. */
export function targetFinder(own: Holder, partners: readonly PosedHolder[]): FindTarget {
  const fromStage = stageMatrix(own.placement).invert();
  const stage: Target = { isOnPartner: false, locate: (out) => out.copy(fromStage) };

  function find(ref: TargetRef): Target | Text {
    if (ref.character === undefined) return targetOn(own, ref);
    const partner = partners.find(({ placement }) => placement.name === ref.character);
    if (!partner) return text`The character "${ref.character}" has not been loaded.`;
    const target = targetOn(partner, ref);
    if (!('locate' in target)) return target;
    const { rig, placement, poseAt } = partner;
    const toOwn = fromStage.clone().multiply(stageMatrix(placement));
    const [pose, world, chain] = [createPose(rig), createWorld(rig), chainsTo(rig, [target.node])];
    return {
      isOnPartner: true,
      locate(out, _, time) {
        poseAt(pose, time);
        updateWorld(world, rig, pose, chain);
        return target.locate(out, world, time).premultiply(toOwn);
      },
    };
  }

  const known = new Map<string, Target | Text>();
  return (ref) => {
    if (!ref) return stage;
    const key = JSON.stringify(ref);
    const found = known.get(key) ?? find(ref);
    known.set(key, found);
    return found;
  };
}

/** Takes a character's world space to the stage. */
export function stageMatrix({ position, heading }: Placement): Matrix4 {
  return new Matrix4().makeRotationY(heading * DEGREE).setPosition(...position);
}

/** A bone's body axes, or a prop's own axes without its scale. */
function targetOn({ rig, placement }: Holder, ref: TargetRef): Required<Target> | Text {
  const prop = ref.prop === undefined ? undefined : placement.props[ref.prop - 1];
  const bone = prop?.bone ?? ref.bone ?? '';
  const node = findBone(rig, bone);
  if (node === undefined) return missingBone(rig, bone, ref.character);
  const grip = { node, axes: bodyAxes(rig)(node).invert() };
  const offset = new Matrix4();
  if (prop)
    offset.compose(
      new Vector3(...prop.position),
      quaternionOf(prop.rotation),
      new Vector3(1, 1, 1),
    );
  return {
    node,
    isOnPartner: false,
    locate: (out, world) => gripFrame(out, grip, world).multiply(offset),
  };
}

function missingBone(rig: Rig, bone: MaskEntry, partner: string | undefined): Text {
  const roles = roleEntries(rig.roles).map(([role]) => role);
  const known = [...roles, ...rig.bones.map((node) => rig.nodes[node].name)];
  const lacking =
    partner === undefined
      ? text`The character has no bone "${bone}".`
      : text`Character "${partner}" has no bone "${bone}".`;
  if (typeof bone === 'number' || known.length === 0) return lacking;
  return text`${lacking} Did you mean "${nearestWord(bone, known)}"?`;
}
