import type { Finding } from '../analyze/quality/finding';
import { measureQuality } from '../analyze/quality/measure';
import { coarsen } from '../analyze/quality/mesh/coarse-mesh';
import type { StripOrigin } from '../analyze/quality/mesh/expected';
import type { MeshEvidence } from '../analyze/quality/mesh/findings';
import { MeshInspector } from '../analyze/quality/mesh/inspector';
import { findTouches, mirrorTouches, type TouchFrame } from '../analyze/quality/mesh/touches';
import { isInline } from '../bind/inline-clip';
import type { Asset } from '../formats/asset';
import { readSkinnedMesh } from '../formats/skinned-mesh';
import { playedBy } from '../project/cues/played';
import { lendersOf } from '../project/lenders';
import type { Project } from '../project/schema';
import type { Evaluator } from './evaluator';
import type { Library, Origin } from './library';
import { bindRequest, fileRequest } from './request';
import { skipBadInput } from './trial';

/** Both last for as long as the library keeps what they were made from. */
const inspectors = new WeakMap<Asset, MeshInspector | undefined>();
const touches = new WeakMap<Origin, TouchFrame[]>();

/** All the findings for the character at `index`, which `evaluator` poses. */
export async function checkCharacter(
  library: Library,
  project: Project,
  index: number,
  evaluator: Evaluator,
  durationSeconds: number,
): Promise<Finding[]> {
  return measureQuality(
    evaluator,
    durationSeconds,
    await loadMeshEvidence(library, project, index),
  );
}

/** What is needed to check a character's mesh. Undefined unless it is a humanoid that has one. */
export async function loadMeshEvidence(
  library: Library,
  project: Project,
  index: number,
): Promise<MeshEvidence | undefined> {
  const character = project.characters[index];
  const { path, settings } = fileRequest(project, character.model);
  const { asset } = await library.load(path, settings);
  if (!inspectors.has(asset)) inspectors.set(asset, await inspectorOf(asset));
  const inspector = inspectors.get(asset);
  if (!inspector) return undefined;

  const origins = new Map<number, StripOrigin>();
  for (const lender of lendersOf(project, index)) {
    for (const strip of playedBy(lender.layers).filter((each) => !isInline(each))) {
      const request = bindRequest(project, character, {
        ...strip,
        file: strip.file ?? lender.model,
      });
      const origin = await library.origin(request).catch(skipBadInput);
      if (!origin) continue;
      let frames: TouchFrame[] | undefined;
      origins.set(strip.id, {
        fitBody: strip.fitBody,
        frames() {
          frames ??= strip.mirror ? mirrorTouches(touchesOf(origin)) : touchesOf(origin);
          return frames;
        },
      });
    }
  }
  return { inspector, origins, pins: character.pins };
}

async function inspectorOf({ rig, surface }: Asset): Promise<MeshInspector | undefined> {
  if (!surface || !rig.shape || rig.shape.isStandard) return undefined;
  const mesh = coarsen(rig, await readSkinnedMesh(surface, rig));
  return mesh && new MeshInspector(rig, mesh);
}

function touchesOf(origin: Origin): TouchFrame[] {
  const frames = touches.get(origin) ?? findTouches(origin());
  touches.set(origin, frames);
  return frames;
}
