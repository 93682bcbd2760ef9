import type { Text } from '../../base/text';
import type { Prop } from '../../project/schema';
import { findGrip } from '../../rig/grip';
import type { Rig } from '../../rig/rig';
import { NO_MESH } from '../../runtime/props';
import type { ContentState } from '../state/content';

/** Why a prop is not shown on a character with `rig`, if it is not. */
export function propProblem(
  prop: Prop,
  rig: Rig | undefined,
  { files, problems }: Pick<ContentState, 'files' | 'problems'>,
): Text | undefined {
  if (problems[prop.model]) return problems[prop.model].text;
  if (files[prop.model]?.hasMesh === false) return NO_MESH;
  const grip = rig && findGrip(rig, prop);
  return grip && 'code' in grip ? grip.text : undefined;
}
