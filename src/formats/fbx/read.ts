import type { Warning } from '../../base/problem';
import type { Asset, ReadContext } from '../asset';
import { fbxAddresses, noteAddresses } from '../json/addresses';
import { emptyScene } from '../problems';
import { restInBindPose } from '../scene/bind-pose';
import { resampleClips } from '../scene/resample';
import { readBlendShapes } from './blend-shapes';
import { objectsOfType, parseDocument } from './document';
import { readFbxHierarchy } from './hierarchy';
import { readLayers } from './layers';
import { isOurFile } from './note';
import { bindHelpers } from './scale';
import { readSpace } from './settings';
import { readBindPose } from './skin';
import { readFbxSurface } from './surface';
import { readTakes } from './takes';

/** Reads FBX 7, binary or ASCII. Nodes stay in the file's space, and rest in the bind pose. */
export async function readFbx(bytes: Uint8Array, context: ReadContext): Promise<Asset> {
  const warnings: Warning[] = [];
  const document = parseDocument(bytes);
  const { space, mirror, stated } = readSpace(document.settings);
  const layers = objectsOfType(document, 'AnimationStack').map((take) =>
    readLayers(take, document),
  );
  const hierarchy = readFbxHierarchy(document, layers, mirror);
  if (hierarchy.models.length === 0) throw emptyScene();
  const shapes = readBlendShapes(document);
  const saved = { ...hierarchy.rig, space, morphs: shapes.map(({ morph }) => morph) };
  const binds = bindHelpers(hierarchy, readBindPose(document, hierarchy));
  const bound = restInBindPose(saved, binds, [...saved.bones, ...hierarchy.helpers.values()]);
  // Our own files are saved in their character's rest pose, which need not be its bind pose.
  const rig = isOurFile(document) ? saved : bound;
  const bindPoses = rig === bound ? {} : { bindPoses: [bound.nodes] };
  const clips = resampleClips(readTakes(document, hierarchy, shapes, warnings), rig);
  const surface = await readFbxSurface(document, hierarchy, shapes, context, warnings);
  if (surface) noteAddresses(rig, fbxAddresses(rig, surface));
  return {
    format: 'fbx',
    rig,
    clips,
    ...bindPoses,
    ...(surface ? { surface } : {}),
    stated,
    warnings,
  };
}
