import { Matrix4 } from 'three';
import { stem } from '../../base/paths';
import { type Warning, warning } from '../../base/problem';
import { text } from '../../base/text';
import type { FbxCluster } from '../../formats/fbx/write/scene';
import { repairModel } from '../../formats/gltf/write/repair';
import { buildBareModel, buildModel } from '../../formats/gltf/write/write';
import type { Surface } from '../../formats/surface';
import { gripMatrix } from '../../rig/grip';
import type { Rig } from '../../rig/rig';
import { isClose, isInvertible, toMatrix, toTransform } from '../../rig/transform';
import { createWorld, type World, worldMatrix } from '../../rig/world';
import type { LoadedProp } from '../../runtime/props';
import { changeMatrix, frameChanges, type Reframing } from '../../solve/reframe';
import type { ExportModel } from '../writer';
import { freezeMesh } from './freeze';
import { MaterialConverter } from './materials';
import { convertMesh, createCarrier, listMeshes, type SourceMesh } from './meshes';
import type { PlacedMesh } from './models';
import { fileWorld } from './skeleton';

/** A character's meshes on the file's skeleton. */
export interface BoundMeshes {
  meshes: PlacedMesh[];
  /** The transform of each skinned joint at bind time, in the file's space. */
  binds: Map<number, Matrix4>;
}

/** Converts a character's meshes, with or without their geometry. */
export class MeshBinder {
  /** For each node, what takes its axes and unit in the file to those that it had. */
  private readonly changes: Matrix4[];
  private readonly rest: World;

  constructor(
    private readonly model: ExportModel,
    private readonly reframing: Reframing,
  ) {
    this.changes = frameChanges(reframing).map(changeMatrix);
    this.rest = fileWorld(reframing.to);
  }

  /** Every mesh and prop, with materials. */
  async whole(warnings: Warning[]): Promise<BoundMeshes> {
    const { from: rig } = this.reframing;
    const { surface, props = [] } = this.model;
    const materials = new MaterialConverter(warnings);
    const sources = await readMeshes(rig, surface, warnings);
    const { binds, skins } = this.bindSkins(sources);
    const meshes = sources.map((source): PlacedMesh => {
      const skin = skins.get(source);
      const toNode = this.changes.at(source.node)?.clone().invert() ?? new Matrix4();
      const mesh = convertMesh(source, rig, skin?.toFile ?? toNode, materials);
      return { ...placeOf(source), mesh: { ...mesh, clusters: skin?.clusters ?? [] } };
    });
    for (const prop of props) meshes.push(...(await this.holdProp(prop, materials, warnings)));
    if (surface && (rig.vrm || rig.mmd)) {
      const what = text`FBX has no toon shading, outlines, spherical skinning or physics settings, so the model looks plainer than here.`;
      warnings.push(warning('look-not-carried', what));
    }
    return { meshes, binds };
  }

  /** No mesh, but for a carrier in the place of each that has any of `morphs`. */
  async bare(morphs: Set<number>): Promise<BoundMeshes> {
    const { from: rig } = this.reframing;
    const model = await buildBareModel(rig, this.model.surface);
    repairModel(model.document);
    const sources = listMeshes(model);
    const { binds } = this.bindSkins(sources);
    const meshes = sources.map((source): PlacedMesh => {
      if (!source.morphs.some((morph) => morphs.has(morph))) return placeOf(source);
      const clusters = source.joints.slice(0, 1).map(({ node }): FbxCluster => {
        const bind = binds.get(node) ?? new Matrix4();
        return { node, bind, vertices: [0, 1, 2], weights: [1, 1, 1] };
      });
      return { ...placeOf(source), mesh: { ...createCarrier(source, rig, morphs), clusters } };
    });
    return { meshes, binds };
  }

  /**
   * Moves each skinned mesh into the file's space, so that its model needs no transform. The largest
   * is put where its topmost joint rests, and the others where they agree with it.
   */
  private bindSkins(sources: SourceMesh[]): {
    binds: BoundMeshes['binds'];
    skins: Map<SourceMesh, { toFile: Matrix4; clusters: FbxCluster[] }>;
  } {
    const binds = new Map<number, Matrix4>();
    const skins = new Map<SourceMesh, { toFile: Matrix4; clusters: FbxCluster[] }>();
    const depths = new Map(this.reframing.to.order.map((node, depth) => [node, depth]));
    const skinned = sources.filter(({ joints }) => joints.length > 0);
    for (const source of skinned.sort((a, b) => b.joints.length - a.joints.length)) {
      const joints = source.joints
        .map((joint) => {
          const toJoint = this.changes[joint.node].clone().invert().multiply(joint.inverseBind);
          return { ...joint, toJoint };
        })
        .sort((a, b) => (depths.get(a.node) ?? 0) - (depths.get(b.node) ?? 0));
      const placings = [
        ...joints.map(({ node, toJoint }) => binds.get(node)?.clone().multiply(toJoint)),
        ...joints.map(({ node, toJoint }) => worldMatrix(this.rest, node).multiply(toJoint)),
      ];
      const toFile = placings.find((each) => each && isInvertible(each)) ?? new Matrix4();
      const clusters = joints.map(({ node, toJoint, vertices, weights }): FbxCluster => {
        const bind = squared(toJoint.clone().invert().premultiply(toFile));
        if (!binds.has(node)) binds.set(node, bind);
        return { node, bind, vertices, weights };
      });
      skins.set(source, { toFile, clusters });
    }
    return { binds, skins };
  }

  /** A prop's meshes in its rest pose, as rigid children of the bone that holds it. */
  private async holdProp(
    { prop, asset: { rig, surface }, grip }: LoadedProp,
    materials: MaterialConverter,
    warnings: Warning[],
  ): Promise<PlacedMesh[]> {
    const toBone = worldMatrix(createWorld(this.reframing.to), grip.node)
      .invert()
      .multiply(gripMatrix(new Matrix4(), grip, createWorld(this.reframing.from)));
    return (await readMeshes(rig, surface, warnings)).map((source) => {
      const mesh = convertMesh(source, rig, new Matrix4(), materials);
      const posed = freezeMesh(mesh, source, createWorld(rig), toBone);
      return {
        name: stem(prop.model),
        node: grip.node,
        mesh: posed,
        isProp: true,
        isSkinned: false,
      };
    });
  }
}

/**
 * Takes a file's rounding out of a matrix's right angles. The SDK turns a bind matrix into Euler
 * angles, and near gimbal lock that rounding would turn the bone by degrees.
 */
function squared(matrix: Matrix4): Matrix4 {
  const square = toMatrix(toTransform(matrix));
  const axes = ({ elements }: Matrix4): number[] => elements.slice(0, 12);
  return isClose(axes(matrix), axes(square), 1e-3) ? square : matrix;
}

function placeOf({ name, node, joints }: SourceMesh): PlacedMesh {
  return { name, node, isSkinned: joints.length > 0 };
}

/** By way of glTF, whose writer already resolves every format's materials and repairs its weights. */
async function readMeshes(
  rig: Rig,
  surface: Surface | undefined,
  warnings: Warning[],
): Promise<SourceMesh[]> {
  const found: Warning[] = [];
  const model = await buildModel(rig, surface, found);
  // The others are about what glTF cannot hold.
  warnings.push(...found.filter(({ code }) => code === 'texture-not-carried'));
  repairModel(model.document);
  return listMeshes(model);
}
