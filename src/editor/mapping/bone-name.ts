import type { MaskEntry } from '../../rig/mask';
import { isRole } from '../../rig/roles';
import { say, t } from '../language';
import { roleName } from './role-names';

/** A bone as a project names it, for the user: a role in everyday words, a name, or "Bone 12". */
export function boneName(entry: MaskEntry): string {
  if (typeof entry === 'number' || /^\d+$/.test(entry)) return t`Bone ${entry}`;
  return isRole(entry) ? say(roleName(entry)) : entry;
}
