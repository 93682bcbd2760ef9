import { Matrix4, Quaternion, Vector3 } from 'three';
import { gripMatrix } from '../rig/grip';
import type { Quat, Vec3 } from '../rig/math';
import { createPose } from '../rig/pose';
import { listBones } from '../rig/rig';
import type { Role } from '../rig/roles';
import { createWorld, reportedRotation, updateWorld, worldPosition } from '../rig/world';
import type { LoadedCharacter } from './load';

/** A pose as `kasane pose` prints it: on the stage, in metres. */
export interface Frame {
  time: number;
  bones: { name: string; role: Role | null; position: Vec3; rotation: Quat }[];
  morphs: Record<string, number>;
  /** Only for a character that holds some. */
  props?: { model: string; position: Vec3; rotation: Quat }[];
}

export function describeFrames(
  { character, evaluator, props }: LoadedCharacter,
  times: readonly number[],
): Frame[] {
  const { rig } = evaluator;
  const bones = listBones(rig);
  const pose = createPose(rig);
  const world = createWorld(rig);
  const place = new Vector3(...character.position);
  const heading = new Quaternion().setFromAxisAngle(
    new Vector3(0, 1, 0),
    (character.heading * Math.PI) / 180,
  );
  const describe = (time: number): Frame => {
    evaluator.poseAt(pose, time);
    updateWorld(world, rig, pose);
    // Where several morphs share a name, the first is reported.
    const morphs = new Map<string, number>();
    for (const [i, { name }] of rig.morphs.entries())
      if (!morphs.has(name)) morphs.set(name, pose.morphs[i]);
    const held = props.map(({ prop, grip }) => {
      const [position, rotation] = [new Vector3(), new Quaternion()];
      gripMatrix(new Matrix4(), grip, world).decompose(position, rotation, new Vector3());
      return {
        model: prop.model,
        position: position.applyQuaternion(heading).add(place).toArray(),
        rotation: rotation.premultiply(heading).toArray(),
      };
    });
    return {
      time,
      bones: bones.map(({ node, name, role }) => ({
        name,
        role,
        position: worldPosition(world, node).applyQuaternion(heading).add(place).toArray(),
        rotation: reportedRotation(world, node).premultiply(heading).normalize().toArray(),
      })),
      morphs: Object.fromEntries(morphs),
      ...(held.length > 0 && { props: held }),
    };
  };
  // Physics is quickest in time order.
  const frames = new Map(times.toSorted((a, b) => a - b).map((time) => [time, describe(time)]));
  return times.flatMap((time) => frames.get(time) ?? []);
}
