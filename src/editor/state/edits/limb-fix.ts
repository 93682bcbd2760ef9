import { Quaternion, type Vector3 } from 'three';
import type { Added } from '../../../project/edits/layers';
import { bodyAxes } from '../../../rig/body-axes';
import { type LimbChain, spineOf } from '../../../rig/limbs';
import { DEGREE } from '../../../rig/math';
import { copyPose, createPose } from '../../../rig/pose';
import { halfTurnOf } from '../../../rig/reflection';
import { worldPosition } from '../../../rig/world';
import { stageMatrix } from '../../../runtime/targets';
import { jointsOf, Reacher } from '../../../solve/reach/reacher';
import { finishing } from '../../../steps/step';
import type { Editor } from '../editor';
import { contextOf } from '../selection';
import { fixBones } from './pose-fix';

/** A pose strip keeps hundredths of a degree. */
const LEAST_RADIANS = 0.01 * DEGREE;

/**
 * Takes the selected character's pose at the playhead, and returns a function that gives the pose
 * fix which moves the end of `limb` from there by an offset on the stage.
 */
export function limbFixer(
  editor: Editor,
  limb: LimbChain,
): ((offset: Vector3) => Added | undefined) | undefined {
  const { project, character, characterIndex } = contextOf(editor);
  const evaluator = editor.content.getState().cast[characterIndex]?.evaluator;
  if (!evaluator) return undefined;
  const { rig } = evaluator;
  const { time } = editor.transport.getState();
  const finish = finishing(evaluator.steps);
  const reacher = new Reacher(rig, (body) => finish(body, time));
  const [before, after] = [createPose(rig), createPose(rig)];
  evaluator.blendAt(before, time);
  const toStage = stageMatrix(character);
  const axesOf = bodyAxes(rig);

  return (offset) => {
    copyPose(after, before);
    reacher.read(after);
    const position = worldPosition(reacher.world, limb.end).applyMatrix4(toStage).add(offset);
    const goals = [{ limb, position: position.applyMatrix4(toStage.clone().invert()), weight: 1 }];
    if (limb.isArm) reacher.lean(after, goals);
    reacher.reach(after, goals);
    const turns = new Map<number, Quaternion>();
    for (const node of [...spineOf(rig), ...jointsOf(limb)]) {
      const [was, now] = [before, after].map((pose) =>
        new Quaternion().fromArray(pose.rotations, 4 * node).normalize(),
      );
      if (was.angleTo(now) < LEAST_RADIANS) continue;
      const axes = axesOf(node).multiply(halfTurnOf(rig.nodes[node]));
      turns.set(node, axes.clone().multiply(was.invert()).multiply(now).multiply(axes.invert()));
    }
    return fixBones(editor, project, turns);
  };
}
