import { type Warning, warning } from '../../base/problem';
import { listNames, text } from '../../base/text';
import type { ReadContext } from '../asset';
import { buildMeshes } from '../mesh/build';
import { visibleColors } from '../mesh/colors';
import { Palette } from '../mesh/palette';
import type { PolygonMesh } from '../mesh/polygon-mesh';
import type { MeshSurface } from '../surface';
import type { BlendShape } from './blend-shapes';
import { type FbxDocument, type FbxObject, linked } from './document';
import { readFbxGeometry } from './geometry';
import { type FbxHierarchy, scaledNode } from './hierarchy';
import { readFbxMaterial } from './materials';
import { mirrorPoints } from './mirror';
import { CARRIER_PROPERTY } from './note';
import { readJoints } from './skin';
import { readGeometricTransform } from './transform';

/** Reads the meshes and materials. Undefined if there is no mesh. */
export async function readFbxSurface(
  document: FbxDocument,
  hierarchy: FbxHierarchy,
  shapes: BlendShape[],
  context: ReadContext,
  warnings: Warning[],
): Promise<MeshSurface | undefined> {
  const palette = new Palette<FbxObject>((key, self) => readFbxMaterial(document, key, self));
  const readMesh = (node: number): PolygonMesh => {
    const { name, properties, sources } = hierarchy.models[node];
    const slots = linked(sources, 'Material');
    const [object] = linked(sources, 'Geometry', 'Mesh');
    const geometry = readFbxGeometry(object.record);
    const deformers = linked(object.sources, 'Deformer', 'BlendShape');
    const materials = geometry.materials.map((slot) => palette.material(slots[slot] ?? slots[0]));
    return {
      ...geometry,
      name,
      node: scaledNode(hierarchy, node),
      materials,
      colors: visibleColors(geometry.colors, palette.isTextured(materials)),
      transform: mirrorPoints(hierarchy.mirror, readGeometricTransform(properties)),
      joints: readJoints(object, hierarchy),
      morphs: shapes.flatMap(({ deformer, offsets }, morph) =>
        deformers.includes(deformer) ? [{ morph, offsets: offsets() }] : [],
      ),
    };
  };
  const patches = hierarchy.models.filter(({ subtype }) => /Nurbs?(Surface)?$|Patch/.test(subtype));
  if (patches.length > 0) {
    const names = listNames(patches.map(({ name }) => name));
    const what = text`These surfaces are not polygon meshes, and are left out: ${names}.`;
    warnings.push(warning('unsupported-geometry', what));
  }
  const meshes = buildMeshes(shownNodes(hierarchy, warnings), readMesh, warnings);
  if (meshes.length === 0) return undefined;
  const images = await palette.loadImages(context, warnings);
  return { kind: 'mesh', meshes, materials: palette.materials, images };
}

/** The nodes with a visible mesh. If every mesh is hidden, all are shown. */
function shownNodes(hierarchy: FbxHierarchy, warnings: Warning[]): number[] {
  const { models } = hierarchy;
  const hasMesh = ({ sources, properties }: FbxObject): boolean =>
    linked(sources, 'Geometry', 'Mesh').length > 0 && !properties.number(CARRIER_PROPERTY);
  const all = [...models.keys()].filter((node) => hasMesh(models[node]));
  const hidden = new Set(all.filter((node) => isHidden(hierarchy, node)));
  if (hidden.size === 0 || hidden.size === all.length) return all;
  const names = listNames([...hidden].map((node) => models[node].name));
  warnings.push(warning('hidden-mesh', text`These meshes are hidden and are left out: ${names}.`));
  return all.filter((node) => !hidden.has(node));
}

/** A hidden group hides its contents, but a hidden bone does not: skeletons are often hidden. */
function isHidden({ models, parents }: FbxHierarchy, node: number): boolean {
  if (models[node].properties.number('Show') === 0) return true;
  for (let at = node; at >= 0; at = parents[at]) {
    const { properties, subtype } = models[at];
    const parent: FbxObject | undefined = models[parents[at]];
    const isCoarseCopy =
      parent?.subtype === 'LodGroup' && linked(parent.sources, 'Model')[0] !== models[at];
    if (isCoarseCopy) return true;
    if (/Mesh|Null/.test(subtype) && properties.number('Visibility') === 0) return true;
  }
  return false;
}
