import { Matrix4 } from 'three';
import { text } from '../../../base/text';
import { bodyAxes } from '../../../rig/body-axes';
import { gripFrame } from '../../../rig/grip';
import type { LimbChain } from '../../../rig/limbs';
import type { ModelInstance } from '../../../stage/instance';
import type { Editor } from '../../state/editor';
import { limbFixer } from '../../state/edits/limb-fix';
import { fixSelectedBone } from '../../state/edits/pose-fix';
import { selectStrips } from '../../state/selection';
import type { Handle } from './Gizmo';
import type { LimbDrag } from './limb-drag';

/** Turns the selected bone, by way of a pose strip at the playhead. */
export function poseHandle(
  editor: Editor,
  { rig, world, object }: ModelInstance,
  node: number | null,
): Handle | undefined {
  if (node === null || !rig.bones.includes(node)) return undefined;
  const axes = bodyAxes(rig)(node).invert();
  let strip: number | undefined;
  return {
    kind: 'turn',
    frame: gripFrame(new Matrix4(), { node, axes }, world).premultiply(object.matrixWorld),
    label: text`Pose fix`,
    edit(project, { turn }) {
      const fixed = fixSelectedBone(editor, project, turn);
      strip = fixed?.id;
      return fixed?.project ?? project;
    },
    done: () => strip !== undefined && selectStrips(editor, [strip]),
  };
}

/** Moves a hand or a foot, by way of a pose strip at the playhead that turns its limb. */
export function poseDrag(editor: Editor, limb: LimbChain): LimbDrag | undefined {
  const fix = limbFixer(editor, limb);
  if (!fix) return undefined;
  let strip: number | undefined;
  return {
    label: text`Pose fix`,
    edit(offset) {
      const fixed = fix(offset);
      strip = fixed?.id;
      return fixed?.project ?? editor.document.getState().committed;
    },
    done: () => strip !== undefined && selectStrips(editor, [strip]),
  };
}
