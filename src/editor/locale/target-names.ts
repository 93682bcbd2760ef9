import { stem } from '../../base/paths';
import type { Project, TargetRef } from '../../project/schema';
import { holderOf } from '../../project/targets';
import { boneName } from './bone-names';
import { t } from './language';

/** A target of the character at `own`, for the user: "Stage", "Head" or "Friend: Right hand". */
export function targetName(project: Project, own: number, target: TargetRef | undefined): string {
  if (!target) return t`Stage`;
  const { character, bone, prop = 0 } = target;
  const held = project.characters[holderOf(project, own, target)]?.props[prop - 1];
  const name = bone === undefined ? stem(held?.model ?? '') : boneName(bone);
  return character === undefined ? name : t`${character}: ${name}`;
}
