import { Matrix4, type Quaternion, Vector3 } from 'three';
import { type Warning, warning } from '../base/problem';
import { nearestWord, text } from '../base/text';
import { bodyAxes, quaternionOf, type Turn } from './body-axes';
import { findBone, type MaskEntry } from './mask';
import type { Vec3 } from './math';
import type { Rig } from './rig';
import { roleEntries } from './roles';
import { type World, worldPosition, worldRotation } from './world';

/** Where a prop sits on its bone, in metres and body axes. */
export interface GripSettings {
  model: string;
  bone: MaskEntry;
  position: Vec3;
  rotation: Turn;
  scale: number;
}

/** How one rig holds one prop. */
export interface Grip {
  node: number;
  /** Takes body axes to the node's own. */
  axes: Quaternion;
  /** Takes the prop to body axes. */
  offset: Matrix4;
}

/** The grip, or why there is none. */
export function findGrip(rig: Rig, prop: GripSettings): Grip | Warning {
  const node = findBone(rig, prop.bone);
  if (node === undefined) return missingBone(rig, prop);
  const offset = new Matrix4().compose(
    new Vector3(...prop.position),
    quaternionOf(prop.rotation),
    new Vector3().setScalar(prop.scale),
  );
  return { node, axes: bodyAxes(rig)(node).invert(), offset };
}

function missingBone(rig: Rig, { model, bone }: GripSettings): Warning {
  const roles = roleEntries(rig.roles).map(([role]) => role);
  const wanted = String(bone).toLowerCase();
  const known = [...roles, ...rig.bones.map((node) => rig.nodes[node].name)].filter((name) =>
    name.toLowerCase().includes(wanted.slice(0, 2)),
  );
  const what =
    typeof bone === 'string' && known.length > 0
      ? text`The prop is left out, because the character has no bone "${bone}". Did you mean "${nearestWord(bone, known)}"?`
      : text`The prop is left out, because the character has no bone ${bone}.`;
  return warning('prop-bone', what, model);
}

const position = new Vector3();
const UNSCALED = new Vector3(1, 1, 1);
const rotation = quaternionOf([0, 0, 0]);

/** The bone's body axes in the space of `world`. Its scale does not count. Allocates nothing. */
export function gripFrame(
  out: Matrix4,
  { node, axes }: Omit<Grip, 'offset'>,
  world: World,
): Matrix4 {
  worldRotation(world, node, rotation).multiply(axes).normalize();
  return out.compose(worldPosition(world, node, position), rotation, UNSCALED);
}

/** Takes the prop to the space of `world`. Allocates nothing. */
export function gripMatrix(out: Matrix4, grip: Grip, world: World): Matrix4 {
  return gripFrame(out, grip, world).multiply(grip.offset);
}
