import type { Rig } from './rig';
import type { Role } from './roles';
import type { Thickness } from './thickness';

/** A user's corrections to what was assumed about one file. Absent keys stay automatic. */
export interface FileSettings {
  metresPerUnit?: number;
  up?: 'x' | 'y' | 'z';
  /** The pose that retargeting measures from: the file's rest pose, or its first frame. */
  rest?: 'file' | 'firstFrame';
  /** Role to bone name or number, or to null for none. Other roles keep their automatic match. */
  bones?: Partial<Record<Role, string | number | null>>;
  /** On a model: degrees by which retargeted arms are held away from a wide body. */
  armSpacing?: number;
  /** On a model: corrections to the shape of its body. */
  thickness?: Thickness;
  /** The file's morph name to a standard face shape, or to null for none. */
  faces?: Record<string, string | null>;
  /** A clip's name as it came, to the name that the user gave it. */
  clipNames?: Record<string, string>;
}

/** The node that an entry of a bone map names. */
export function nodeOfEntry(rig: Rig, entry: string | number): number | undefined {
  return typeof entry === 'number'
    ? rig.bones[entry - 1]
    : rig.bones.find((node) => rig.nodes[node].name === entry);
}
