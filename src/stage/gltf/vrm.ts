import { VRMExpressionLoaderPlugin, type VRMExpressionManager } from '@pixiv/three-vrm-core';
import { VRMMaterialsHDREmissiveMultiplierLoaderPlugin } from '@pixiv/three-vrm-materials-hdr-emissive-multiplier';
import { type MToonMaterial, MToonMaterialLoaderPlugin } from '@pixiv/three-vrm-materials-mtoon';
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

/** Returns the function that applies expressions' colour and texture binds, given morph weights. */
export function bindExpressionMaterials(gltf: GLTF, rig: Rig): (weights: Float64Array) => void {
  const manager: VRMExpressionManager | null = gltf.userData.vrmExpressionManager;
  const toonMaterials: MToonMaterial[] = gltf.userData.vrmMToonMaterials;
  const binds = rig.morphs.flatMap(({ name, expression }, morph) => {
    const found = expression && manager?.getExpression(name);
    return (found?.binds ?? []).map((bind) => ({ morph, bind }));
  });
  return (weights) => {
    for (const { bind } of binds) bind.clearAppliedWeight();
    for (const { bind, morph } of binds) bind.applyWeight(weights[morph]);
    // Copies opacity and texture transforms to the uniforms. No time passes, so UVs do not scroll.
    for (const material of toonMaterials) material.update(0);
  };
}
