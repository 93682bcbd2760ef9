import { Quaternion, Vector3 } from 'three';
import { fitClip } from '../bind/fit/fit';
import { interpretRig } from '../bind/humanoid/interpret';
import { type Clip, sampleClip } from '../rig/clip';
import type { Quat } from '../rig/math';
import { createPose } from '../rig/pose';
import { createRig, type Rig } from '../rig/rig';
import type { FileSettings } from '../rig/settings';
import { createWorld, worldPosition, worldRotation } from '../rig/world';
import { buildClip, type KeysByTrack } from './build';

/** The ways in which files differ when they store the same body and motion. */

export interface FileConventions {
  /** Local rotations by bone name, which take the T-pose to the file's rest pose. */
  rest?: Record<string, Quat>;
  /** Gives every bone arbitrary local axes. */
  rolled?: boolean;
  /** Lays every bone along X, so that the rest pose is not a body shape. */
  alongX?: boolean;
  unitsPerMetre?: number;
  /** Rotates world space to the file's. */
  axes?: Quat;
}

/** Rewrites `body`, a T-posed rig with no rest rotations, and its `clip` in other conventions. */
export function rewrite(
  body: Rig,
  clip: Clip,
  conventions: FileConventions,
): { rig: Rig; clip: Clip } {
  const { rest = {}, rolled, alongX, unitsPerMetre = 1 } = conventions;
  const axes = new Quaternion(...(conventions.axes ?? []));
  const rolls = body.nodes.map((_, n) => {
    const child = body.nodes.find(({ parent }) => parent === n);
    const along = new Vector3(...(child ?? body.nodes[n]).position).normalize();
    if (alongX) return new Quaternion().setFromUnitVectors(new Vector3(1, 0, 0), along);
    const arbitrary = new Quaternion(Math.sin(n), Math.cos(3 * n), Math.sin(7 * n), 0.4);
    return rolled ? arbitrary.normalize() : axes.clone().invert();
  });
  const localsAt = (
    motion: Clip,
    time: number,
  ): Pick<Rig['nodes'][0], 'position' | 'rotation'>[] => {
    const pose = createPose(body);
    sampleClip(pose, motion, time);
    const world = createWorld(body, pose);
    return body.nodes.map(({ parent }, n) => {
      const toParent =
        parent < 0 ? axes.clone() : worldRotation(world, parent).multiply(rolls[parent]).invert();
      const offset = worldPosition(world, n);
      if (parent >= 0) offset.sub(worldPosition(world, parent));
      return {
        position: offset.applyQuaternion(toParent).multiplyScalar(unitsPerMetre).toArray(),
        rotation: toParent.multiply(worldRotation(world, n)).multiply(rolls[n]).toArray(),
      };
    });
  };

  const resting: KeysByTrack = {};
  for (const [name, turn] of Object.entries(rest)) resting[`${name}.rotation`] = [[0, turn]];
  const nodes = localsAt(buildClip(body, resting), 0).map((local, n) => ({
    ...body.nodes[n],
    ...local,
    ...(alongX && { rotation: [0, 0, 0, 1] as Quat }),
  }));
  const rig = createRig(nodes);
  const times = Array.from({ length: 1 + Math.round(30 * clip.durationSeconds) }, (_, n) => n / 30);
  const frames = times.map((time) => localsAt(clip, time));
  const keys: KeysByTrack = {};
  for (const [n, { name, parent }] of nodes.entries()) {
    keys[`${name}.rotation`] = times.map((time, i) => [time, frames[i][n].rotation]);
    if (parent < 0)
      keys[`${name}.position`] = times.map((time, i) => [time, frames[i][n].position]);
  }
  return { rig, clip: buildClip(rig, keys) };
}

/** A rig imported from a format with no unit, axis or roles. With no clips it is a character. */
export function imported(rig: Rig, clips: Clip[] = [], settings: FileSettings = {}): Rig {
  const stated = { unit: false, up: false, roles: false };
  return interpretRig({ rig, clips, stated, isCharacter: clips.length === 0 }, settings).rig;
}

/** `clip` retargeted to `target`, whose file settings are `settings`. */
export function fitted(clip: Clip, source: Rig, target: Rig, settings: FileSettings = {}): Clip {
  return fitClip(clip, { rig: source, settings: {} }, { rig: target, settings }, { ik: true }).clip;
}
