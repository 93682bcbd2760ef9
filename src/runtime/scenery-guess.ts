import { Box3, Vector3 } from 'three';
import type { Asset } from '../formats/asset';
import { readSkinnedMesh, trianglesOf } from '../formats/skinned-mesh';
import { skinVertices } from '../rig/skinned-mesh';
import { createWorld } from '../rig/world';
import type { ClipSummary } from './summary';

/** A model of rigid parts that has a motion of its own may be a robot, unless it is this wide. */
const WIDEST_ROBOT_METRES = 6;

/** Whether a model is probably no character: it has no limbs, and no skin for a creature's bones to bend. */
export async function looksLikeScenery(
  { rig, surface }: Asset,
  clips: readonly ClipSummary[],
): Promise<boolean> {
  const { leftUpperLeg, leftUpperArm } = rig.roles;
  if (!surface || (leftUpperLeg ?? leftUpperArm) !== undefined) return false;
  // Every MMD model is skinned, a stage too.
  if (rig.mmd) return true;
  if ((await trianglesOf(surface)).some(({ skin }) => skin)) return false;
  if (clips.every(({ isPose }) => isPose)) return true;
  // Other formats leave a ground plane in files that were saved for their motion.
  if (surface.kind !== 'gltf') return false;
  const points = skinVertices(await readSkinnedMesh(surface, rig), createWorld(rig));
  const { x, z } = new Box3().setFromArray(points).getSize(new Vector3());
  return Math.min(x, z) > WIDEST_ROBOT_METRES;
}
