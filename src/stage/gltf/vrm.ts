import {
  VRMExpressionLoaderPlugin,
  type VRMExpressionManager,
  VRMExpressionMaterialColorBind,
  VRMExpressionTextureTransformBind,
} from '@pixiv/three-vrm-core';
import { VRMMaterialsHDREmissiveMultiplierLoaderPlugin } from '@pixiv/three-vrm-materials-hdr-emissive-multiplier';
import { MToonMaterial, MToonMaterialLoaderPlugin } from '@pixiv/three-vrm-materials-mtoon';
import type { Material } from 'three';
import type { GLTF, GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import type { Rig } from '../../rig/rig';

/** Only three-vrm's materials are used. Bones, springs, gaze and morph targets are evaluated by Kasane. */

interface VrmExtensions {
  VRM?: { blendShapeMaster?: { blendShapeGroups?: { binds?: unknown }[] } };
  VRMC_vrm?: { expressions?: Partial<Record<'preset' | 'custom', ExpressionsByName>> };
}

type ExpressionsByName = Record<string, { morphTargetBinds?: unknown } | null>;

/** In this order: VRM 0.x materials are rewritten as MToon 1.0 before that plugin sees them. */
export async function registerVrmMaterials(loader: GLTFLoader, rig: Rig): Promise<void> {
  if (rig.vrm?.version === 0) {
    const { VRMMaterialsV0CompatPlugin } = await import('@pixiv/three-vrm-materials-v0compat');
    loader.register((parser) => new VRMMaterialsV0CompatPlugin(parser));
  }
  loader
    .register((parser) => new VRMMaterialsHDREmissiveMultiplierLoaderPlugin(parser))
    .register((parser) => new MToonMaterialLoaderPlugin(parser))
    .register((parser) => {
      dropMorphBinds(parser.json.extensions ?? {});
      return new VRMExpressionLoaderPlugin(parser);
    });
}

function dropMorphBinds({ VRM, VRMC_vrm }: VrmExtensions): void {
  for (const group of VRM?.blendShapeMaster?.blendShapeGroups ?? []) group.binds = undefined;
  const { preset = {}, custom = {} } = VRMC_vrm?.expressions ?? {};
  for (const expression of [...Object.values(preset), ...Object.values(custom)]) {
    if (expression) expression.morphTargetBinds = undefined;
  }
}

type MaterialBind = VRMExpressionMaterialColorBind | VRMExpressionTextureTransformBind;

/** What a VRM's expressions do to its materials' colours and textures. */
export class ExpressionMaterials {
  readonly changed: readonly Material[];

  constructor(private readonly binds: readonly { morph: number; bind: MaterialBind }[]) {
    this.changed = [...new Set(binds.map(({ bind }) => bind.material))];
  }

  setMorphs(weights: Float64Array): void {
    for (const { bind } of this.binds) bind.clearAppliedWeight();
    for (const { bind, morph } of this.binds) bind.applyWeight(weights[morph]);
    for (const material of this.changed) updateUniforms(material);
  }

  /** The same expressions, on a clone of each material that they change. */
  on(clones: ReadonlyMap<Material, Material>): ExpressionMaterials {
    const rebound = (bind: MaterialBind): MaterialBind => {
      const material = clones.get(bind.material) ?? bind.material;
      return bind instanceof VRMExpressionMaterialColorBind
        ? new VRMExpressionMaterialColorBind({ ...bind, material })
        : new VRMExpressionTextureTransformBind({ ...bind, material });
    };
    return new ExpressionMaterials(
      this.binds.map(({ morph, bind }) => ({ morph, bind: rebound(bind) })),
    );
  }
}

export function expressionMaterials(gltf: GLTF, rig: Rig): ExpressionMaterials {
  const manager: VRMExpressionManager | null = gltf.userData.vrmExpressionManager;
  for (const material of gltf.userData.vrmMToonMaterials) updateUniforms(material);
  const binds = rig.morphs.flatMap(({ name, expression }, morph) => {
    const found = expression && manager?.getExpression(name);
    // Its morph target binds have been dropped.
    return (found?.binds ?? []).map((bind) => ({ morph, bind: bind as MaterialBind }));
  });
  return new ExpressionMaterials(binds);
}

/** Copies opacity and texture transforms to the uniforms. No time passes, so UVs do not scroll. */
function updateUniforms(material: Material): void {
  if (material instanceof MToonMaterial) material.update(0);
}
