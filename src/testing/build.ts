import { Quaternion, Vector3 } from 'three';
import type { Channel, Clip, Track } from '../rig/clip';
import type { Quat, Vec3 } from '../rig/math';
import { createNode, createRig, type Rig } from '../rig/rig';
import { isRole, type Roles } from '../rig/roles';

/** Small rigs and clips whose answers can be worked out by hand. */

const AXES = { x: [1, 0, 0], y: [0, 1, 0], z: [0, 0, 1] } as const;

export function turn(axis: keyof typeof AXES, degrees: number): Quat {
  const radians = (degrees * Math.PI) / 180;
  return new Quaternion().setFromAxisAngle(new Vector3(...AXES[axis]), radians).toArray();
}

/** The angle between two rotations, in degrees. */
export function degreesBetween(a: ArrayLike<number>, b: ArrayLike<number> = [0, 0, 0, 1]): number {
  const { x, y, z, w } = new Quaternion()
    .fromArray(a)
    .invert()
    .multiply(new Quaternion().fromArray(b));
  return (2 * Math.atan2(Math.hypot(x, y, z), Math.abs(w)) * 180) / Math.PI;
}

export type BoneRow = [name: string, parent: string | null, position: Vec3];

/** A rig from rows of name, parent and local position. A bone named as a role has that role. */
export function buildRig(rows: BoneRow[], morphs: string[] = []): Rig {
  const names = rows.map(([name]) => name);
  const nodes = rows.map(([name, parent, position]) =>
    createNode(name, parent === null ? -1 : names.indexOf(parent), { position }),
  );
  const roles: Roles = {};
  for (const [node, name] of names.entries()) if (isRole(name)) roles[name] = node;
  return createRig(nodes, { roles, morphs: morphs.map((name) => ({ name })) });
}

/** A T-posed humanoid facing +Z, with hips at 1 m and legs of 0.85 m, all times `size`. */
export function humanoidRows(size = 1): BoneRow[] {
  const limbs = (side: string, x: number): BoneRow[] => [
    [`${side}UpperArm`, 'chest', [0.2 * x, 0.15, 0]],
    [`${side}LowerArm`, `${side}UpperArm`, [0.3 * x, 0, 0]],
    [`${side}Hand`, `${side}LowerArm`, [0.25 * x, 0, 0]],
    [`${side}UpperLeg`, 'hips', [0.1 * x, -0.05, 0]],
    [`${side}LowerLeg`, `${side}UpperLeg`, [0, -0.45, 0]],
    [`${side}Foot`, `${side}LowerLeg`, [0, -0.4, 0]],
    [`${side}Toes`, `${side}Foot`, [0, -0.08, 0.12]],
  ];
  const rows: BoneRow[] = [
    ['hips', null, [0, 1, 0]],
    ['spine', 'hips', [0, 0.1, 0]],
    ['chest', 'spine', [0, 0.2, 0]],
    ['neck', 'chest', [0, 0.2, 0]],
    ['head', 'neck', [0, 0.1, 0]],
    ...limbs('left', 1),
    ...limbs('right', -1),
  ];
  return rows.map(([name, parent, [x, y, z]]) => [name, parent, [x * size, y * size, z * size]]);
}

export function nodeNamed(rig: Rig, name: string): number {
  return rig.nodes.findIndex((node) => node.name === name);
}

/** Keys by time, for tracks named `bone.rotation`, `bone.position`, `name.morph` or `.gaze`. */
export type KeysByTrack = Record<string, [time: number, value: number | number[]][]>;

export function buildClip(rig: Rig, keys: KeysByTrack, name = ''): Clip {
  const tracks = Object.entries(keys).map(([path, list]): Track => {
    const dot = path.lastIndexOf('.');
    const channel = path.slice(dot + 1) as Channel;
    const named = channel === 'morph' ? rig.morphs : rig.nodes;
    const target = channel === 'gaze' ? 0 : named.findIndex((n) => n.name === path.slice(0, dot));
    if (target < 0) throw new Error(`The rig has no ${path}.`);
    return {
      channel,
      target,
      times: Float64Array.from(list, ([time]) => time),
      values: Float32Array.from(list.flatMap(([, value]) => value)),
      interpolation: 'linear',
    };
  });
  const durationSeconds = Math.max(0, ...tracks.map(({ times }) => times[times.length - 1]));
  return { name, durationSeconds, fps: 30, tracks };
}
