import { Matrix4, type Mesh, type Object3D, Vector3 } from 'three';
import { resolveMorphs } from '../rig/morphs';
import { createPose } from '../rig/pose';
import { createWorld, updateWorld, worldMatrix } from '../rig/world';
import type { Evaluator } from '../runtime/evaluator';

/** Compares a three.js scene, as `show` poses it, with what an evaluator does. */

const SHELL = [1, -1].flatMap((sign) =>
  [0, 1, 2].map((axis) => new Vector3().setComponent(axis, sign * 0.03)),
);

/** The largest error of a point 3 cm from any node at any of `times`, in millimetres. */
export function worstErrorMm(
  { rig, poseAt }: Pick<Evaluator, 'rig' | 'poseAt'>,
  nodes: (Object3D | undefined)[],
  show: (time: number) => void,
  times: Iterable<number>,
): number {
  const pose = createPose(rig);
  const world = createWorld(rig);
  const [matrix, scale, ours, theirs] = [
    new Matrix4(),
    new Vector3(),
    new Vector3(),
    new Vector3(),
  ];
  let worst = 0;
  for (const time of times) {
    poseAt(pose, time);
    updateWorld(world, rig, pose);
    show(time);
    for (const node of rig.order) {
      const object = nodes[node];
      if (!object) continue;
      scale.setFromMatrixScale(worldMatrix(world, node, matrix));
      for (const point of SHELL) {
        theirs.copy(ours.copy(point).divide(scale)).applyMatrix4(object.matrixWorld);
        worst = Math.max(worst, ours.applyMatrix4(matrix).distanceTo(theirs));
      }
    }
  }
  return 1000 * worst;
}

/** The weight that an evaluator's meshes show for each morph name. */
export function shownMorphs(
  { rig, poseAt }: Pick<Evaluator, 'rig' | 'poseAt'>,
  time: number,
): Map<string, number> {
  const pose = createPose(rig);
  const shown = new Float64Array(rig.morphs.length);
  poseAt(pose, time);
  resolveMorphs(shown, rig, pose.morphs);
  return new Map(rig.morphs.map(({ name }, morph) => [name, shown[morph]]));
}

/** The name and weight of every morph target of every mesh under `root`. */
export function morphsInThree(root: Object3D): [name: string, weight: number][] {
  return (root.getObjectsByProperty('isMesh', true) as Mesh[]).flatMap((mesh) =>
    Object.entries(mesh.morphTargetDictionary ?? {}).map(([name, i]): [string, number] => [
      name,
      mesh.morphTargetInfluences?.[i] ?? Number.NaN,
    ]),
  );
}
