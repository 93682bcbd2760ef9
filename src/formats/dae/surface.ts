import { Matrix4 } from 'three';
import { type Warning, warning } from '../../base/problem';
import { text } from '../../base/text';
import type { Rig } from '../../rig/rig';
import type { ReadContext } from '../asset';
import { buildMeshes } from '../mesh/build';
import { visibleColors } from '../mesh/colors';
import { Palette } from '../mesh/palette';
import type { PointMorph, PolygonMesh } from '../mesh/polygon-mesh';
import type { MeshSurface } from '../surface';
import { type DaeDocument, descendants, type Element, lookUp, nameOf } from './document';
import { readDaeGeometry, readPoints } from './geometry';
import type { GeometryInstance, MorphTarget } from './instances';
import { readDaeMaterial } from './materials';

/** Reads the meshes and materials. Undefined if there is no mesh. */
export async function readDaeSurface(
  document: DaeDocument,
  instances: GeometryInstance[],
  rig: Rig,
  context: ReadContext,
  warnings: Warning[],
): Promise<MeshSurface | undefined> {
  const palette = new Palette<Element>((key, self) => readDaeMaterial(document, key, self));
  const readMesh = ({ node, element, geometry, skin, targets }: GeometryInstance): PolygonMesh => {
    const { symbols, hasHoles, ...faces } = readDaeGeometry(document, geometry);
    const name = rig.nodes[node].name || nameOf(geometry);
    if (hasHoles) {
      warnings.push(warning('polygon-holes', text`Holes in the faces of "${name}" are filled in.`));
    }
    const bound = new Map(
      descendants(element, 'instance_material').map(({ attributes: a }) => [a.symbol, a.target]),
    );
    const materials = symbols.map((symbol) =>
      palette.material(lookUp(document, bound.get(symbol) ?? symbol, 'material')),
    );
    return {
      ...faces,
      name,
      node,
      materials,
      colors: visibleColors(faces.colors, palette.isTextured(materials)),
      transform: skin?.bindShape ?? new Matrix4(),
      joints: skin?.joints,
      morphs: targets.map((target) => ({
        morph: rig.morphs.indexOf(target.morph),
        offsets: readOffsets(document, target, faces.points, warnings),
      })),
    };
  };
  const meshes = buildMeshes(instances, readMesh, warnings);
  if (meshes.length === 0) return undefined;
  const images = await palette.loadImages(context, warnings);
  return { kind: 'mesh', meshes, materials: palette.materials, images };
}

function readOffsets(
  document: DaeDocument,
  { geometry, isRelative, morph }: MorphTarget,
  base: Float64Array,
  warnings: Warning[],
): PointMorph['offsets'] {
  const offsets: PointMorph['offsets'] = new Map();
  const points = readPoints(document, geometry);
  if (points.length !== base.length) {
    const what = text`Morph "${morph.name}" does not fit its mesh, and moves nothing.`;
    warnings.push(warning('morph-mismatch', what));
    return offsets;
  }
  for (let i = 0; i < points.length; i += 3) {
    const offset = [i, i + 1, i + 2].map((k) => points[k] - (isRelative ? 0 : base[k]));
    if (offset.some((value) => value !== 0)) offsets.set(i / 3, offset);
  }
  return offsets;
}
