import { InputError, type Warning } from '../../base/problem';
import { text } from '../../base/text';
import { createRig } from '../../rig/rig';
import type { Asset, AssetReader, Credits } from '../asset';
import { gltfAddresses, noteAddresses } from '../json/addresses';
import { checkDepth } from '../scene/depth';
import { readBindPoses } from './bind-pose';
import { loadViews } from './buffers';
import { readClips } from './clips';
import { readContainer } from './container';
import { findBones, hasVisibleMesh, morphsByNode, readMorphTargets, readNodes } from './nodes';
import type { Gltf } from './schema';
import { readSkinning } from './skinning';
import { buildSurface } from './surface';
import { interpretClip, readVrmAnimation } from './vrm/animation';
import { joinTerms, linkExpressions } from './vrm/model';
import { readVrm0 } from './vrm/version0';
import { readVrm1 } from './vrm/version1';

/** Reads glTF, GLB, VRM 0.x and 1.0, and VRMA. The rig's node i is the file's node i. */
export const readGltf: AssetReader = async (bytes, context): Promise<Asset> => {
  const container = readContainer(bytes);
  const { json } = container;
  if (json.nodes.length === 0) {
    throw new InputError('empty', text`It has no nodes, so there is no model or motion in it.`);
  }
  const gltf: Gltf = { json, views: await loadViews(container, context) };
  const warnings: Warning[] = [];
  const rig = createRig(readNodes(json), { morphs: readMorphTargets(json) });
  checkDepth(rig);

  const { VRM, VRMC_vrm, VRMC_vrm_animation } = json.extensions ?? {};
  const model = VRMC_vrm
    ? readVrm1(json, rig.nodes, warnings)
    : VRM
      ? readVrm0(json, warnings)
      : undefined;
  const vrma = VRMC_vrm_animation && !model ? readVrmAnimation(json, warnings) : undefined;
  if (model) {
    rig.roles = model.roles;
    rig.morphs = linkExpressions(model.expressions, rig.morphs, warnings);
    rig.vrm = model.vrm;
    if (model.vrm.version === 0) rig.space.rotation = [0, 1, 0, 0];
  } else if (vrma) {
    rig.roles = vrma.roles;
    rig.morphs = [...vrma.expressions, ...rig.morphs];
  }
  rig.bones = findBones(json, rig, new Set(vrma && [...vrma.expressionNodes, vrma.gazeNode]));

  const clips = readClips(gltf, rig, warnings);
  const isVrm = Boolean(model ?? vrma);
  const bindPoses = isVrm ? [] : readBindPoses(gltf, rig);
  const hasMesh = !vrma && hasVisibleMesh(json);
  if (!vrma) noteAddresses(rig, gltfAddresses(json, morphsByNode(rig.morphs)));
  const built = hasMesh ? await buildSurface(gltf, context) : undefined;
  return {
    format: model ? 'vrm' : vrma ? 'vrma' : container.isBinary ? 'glb' : 'gltf',
    rig,
    clips: vrma ? clips.map((clip) => interpretClip(clip, rig, vrma, warnings)) : clips,
    ...(bindPoses.length > 0 && { bindPoses }),
    surface: built?.surface,
    ...(built && { skinning: readSkinning(gltf) }),
    stated: { unit: true, up: true, roles: isVrm },
    credits: withCopyright(model?.credits, json.asset.copyright),
    warnings: [...warnings, ...(built?.warnings ?? [])],
  };
};

function withCopyright(credits?: Credits, copyright?: string | null): Credits | undefined {
  if (!copyright) return credits;
  return { authors: [], ...credits, terms: joinTerms([copyright, credits?.terms]) };
}
