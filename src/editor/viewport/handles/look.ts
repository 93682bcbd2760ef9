import { Matrix4, Vector3 } from 'three';
import { text } from '../../../base/text';
import { toMillimetres } from '../../../project/edits/patch';
import { findTimed, type TimedRef, updateTimed } from '../../../project/edits/timed';
import type { Project } from '../../../project/schema';
import type { Handle } from './Gizmo';

/** Moves the point of a look along the stage's axes. A look at anything else has no handle. */
export function lookHandle(project: Project, ref: TimedRef<'looks'>): Handle | undefined {
  const at = findTimed(project, ref)?.at;
  if (!Array.isArray(at)) return undefined;
  return {
    kind: 'move',
    frame: new Matrix4().setPosition(...at),
    label: text`Move look`,
    edit: (before, { offset }) =>
      updateTimed(before, ref, { at: toMillimetres(offset.add(new Vector3(...at))) }),
  };
}
