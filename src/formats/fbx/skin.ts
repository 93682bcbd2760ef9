import { Matrix4 } from 'three';
import { isClose } from '../../rig/transform';
import type { SkinJoint } from '../mesh/polygon-mesh';
import { type FbxDocument, type FbxObject, linked, objectsOfType } from './document';
import { type FbxHierarchy, scaledNode } from './hierarchy';
import { type Mirror, mirrorMatrix } from './mirror';
import { child, childrenNamed, type FbxRecord, numbersOf } from './record';

interface Cluster {
  node: number;
  record: FbxRecord;
  /** The bone's transform in the file's space at bind time. */
  bone: Matrix4;
  /** The mesh's transform in the bone's space at bind time. */
  mesh?: Matrix4;
}

/** The joints of a geometry's skin, or none. */
export function readJoints(geometry: FbxObject, hierarchy: FbxHierarchy): SkinJoint[] {
  const clusters = linked(geometry.sources, 'Deformer', 'Skin').flatMap((skin) =>
    readClusters(skin, hierarchy),
  );
  const isInFileSpace = holdsMeshInFileSpace(clusters);
  return clusters
    .map(({ node, record, bone, mesh }): SkinJoint => {
      const fromFileSpace = bone.clone().invert();
      return {
        node: scaledNode(hierarchy, node),
        inverseBind: mesh && !isInFileSpace ? mesh : fromFileSpace.multiply(mesh ?? new Matrix4()),
        points: numbersOf(record, 'Indexes'),
        weights: numbersOf(record, 'Weights'),
      };
    })
    .filter(({ points }) => points.length > 0);
}

/**
 * Autodesk documents a cluster's `Transform` as in the file's space, but its SDK writes it in the
 * bone's. Exporters that follow the documentation write the same matrix for every bone.
 */
function holdsMeshInFileSpace(clusters: Cluster[]): boolean {
  const allAgree = (key: 'bone' | 'mesh'): boolean =>
    clusters.every((c) => isClose(c[key]?.elements ?? [], clusters[0][key]?.elements ?? []));
  return allAgree('mesh') && !allAgree('bone');
}

/**
 * The models' bind matrices, in the file's space. Clusters take priority, largest skin first. A
 * `BindPose` fills in the other nodes, unless it contradicts the clusters.
 */
export function readBindPose(document: FbxDocument, hierarchy: FbxHierarchy): Map<number, Matrix4> {
  const binds = new Map<number, Matrix4>();
  const skins = objectsOfType(document, 'Deformer')
    .filter(({ subtype }) => subtype === 'Skin')
    .map((skin) => readClusters(skin, hierarchy))
    .sort((a, b) => b.length - a.length);
  for (const { node, bone } of skins.flat()) if (!binds.has(node)) binds.set(node, bone);

  for (const pose of objectsOfType(document, 'Pose')) {
    if (pose.subtype !== 'BindPose') continue;
    const entries = childrenNamed(pose.record, 'PoseNode').flatMap((entry) => {
      const model = document.objects.get(child(entry, 'Node')?.values[0] ?? '');
      const node = model && hierarchy.nodeOf.get(model);
      const matrix = readMatrix(entry, 'Matrix', hierarchy.mirror);
      return node !== undefined && matrix ? [{ node, matrix }] : [];
    });
    const agrees = entries.every(({ node, matrix }) =>
      isClose(matrix.elements, (binds.get(node) ?? matrix).elements, 1e-3),
    );
    if (!agrees) continue;
    for (const { node, matrix } of entries) if (!binds.has(node)) binds.set(node, matrix);
  }
  return binds;
}

function readClusters(skin: FbxObject, { nodeOf, mirror }: FbxHierarchy): Cluster[] {
  return linked(skin.sources, 'Deformer', 'Cluster').flatMap(({ record, sources }) => {
    const node = nodeOf.get(linked(sources, 'Model')[0]);
    const bone = readMatrix(record, 'TransformLink', mirror);
    if (node === undefined || !bone) return [];
    return [{ node, record, bone, mesh: readMatrix(record, 'Transform', mirror) }];
  });
}

function readMatrix(record: FbxRecord, name: string, mirror: Mirror): Matrix4 | undefined {
  const numbers = numbersOf(record, name);
  return numbers.length === 16 ? mirrorMatrix(mirror, new Matrix4().fromArray(numbers)) : undefined;
}
