import type { Warning } from '../../core/problem';
import type { Asset, ReadContext } from '../asset';
import { emptyScene } from '../problems';
import { restInBindPose } from '../scene/bind-pose';
import { resampleTakes } from '../scene/resample';
import { readBlendShapes } from './blend-shapes';
import { parseDocument } from './document';
import { readHierarchy } from './hierarchy';
import { readSpace } from './settings';
import { readBindPose } from './skin';
import { readSurface } from './surface';
import { readTakes } from './takes';

/** Reads FBX 7, binary or ASCII. Nodes stay in the file's space, and rest in the bind pose. */
export async function readFbx(bytes: Uint8Array, context: ReadContext): Promise<Asset> {
  const warnings: Warning[] = [];
  const document = parseDocument(bytes);
  const hierarchy = readHierarchy(document, warnings);
  if (hierarchy.models.length === 0) throw emptyScene();
  const shapes = readBlendShapes(document);
  const { space, stated } = readSpace(document.settings, warnings);
  const saved = { ...hierarchy.rig, space, morphs: shapes.map(({ morph }) => morph) };
  const rig = restInBindPose(saved, readBindPose(document, hierarchy));
  const clips = resampleTakes(readTakes(document, hierarchy, shapes, warnings), rig);
  const surface = await readSurface(document, hierarchy, shapes, context, warnings);
  return { format: 'fbx', rig, clips, ...(surface ? { surface } : {}), stated, warnings };
}
